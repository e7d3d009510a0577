"""With nobody playing, everything comes to an end. Unlike the other invariants, this one changes the database."""

from engine.game import alarm_loop, battle_loop
from engine.game.duels import drafts
from engine.game.tournaments.store import RUNNING
from engine.storage.tables.opponents import queue_entries
from engine.storage.tables.timers import alarms
from engine.storage.tables.tournaments import matches, tournaments
from tests.support.invariants.battles import everyone_is_free
from tests.support.invariants.reading import rows
from tests.support.schema import tables

MOST_WAITS = 100


async def everything_finishes(game):
    """The game needs a manual clock, which is moved from each deadline to the next."""
    for _ in range(MOST_WAITS):
        await end_battles(game)
        cups, played, waiting, ringing = await rows(game, tournaments, matches, queue_entries, alarms)
        left = [
            *(each for each in cups if each.status == RUNNING),
            *(each for each in played if not each.done),
            *waiting,
        ]
        if not left:
            return
        due = [each.due_at for each in ringing if each.kind in ("tournament", "match", "queue")]
        assert due, f"no alarm will move {left}"
        game.clock.skip(max(60, (min(due) - game.clock.now()) / 1000))
        await alarm_loop.ring_due(game)
    raise AssertionError(f"left alone, these never finish: {left}")


async def end_battles(game):
    """Every draft and battle runs out of time. No alarm rings, so no other begins."""
    for row in (await rows(game, tables.drafts))[0]:
        async with game.scope(row.server_id, write=True) as scope:
            await drafts.time_out(scope, row.id)
    if game.live:
        await battle_loop.tick(game)  # a resumed battle stands still until its first tick
        game.clock.skip(max(live.record.setup.time_cap_ms for live in game.live.values()) / 1000)
        await battle_loop.tick(game)
    for live in [live for live in game.live.values() if live.record.report]:
        assert not live.broken
        await battle_loop.retire(game, live)
    await everyone_is_free(game)
