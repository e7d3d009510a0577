from bisect import bisect_left

from engine.combat.dice import dice_from
from engine.combat.stats import Rolls, Stats, roll
from engine.content.pack.files import bundled_pack
from engine.game.creatures.filters import STATS_WITHOUT_IVS
from engine.game.creatures.verdicts import nature_fit, percentile


def test_the_percentile_is_the_share_of_real_rolls_that_are_worse():
    dice = dice_from(1, "rolls")
    rolls = [roll(dice) for _ in range(20_000)]
    strengths = [each.quality * (sum(each.ivs) + STATS_WITHOUT_IVS) for each in rolls]
    ranked = sorted(strengths)
    for each, strength in zip(rolls[:200], strengths, strict=False):
        assert -1 < 100 * bisect_left(ranked, strength) / len(ranked) - percentile(each) < 2
    assert percentile(Rolls(Stats(*[0] * 6), 900, "steady")) == 0
    assert percentile(Rolls(Stats(*[31] * 6), 1100, "steady")) == 99


def test_a_nature_suits_by_the_attack_that_the_line_uses():
    pack = bundled_pack()
    fits = [nature_fit(pack, pack.species["guarito"], each) for each in ("brawny", "bookish", "steady", "plodding")]
    assert fits == ["suits", "hinders", "neutral", "neutral"]
