"""tempo: real time, with one creature a side in the ring."""

from engine.combat.interface import Ruleset
from engine.combat.sparring import Lesson
from engine.combat.tempo import explanation, lesson
from engine.combat.tempo.advice import advise
from engine.combat.tempo.estimate import estimate, reroll
from engine.combat.tempo.one_liners import ONE_LINERS
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.ring import TempoRing
from engine.combat.tempo.skilled import skilled

TEMPO = Ruleset(
    name="tempo",
    version=3,
    parameters=TempoParameters,
    open_ring=TempoRing,
    skilled=skilled,
    estimate=estimate,
    reroll=reroll,
    explainers={1: explanation.version_1, 2: explanation.version_2, 3: explanation.version_2},
    one_liners=ONE_LINERS,
    advise=advise,
    lesson=Lesson(lesson.set_up, lesson.step),
)
