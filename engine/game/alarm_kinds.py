"""What each kind of alarm calls, inside the transaction that removes it. The names are stored: never change one."""

from collections.abc import Awaitable, Callable
from functools import partial

from engine.game.admin import bans, rule_news, seasons
from engine.game.core import offers
from engine.game.core.alarms import Alarm, Handler
from engine.game.core.context import Scope
from engine.game.core.outages import Outage
from engine.game.duels import after_outage, drafts, matches, queue_pairing
from engine.game.events import turning
from engine.game.goals import reminders
from engine.game.market import listings
from engine.game.raids import lobbies
from engine.game.rankings import live_board
from engine.game.seasons import champion_role, schedule
from engine.game.tournaments import after_outage as tournaments_after_outage
from engine.game.tournaments import entering, rounds, upkeep
from engine.game.wild import spawns

MAKE_UPS: list[Callable[[Scope, Outage], Awaitable[None]]] = [
    tournaments_after_outage.make_up,
    after_outage.make_up_series,
    after_outage.make_up_queue,
    listings.make_up,
    lobbies.make_up,
    drafts.make_up,
    spawns.make_up,
    turning.make_up,
]
"""Each moves stored deadlines later, before anything else sees them. Their alarms then ring early."""


async def _make_up(scope: Scope, times: str) -> None:
    for make_up in MAKE_UPS:
        await make_up(scope, Outage(*map(int, times.split())))


async def _remove_banned(scope: Scope, user_id: str) -> None:
    await entering.remove_banned(scope, user_id)
    await lobbies.remove_banned(scope, user_id)
    await offers.remove_banned(scope, user_id)


class Alarms:
    """Use cases reach these as `scope.alarms`, which leads to a handler in any layer without importing it."""

    outage = Alarm("outage", _make_up)
    listings = Alarm("market", listings.expire)
    queue = Alarm("queue", queue_pairing.look)
    season_warning = Alarm("season_warning", schedule.warn)
    season_end = Alarm("season_end", seasons.end_when_due)
    champion_role = Alarm("champion_role", champion_role.ask_to_move)
    events = Alarm("events", turning.ring)
    rule_news = Alarm("rule_news", rule_news.announce)
    live_board = Alarm("live_board", live_board.new_day)
    match = Alarm("match", matches.advance)
    tournament = Alarm("tournament", rounds.advance)
    energy_reminder = Alarm("energy_reminder", reminders.ring_energy)
    match_reminder = Alarm("match_reminder", reminders.ring_match)
    cups_follow_settings = Alarm("time_zone", upkeep.follow_server)
    banned = Alarm("banned", _remove_banned)
    ban_end = Alarm("ban_end", bans.end_when_due)
    raid_lobby = Alarm("raid", lobbies.expire)
    challenge = Alarm("challenge", partial(offers.expire, "challenge"))
    trade = Alarm("trade", partial(offers.expire, "trade"))
    draft = Alarm("draft", drafts.ring)
    spawn = Alarm("spawn", spawns.tend)
    spawn_draw = Alarm("spawn_draw", spawns.draw)


HANDLERS: dict[str, Handler] = {each: each.handler for each in vars(Alarms).values() if isinstance(each, Alarm)}

WAITS = (Alarms.match, Alarms.queue, Alarms.raid_lobby, Alarms.draft, Alarms.spawn_draw)
"""The alarms of deadlines that `MAKE_UPS` move after any outage. A server with none of these or the next is skipped."""
APPOINTMENTS = (Alarms.tournament, Alarms.listings, Alarms.events)
"""Those that a short outage touches only if they are near."""
