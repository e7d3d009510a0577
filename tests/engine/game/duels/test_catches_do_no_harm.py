"""Seeded catches of the worst kinds, judged by duels and not by the estimate that decides whether they join."""

from statistics import fmean

import pytest

from engine.analysis.simulate import random_side
from engine.combat.dice import dice_from, pick
from engine.combat.simulation import play
from engine.combat.stats import Rolls, Stats, roll
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from engine.game.coaching.newcomers import take_in
from engine.game.duels.entry import enter
from tests.support.playing import enrol

PACK, RULES = bundled_pack(), Rules()
WILD = [each for each in PACK.first_forms if each.rarity != "legendary"]
AWFUL = Rolls(Stats(0, 0, 0, 0, 0, 0), 900, "reckless")
MEMBERS, RIVALS = 16, 24
NOISE = 0.03
"""Of a team's HP: about two standard errors."""
CATCHES = {
    "awful rolls": lambda starter, dice: (pick(dice, WILD), AWFUL),
    "the starter's line": lambda starter, dice: (starter, roll(dice)),
    "the starter's element": lambda starter, dice: (
        pick(dice, [each for each in WILD if each.elements[0] == starter.elements[0] and each != starter]),
        roll(dice),
    ),
}


def lead_in_health(side, member):
    def duel(number):
        rival = random_side(PACK, PACK.final_forms, len(side.fighters), 50, dice_from("rival", member, number))
        battle = play(RULES.setup(RULES.ruleset, number, (side, rival)))
        return battle.health(0) - battle.health(1)

    return fmean(map(duel, range(RIVALS)))


@pytest.mark.parametrize("kind", CATCHES)
async def test_a_catch_does_not_lower_a_newcomers_chances(game, kind):
    gains = []
    for member in range(MEMBERS):
        who = await enrol(game, 1 + member, starter=member % 3)
        species, rolls = CATCHES[kind](PACK.starters[member % 3], dice_from(kind, member))
        async with game.player_scope(who, write=True) as scope:
            before = (await enter(scope, RULES, strict=False)).side
            await take_in(scope, species, 3, rolls, radiant=False)
            after = (await enter(scope, RULES, strict=False)).side
        if after != before:
            gains.append(lead_in_health(after, member) - lead_in_health(before, member))
    assert bool(gains) == (kind != "the starter's line")
    assert sum(gains) / MEMBERS > -NOISE
