"""mercy: one fighter a side, in timed exchanges; kill or spare."""

from engine.combat.interface import Ruleset, RunStyle, Window
from engine.combat.mercy import explanation, lesson
from engine.combat.mercy.advice import advise
from engine.combat.mercy.estimate import estimate
from engine.combat.mercy.one_liners import ONE_LINERS
from engine.combat.mercy.outlook import leader
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.ring import MercyRing
from engine.combat.mercy.skilled import skilled
from engine.combat.sparring import Lesson

MERCY = Ruleset(
    name="mercy",
    version=2,
    parameters=MercyParameters,
    open_ring=MercyRing,
    skilled=skilled,
    estimate=estimate,
    explainers={1: explanation.version_1, 2: explanation.version_1},
    one_liners=ONE_LINERS,
    windows=(Window("exchange", "exchange_seconds", least_frames=3),),
    run_style=RunStyle.WANDERER,
    uses_growth=False,
    leader=leader,
    plain_attack="fight",
    advise=advise,
    lesson=Lesson(lesson.set_up, lesson.step),
)
