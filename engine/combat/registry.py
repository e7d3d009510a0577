"""The rulesets, by name. The first is the default."""

from collections.abc import Sequence
from typing import Any

from engine.combat.events import Event
from engine.combat.explanations import Hit, Step
from engine.combat.formation import FORMATION
from engine.combat.interface import Ruleset
from engine.combat.mercy import MERCY
from engine.combat.setup import Setup
from engine.combat.tempo import TEMPO

_ALL: tuple[Ruleset[Any, Any], ...] = (TEMPO, FORMATION, MERCY)
RULESETS = {each.name: each for each in _ALL}
DEFAULT_RULESET = next(iter(RULESETS))


def explain(setup: Setup, event: Event, earlier: Sequence[Event] = ()) -> list[Step]:
    """A hit, by the version of its ruleset that dealt it."""
    if not event.terms:
        return [Step(key="missed")]
    ruleset = RULESETS[setup.ruleset]
    explainer = ruleset.explainers[setup.past_version or ruleset.version]
    return explainer(Hit(event, earlier, setup.sides, setup.parameters.model_dump()))
