"""mercy: one fighter a side, in timed exchanges; kill or spare."""

from engine.combat.interface import Ruleset
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.ring import MercyRing
from engine.combat.mercy.skilled import skilled

MERCY = Ruleset("mercy", MercyParameters, MercyRing, skilled)
