"""tempo: real time, with one creature a side in the ring."""

from engine.combat.interface import Ruleset
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.ring import TempoRing
from engine.combat.tempo.skilled import skilled

TEMPO = Ruleset("tempo", TempoParameters, TempoRing, skilled)
