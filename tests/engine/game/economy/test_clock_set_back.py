"""The host's clock runs 30 days ahead for a moment, and is then corrected."""

import contextlib

import pytest

from engine.game.core.messages import Refusal
from engine.game.duels import challenges
from engine.game.economy import daily, shop, trading, wallet
from engine.game.economy.energy import spend_energy
from engine.game.players import deletion
from tests.support.playing import enrol, message_ref, play_out

DAY = 86_400


@contextlib.contextmanager
def ahead(game):
    game.clock.skip(30 * DAY)
    yield
    game.clock.skip(-30 * DAY)


async def spend(game, who, times=1):
    async with game.player_scope(who, write=True) as scope:
        for _ in range(times):
            await spend_energy(scope)


async def energy(game, who):
    return (await shop.browse(game, who)).energy.amount


async def forget(game, who):
    await deletion.delete(game, who, (await deletion.preview(game, who)).player_id)


async def test_energy_refills_at_its_usual_pace_and_none_is_given(game):
    ana = await enrol(game, 1)
    period = 60 * (await game.server(1)).rules.capture.energy_minutes
    with ahead(game):
        await spend(game, ana, 10)
    with pytest.raises(Refusal, match="no_energy") as refused:
        await spend(game, ana)
    assert refused.value.note.values["when"] == game.clock.now() + 1000 * period
    game.clock.skip(2 * period)
    assert await energy(game, ana) == 2


async def test_each_day_is_paid_once_and_the_streak_holds(game):
    ana = await enrol(game, 1)
    await daily.claim(game, ana)
    with ahead(game):
        await daily.claim(game, ana)
    for day in range(32):
        if day in (0, 30):
            with pytest.raises(Refusal, match="daily_claimed"):
                await daily.claim(game, ana)
        else:
            assert (await daily.claim(game, ana)).streak == day + 1
        game.clock.skip(DAY)


@pytest.mark.parametrize("back_while_ahead", [True, False])
async def test_probation_lasts_a_day(game, back_while_ahead):
    ana, bo = await enrol(game, 1), await enrol(game, 2)
    with ahead(game):
        await forget(game, ana)
        if back_while_ahead:
            await enrol(game, 1)
    if not back_while_ahead:
        await enrol(game, 1)
    with pytest.raises(Refusal, match="probation"):
        await trading.open_trade(game, ana, bo)
    for wait in (DAY, 29.5 * DAY):
        game.clock.skip(wait)
        assert not (await challenges.challenge(game, ana, bo)).capped


async def test_offers_do_not_stay_open_for_a_month(game):
    ana, *others = [await enrol(game, number) for number in range(1, 6)]
    with ahead(game):
        sent = [await challenges.challenge(game, ana, other) for other in others[:3]]
        trade = await trading.open_trade(game, ana, others[0], "#1")
    with pytest.raises(Refusal, match="challenge_expired"):
        await challenges.accept(game, others[0], sent[0].id, message_ref())
    with pytest.raises(Refusal, match="trade_closed"):
        await trading.confirm(game, ana, trade.id, trade.version)
    assert await challenges.challenge(game, ana, others[3])


async def test_drinks_and_rated_duels_count_on_the_day_that_the_clock_showed(game):
    ana, bo = await enrol(game, 1), await enrol(game, 2)

    async def use_up_the_day():
        drinks = duels = 0
        async with game.player_scope(ana, write=True) as scope:
            await wallet.move_item(scope, shop.DRINK, 3)
            await scope.change(energy=0, energy_at=scope.now)
        with contextlib.suppress(Refusal):
            while await shop.use(game, ana, shop.DRINK, game.new_seed()):
                drinks += 1
        while (offer := await challenges.challenge(game, ana, bo)).rated:
            await play_out(game, await challenges.accept(game, bo, offer.id, message_ref()))
            duels += 1
        return drinks, duels

    with ahead(game):
        assert min(allowed := await use_up_the_day()) > 0
    assert await use_up_the_day() == allowed
    game.clock.skip(30 * DAY)
    assert await use_up_the_day() == (0, 0)
