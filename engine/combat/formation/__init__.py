"""formation: up to five a side, all in the ring at once."""

from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.ring import FormationRing
from engine.combat.formation.skilled import skilled
from engine.combat.interface import Ruleset

FORMATION = Ruleset("formation", FormationParameters, FormationRing, skilled)
