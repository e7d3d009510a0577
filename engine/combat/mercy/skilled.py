"""How an attentive player plays mercy."""

from collections.abc import Sequence

from engine.combat.dice import Dice
from engine.combat.mercy import duelling, wandering
from engine.combat.mercy.kit import Soul, kit_of
from engine.combat.mercy.view import LANE, MercyView
from engine.combat.setup import Side


def skilled(view: MercyView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    own, foe = view.parties[side], view.parties[1 - side]
    if not own.lv or (foe.lv and own.picked_deed):
        return ()
    if foe.lv:
        lane, deed = duelling.choose(view.rules, own, foe, dice)
    else:
        soul = kit_of(team, view.rules)
        assert isinstance(soul, Soul)
        lane, deed = wandering.choose(view, own, foe, soul.stance)
    return f"{LANE}{lane}", deed
