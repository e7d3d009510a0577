"""The style in which a run's ruleset is climbed."""

from engine.combat.interface import RunStyle
from engine.combat.registry import RULESETS
from engine.game.tower.mercy_style import WandererStyle
from engine.game.tower.party_style import PartyStyle
from engine.game.tower.state import State

_STYLES = {RunStyle.PARTY: PartyStyle(), RunStyle.WANDERER: WandererStyle()}


def style_of(state: State) -> PartyStyle:
    return _STYLES[RULESETS[state.ruleset].run_style]
