"""What tournaments get back after an outage."""

from engine.game.core.context import DAY_MS, Scope
from engine.game.core.outages import Outage
from engine.game.duels.after_outage import make_up_match
from engine.game.tournaments import rounds, store
from engine.game.tournaments.store import RUNNING, Tournament


async def make_up(scope: Scope, outage: Outage) -> None:
    for tournament in await store.newest(scope, store.UNFINISHED):
        await (_call_again if tournament.status == RUNNING else _keep_open)(scope, outage, tournament)


async def _call_again(scope: Scope, outage: Outage, tournament: Tournament) -> None:
    if roll_ends_at := tournament.plan.roll_ends_at:
        tournament.plan.roll_ends_at = outage.moved(scope.now, roll_ends_at, rounds.ROLL_CALL_MS)
        await store.save(scope, tournament)
    undecided = [each for each in (await store.read(scope, tournament.id)).matches if not each.state.ending]
    must_call = [await make_up_match(scope, outage, each) for each in undecided]
    if any(must_call):
        waiting = [each for each in undecided if not each.state.begun]
        await rounds.call_players(scope, tournament, waiting, after_outage=True)


async def _keep_open(scope: Scope, outage: Outage, tournament: Tournament) -> None:
    """A start that is still ahead is an appointment, and stays. A weekly cup must not run into its next edition."""
    if tournament.starts_at and outage.began_at < tournament.starts_at <= outage.ended_at:
        left = min(tournament.starts_at - outage.began_at, DAY_MS if tournament.plan.weekly else outage.length_ms)
        await rounds.set_start(scope, tournament, scope.now + left)
