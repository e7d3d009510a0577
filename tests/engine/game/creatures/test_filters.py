import pytest

from engine.combat.dice import dice_from
from engine.combat.stats import roll
from engine.game.core.messages import Refusal
from engine.game.creatures import ownership
from engine.game.creatures.filters import TIERS, Filter
from tests.support.playing import enrol


def test_a_code_reads_back():
    full = Filter("fire", "rare", "abc", True, "water", True, False, "easygoing", 80, 99, "fine", "flawless")
    assert full.code == "1a3p2135063.abc" and Filter.from_code(full.code) == full
    assert Filter.from_code(Filter().code) == Filter()


@pytest.mark.parametrize("code", ["x", ".", "a,b", "lava,,,,", "zzzzzz00064.", "00000000064"])
def test_a_code_that_means_nothing_is_stale(code):
    with pytest.raises(Refusal):
        Filter.from_code(code)


async def test_conditions_agree_with_what_a_creatures_screen_shows(game):
    who, dice, tiers = await enrol(game, 1), dice_from(1, 0), list(TIERS)
    async with game.player_scope(who, write=True) as scope:
        for number in range(60):
            await ownership.grant(scope, game.pack.starters[number % 3], 5, roll(dice), radiant=number % 7 == 0)
        every = await ownership.owned(scope)

        async def check(only, fits):
            found = await ownership.owned(scope, *only.conditions(game.pack, scope.player.id))
            assert found == [each for each in every if fits(each)], only

        for percent in range(30, 70):
            await check(Filter(min_ivs=percent), lambda each, at=percent: each.rolls.iv_percent >= at)
            await check(Filter(max_ivs=percent), lambda each, at=percent: each.rolls.iv_percent <= at)
        for place, tier in enumerate(tiers):
            await check(Filter(min_quality=tier), lambda each, at=place: each.rolls.tier in tiers[: at + 1])
            await check(Filter(max_quality=tier), lambda each, at=place: each.rolls.tier in tiers[at:])
        await check(Filter(radiants=True), lambda each: each.radiant)
        await check(Filter(nature=every[0].rolls.nature), lambda each: each.rolls.nature == every[0].rolls.nature)
        ranked = sorted(every, key=lambda each: each.rolls.quality * (1000 + sum(each.rolls.ivs)))
        best = {each.species.id: each for each in ranked}
        await check(Filter(duplicates=True), lambda each: each not in best.values())
