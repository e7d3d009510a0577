"""What the year benchmark asks of a busy server: each screen and write that reads a table which keeps growing."""

from collections.abc import Awaitable, Callable
from typing import Any

from benchmarks.busy_server import ADMIN, BusyServer, correct, duel
from engine.game.admin import activity_report, audit, member_record, reports, retention, seasons
from engine.game.admin.corrections import voiding
from engine.game.admin.records import rivals, statement
from engine.game.battles import replays
from engine.game.core.context import DAY_MS, Who
from engine.game.duels import ladder
from engine.game.economy import daily, releasing, trading
from engine.game.goals import quests
from engine.game.market import sales, selling
from engine.game.players import deletion, export, overview, profile
from engine.game.rankings import head_to_head
from engine.game.seasons import podium
from engine.game.tower import climbing

LAST = 10**6
"""A page."""
WHOLE_ACCOUNT = ("Export", "Deletion")
"""These must touch every row of an account."""


def cases(server: BusyServer) -> dict[str, Callable[[], Awaitable[Any]]]:
    """All are a keen member's, and each can be called several times."""
    keen, casual = server.keen, server.casual
    game, who, leavers = keen.game, keen.who, iter(range(3, 2 * server.pairs, 2))

    async def rated_duel() -> None:
        keen.clock.ms += DAY_MS
        await duel(keen, casual)

    async def daily_after_a_gap() -> None:
        keen.clock.ms += 2 * DAY_MS
        await daily.claim(game, who)

    async def deal_quests() -> None:
        keen.clock.ms += 7 * DAY_MS
        await quests.read(game, who)

    async def release_pay() -> None:
        async with game.player_scope(who) as scope:
            await releasing.quote(scope, 1)

    async def delete() -> None:
        leaver = Who(who.server_id, next(leavers))
        await deletion.delete(game, leaver, (await deletion.preview(game, leaver)).player_id)

    async def end_season() -> None:
        async with game.scope(who.server_id) as scope:
            final = await podium.standings(scope)
        assert await seasons.end_by_hand(game, ADMIN, final.season, podium.digest(final.places))

    return {
        "A whole rated duel": rated_duel,
        "A whole encounter": keen.capture,
        "Daily reward after a gap": daily_after_a_gap,
        "Quests, dealt": deal_quests,
        "Quests": lambda: quests.read(game, who),
        "Home": lambda: overview.read(game, who),
        "Profile and rating chart": lambda: profile.read(game, who),
        "Tower": lambda: climbing.status(game, who, "tower"),
        "Ladder": lambda: ladder.show(game, who),
        "Pay for a release": release_pay,
        "Duel history, last page": lambda: replays.duels_of(game, who.server_id, who.user_id, LAST),
        "Recent battles": lambda: replays.recent(game, who, 25),
        "Head to head": lambda: head_to_head.read(game, who, casual.who),
        "Trade history": lambda: trading.history(game, who),
        "Market prices": lambda: sales.prices(game, who),
        "Own listings": lambda: selling.stall(game, who),
        "Member record": lambda: member_record.read(game, who),
        "Its ledger": lambda: statement.read(game, who),
        "Its ledger, last page": lambda: statement.read(game, who, LAST),
        "Its rivals": lambda: rivals.read(game, who),
        "Its corrections": lambda: member_record.corrections_to(game, who, 1),
        "Taking coins": lambda: correct(keen),
        "Voiding duels, preview": lambda: voiding.preview(game, who),
        "Audit, last page": lambda: audit.read_log(game, who.server_id, LAST),
        "Reports": lambda: reports.read(game, ADMIN),
        "Activity": lambda: activity_report.read(game, who.server_id),
        "Hourly sweep": lambda: retention.sweep(game, bool, bool),
        "Export": lambda: export.export_member(game, who.server_id, who.user_id),
        "Deletion": delete,
        "Season's end": end_season,
    }
