"""Release cbf52cd stored no sign of life."""

from engine.game import alarm_loop, uptime
from engine.game.duels import match_store
from engine.storage.tables.market import listings
from engine.storage.tables.tournaments import matches
from tests.compatibility.test_release_timers import GUILD, upgraded  # noqa: F401
from tests.support.invariants import rows


async def waiting(game):
    """The time that each match has left, and the listings."""
    async with game.scope(GUILD) as scope:
        found = await match_store.read(scope, ~matches.c.done)
    left = {each.id: each.state.deadline - scope.now for each in found if not each.state.begun}
    return left, {each.id for each in (await rows(game, listings))[0]}


async def test_the_time_before_the_first_start_is_given_back(upgraded):  # noqa: F811
    left, listed = await waiting(upgraded)
    assert left and listed
    upgraded.clock.skip(40 * 86_400)
    await uptime.start(upgraded, 1, [0])
    await alarm_loop.ring_due(upgraded)
    left_now, still_listed = await waiting(upgraded)
    assert still_listed == listed
    assert all(left_now[each] >= left[each] for each in left)
