"""tempo: real time, with one creature a side in the ring."""

from engine.combat.interface import Ruleset, Window
from engine.combat.sparring import Lesson
from engine.combat.tempo import explanation, lesson
from engine.combat.tempo.advice import advise
from engine.combat.tempo.estimate import estimate, reroll
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.ring import TempoRing
from engine.combat.tempo.skilled import skilled

TEMPO = Ruleset(
    name="tempo",
    version=1,
    parameters=TempoParameters,
    open_ring=TempoRing,
    skilled=skilled,
    estimate=estimate,
    reroll=reroll,
    explainers={1: explanation.version_1},
    windows=(Window("guard", "guard_seconds"),),
    advise=advise,
    lesson=Lesson(lesson.set_up, lesson.step),
)
