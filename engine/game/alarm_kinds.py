"""What each kind of alarm calls, inside the transaction that removes it. The names are stored: never change one."""

from collections.abc import Awaitable, Callable
from functools import partial

from engine.game.admin import audit, rule_news, seasons
from engine.game.core import offers, outages
from engine.game.core.context import Scope
from engine.game.core.outages import Outage
from engine.game.duels import after_outage, drafts, match_store, matches, queue_pairing
from engine.game.economy import energy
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
]
"""Each moves stored deadlines later, before anything else sees them. Their alarms then ring early."""


async def _make_up(scope: Scope, times: str) -> None:
    for make_up in MAKE_UPS:
        await make_up(scope, Outage(*map(int, times.split())))


async def _remove_banned(scope: Scope, user_id: str) -> None:
    await entering.remove_banned(scope, user_id)
    await lobbies.remove_banned(scope, user_id)
    await offers.remove_banned(scope, user_id)


HANDLERS: dict[str, Callable[[Scope, str], Awaitable[None]]] = {
    outages.ALARM: _make_up,
    listings.ALARM: listings.expire,
    "queue": queue_pairing.look,
    schedule.WARNING: schedule.warn,
    schedule.END: seasons.end_when_due,
    champion_role.MOVE: champion_role.ask_to_move,
    rule_news.RULE_NEWS: rule_news.announce,
    "live_board": live_board.new_day,
    "match": matches.advance,
    "tournament": rounds.advance,
    energy.REMINDER_ALARM: reminders.ring_energy,
    match_store.REMINDER_ALARM: reminders.ring_match,
    audit.CUPS_FOLLOW: upkeep.follow_server,
    "banned": _remove_banned,
    lobbies.LOBBY: lobbies.expire,
    "challenge": partial(offers.expire, "challenge"),
    "trade": partial(offers.expire, "trade"),
    drafts.CLOCK: drafts.ring,
    spawns.SPAWN: spawns.tend,
    spawns.DRAW: spawns.draw,
}
