"""mercy battles for tests."""

import dataclasses

from engine.combat.kernel import Battle
from engine.combat.mercy.dodging import dodge
from engine.combat.mercy.kit import Monster, Soul
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.state import Party
from engine.combat.mercy.volleys import Cell
from engine.combat.setup import Setup, Side
from tests.engine.combat.builders import fighter

RULES = MercyParameters()
LEAD = dataclasses.replace(fighter(), pattern="wave", calmed_by=("hum", "pet"))


def side(kit=None):
    return Side((LEAD,), kit.kit() if kit else {})


def battle(first=None, second=None, seed=0, **rules):
    return Battle(Setup("mercy", MercyParameters(**rules), seed, (side(first), side(second))))


def exchange(fight, *actions):
    """Seat 0's presses, and the rest of the exchange."""
    due = fight.now + fight.view(None).resolves_in
    for action in actions:
        assert fight.submit(0, action)
    fight.advance(due)


def clash(fight, first, second):
    """Each seat's lane and deed, and the rest of the exchange. The deed "act" is the hinted one."""
    view = fight.view(None)
    for seat, (lane, deed) in enumerate((first, second)):
        assert fight.submit(seat, f"lane.{lane}")
        assert fight.submit(seat, f"act.{view.parties[1 - seat].wants}" if deed == "act" else deed)
    fight.advance(fight.now + view.resolves_in)
    return fight


def volley(lane, soul=None, dice=lambda: 0.99, kr=0, **monster):
    """One lane of a volley, written a character a beat. Returns the soul's side and what befell it."""
    target = Party(0, side(soul or Soul(lv=1)), RULES)
    shooter = Party(1, side(Monster(**{"hp": 10, "attack": 5, "df": 0} | monster)), RULES)
    target.incoming, target.kr, events = tuple((Cell(cell),) * 5 for cell in lane), kr, []
    dodge(target, shooter, 0, RULES, dice, events.append)
    return target, events
