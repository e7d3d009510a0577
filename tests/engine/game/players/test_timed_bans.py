"""A ban that is changed, repeated or left to run out."""

import pytest

from engine.game import alarm_loop
from engine.game.admin import bans, members
from engine.game.core.context import DAY_MS, Who
from engine.game.core.messages import Refusal
from tests.support.playing import SERVER, enrol

ADMIN = Who(SERVER, 9, "Root")


@pytest.mark.parametrize(("days", "free_on"), [(None, 2), (1, 1), (3, 3), (0, None)])
async def test_the_latest_length_holds(game, days, free_on):
    ana, began = await enrol(game, 1), game.clock.now()
    await members.set_banned(game, ADMIN, ana, True, 2, "Spam")
    await members.set_banned(game, ADMIN, ana, True, days, "Scam" if days is None else None)
    assert await bans.read(game, ana) == (free_on and began + free_on * DAY_MS, "Scam" if days is None else "Spam")
    with pytest.raises(Refusal, match="already_banned"):
        await members.set_banned(game, ADMIN, ana, True, days)
    for day in range(1, 5):
        game.clock.skip(DAY_MS / 1000)
        await alarm_loop.ring_due(game)
        assert (ana.user_id in game.servers[SERVER].banned) == (not free_on or day < free_on)
