from collections import Counter

import pytest

from engine.combat.dice import dice_from
from engine.combat.rounding import round_half_up
from engine.combat.stats import NATURES, Rolls, Stats, roll, stats_at
from tests.engine.combat.builders import scripted


def stats(base=100, iv=31, level=50, quality=1000, nature="steady"):
    return stats_at(Stats(*[base] * 6), level, Rolls(Stats(*[iv] * 6), quality, nature))


@pytest.mark.parametrize(
    ("base", "iv", "level", "hp", "other"),
    [(100, 31, 50, 361, 120), (100, 0, 50, 351, 105), (100, 31, 100, 712, 236), (50, 0, 1, 16, 6)],
)
def test_stat_formulas(base, iv, level, hp, other):
    assert stats(base, iv, level) == (hp, *[other] * 5)


@pytest.mark.parametrize(("quality", "hp", "other"), [(900, 324, 108), (1100, 397, 132)])
def test_quality_scales_all_six(quality, hp, other):
    assert stats(quality=quality) == (hp, *[other] * 5)


def test_twenty_natures_trade_one_stat_for_another_and_five_are_neutral():
    results = [stats(nature=nature) for nature in NATURES]
    shapes = Counter(tuple(sorted(each)) for each in results)
    assert shapes == {(108, 120, 120, 120, 132, 361): 20, (120, 120, 120, 120, 120, 361): 5}
    assert len(set(results)) == 21


def test_quality_and_nature_are_floored_once():
    # 120 × 1.008 × 1.1 = 133.056; flooring after quality would give 132.
    assert stats(quality=1008, nature="reckless").attack == 133


@pytest.mark.parametrize(("value", "iv", "quality"), [(0, 0, 900), (0.999999, 31, 1100)])
def test_the_ends_of_the_rolls(value, iv, quality):
    with scripted(*[value] * 10) as dice:
        rolls = roll(dice)
    assert (rolls.ivs, rolls.quality) == ((iv,) * 6, quality)


def test_quality_is_bell_shaped_and_every_nature_and_tier_comes_up():
    dice = dice_from("rolls")
    rolls = [roll(dice) for _ in range(2000)]
    assert sum(975 <= each.quality <= 1025 for each in rolls) > 900  # a flat spread gives about 500
    assert len({each.nature for each in rolls}) == 25
    assert len({each.tier for each in rolls}) == 5


@pytest.mark.parametrize(("value", "rounded"), [(0.5, 1), (2.5, 3), (2.49, 2), (1.15 * 50, 58)])
def test_rounding_is_half_up(value, rounded):
    assert round_half_up(value) == rounded
