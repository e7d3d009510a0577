import pytest

from engine.game.core.messages import Refusal
from engine.game.economy import daily, shop
from engine.game.players import deletion
from tests.support.playing import enrol


async def test_starting_afresh_refills_no_energy(game):
    ana = await enrol(game, 1)
    async with game.player_scope(ana, write=True) as scope:
        await scope.change(energy=1, energy_at=scope.now)
    game.clock.skip(30)
    before = (await shop.browse(game, ana)).energy
    for _ in range(2):
        await deletion.delete(game, ana, (await deletion.preview(game, ana)).player_id)
        await enrol(game, 1)
        assert (await shop.browse(game, ana)).energy == before
    await daily.claim(game, ana)
    await shop.buy(game, ana, shop.DRINK, 1, "bought")
    with pytest.raises(Refusal, match="drink_probation"):
        await shop.use(game, ana, shop.DRINK, "drunk")
