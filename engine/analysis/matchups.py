"""A cheap guess at who beats whom, from one short bout for each pair of creatures under the rules in force."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engine.combat.dice import seed_from
from engine.combat.kernel import Battle
from engine.combat.setup import Fighter, Parameters, Setup, Side
from engine.content.rules.model import Rules

Table = Sequence[Sequence[float]]
"""Each of our creatures' edge over each of theirs: from -1, a sure loss, to 1."""

BOUT_MS = 30_000
"""At half this, deals are less even: their odds spread about a point wider."""


def edges(rules: Rules, ours: Sequence[Fighter], theirs: Sequence[Fighter]) -> Table:
    ruleset, parameters = rules.ruleset, rules.of(rules.ruleset)
    if not rules.battle.traits:
        ours, theirs = ([replace(each, trait="") for each in team] for team in (ours, theirs))

    def edge(own: Fighter, foe: Fighter) -> float:
        if own == foe:
            return 0
        if own.species > foe.species:  # one bout serves both ways round
            return -_spar(ruleset, parameters, foe, own)
        return _spar(ruleset, parameters, own, foe)

    return [[edge(own, foe) for foe in theirs] for own in ours]


@lru_cache(maxsize=4096)
def _spar(ruleset: str, parameters: Parameters, own: Fighter, foe: Fighter) -> float:
    """On standing orders, and scored by the shares of HP lost."""
    seed = seed_from(own.species, foe.species)
    bout = Battle(Setup(ruleset, parameters, seed, (Side((own,)), Side((foe,))), BOUT_MS), keep=0)
    bout.finish()
    taken, dealt = 1 - bout.health(0), 1 - bout.health(1)
    return (dealt - taken) / (dealt + taken) if dealt + taken else 0
