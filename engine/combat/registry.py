"""The rulesets, by name."""

from engine.combat.formation import FORMATION
from engine.combat.interface import Ruleset
from engine.combat.mercy import MERCY
from engine.combat.tempo import TEMPO

RULESETS: dict[str, Ruleset] = {ruleset.name: ruleset for ruleset in (TEMPO, FORMATION, MERCY)}
