"""formation: up to five a side, all in the ring at once."""

from engine.combat.formation import battles, explanation, lesson
from engine.combat.formation.estimate import estimate, reroll
from engine.combat.formation.one_liners import ONE_LINERS
from engine.combat.formation.parameters import FormationParameters
from engine.combat.interface import Ruleset, Window
from engine.combat.sparring import Lesson

FORMATION = Ruleset(
    name="formation",
    version=3,
    parameters=FormationParameters,
    open_ring=battles.open_ring,
    skilled=battles.skilled,
    estimate=estimate,
    reroll=reroll,
    explainers={1: explanation.version_1, 2: explanation.version_2, 3: explanation.version_2},
    one_liners=ONE_LINERS,
    windows=(Window("hold", "hold_seconds"), Window("windup", "windup_seconds", 2)),
    advise=battles.advise,
    lesson=Lesson(lesson.set_up, lesson.step),
)
