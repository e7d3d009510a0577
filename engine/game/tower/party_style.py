"""How a run goes when the team climbs. Another style overrides what differs."""

from collections.abc import Mapping

from engine.combat.interface import Outcome
from engine.combat.kernel import Battle
from engine.game.core.context import Scope
from engine.game.core.messages import Note, note
from engine.game.tower.boons import bonus
from engine.game.tower.floors import BOSS_EVERY, OPENING_FLOORS, Floor, delve_room, tower_floor
from engine.game.tower.party import recover
from engine.game.tower.runs import Run
from engine.game.tower.stakes import Stakes
from engine.game.tower.state import State
from engine.game.tower.twist_kinds import FOR_A_PARTY, Twist
from engine.game.tower.twists import Stretch, as_foe, stretch_at

SALVE, SMELLING_SALTS = "salve", "smelling_salts"
PEDLAR_FLOOR = 3
"""The pedlar waits before this floor of every five."""
DELVE_BOON_AFTER = 2
Kit = Mapping[str, object]


class PartyStyle:
    boons: tuple[str, ...] = ("fangs", "hide", "heart", "wind")
    twists: tuple[Twist, ...] = FOR_A_PARTY
    team_fights = True
    """Whether the levels of the player's creatures decide how far a run can get."""

    def outfit(self, scope: Scope, state: State) -> None:
        """Give a new run what it begins with."""

    def floor(self, scope: Scope, run: Run, *, stray: bool = False) -> Floor:
        state = run.state
        floor = delve_room(scope, state) if state.kind == "delve" else tower_floor(scope, state)
        if not (stretch := self.stretch(scope, state, state.floor)):
            return floor
        return floor._replace(foes=tuple(as_foe(stretch.twists, foe) for foe in floor.foes), twists=stretch.twists)

    def stretch(self, scope: Scope, state: State, floor: int) -> Stretch | None:
        return stretch_at(scope.server.secret, state.period, self.twists, floor) if state.kind == "tower" else None

    def in_opening(self, state: State) -> bool:
        return self.team_fights and state.kind == "tower" and state.floor <= OPENING_FLOORS

    def kits(self, state: State, floor: Floor) -> tuple[Kit, Kit]:
        """The climber's `Side.kit`, and the foes'."""
        return {}, {}

    def is_hurried(self, state: State) -> bool:
        """Whether the next floor has the tower's own time limit."""
        return True

    def may_stray(self, state: State) -> bool:
        """Whether there is an optional encounter beside the next floor."""
        return False

    def needs_player(self, state: State) -> bool:
        """Whether resolving at once must stop before the next floor."""
        return False

    def take_wounds(self, state: State, battle: Battle) -> None:
        for place, each in zip(state.party, battle.vitals(0), strict=False):
            place.health, place.status = each.hp / each.max_hp, each.status if each.hp else ""

    def remember(self, state: State, stakes: Stakes, outcome: Outcome) -> list[Note]:
        """Keep how a win was won."""
        return []

    def move_on(self, scope: Scope, run: Run, stakes: Stakes) -> list[Note]:
        state = run.state
        state.floor += 1
        recover(state, scope.rules.tower.recovery_percent / 100 + bonus(state.boons, "mending"))
        state.boon_due |= stakes.boss if state.kind == "tower" else stakes.floor == DELVE_BOON_AFTER
        if state.kind == "tower" and state.floor % BOSS_EVERY == 0:
            recover(state, 1, revive=True, cure=True)
            return [note("run.rested")]
        return []

    def wares(self, state: State) -> dict[str, int]:
        """What is for sale before the next floor, with prices."""
        return {SALVE: 25, SMELLING_SALTS: 45} if has_pedlar(state) else {}

    def equip(self, state: State, item: str) -> bool:
        """Put it on, if it is worn rather than carried."""
        return False

    def better_worn(self, state: State, item: str) -> str | None:
        """The piece that `item` would replace, if that is better in any way."""
        return None

    def is_for_battle(self, item: str) -> bool:
        """Whether some of its effect is lost between floors."""
        return False

    def use(self, state: State, item: str) -> None:
        recover(state, 0.5 if item == SALVE else 0.3, revive=item == SMELLING_SALTS, cure=True)


def has_pedlar(state: State) -> bool:
    return state.kind == "tower" and state.floor % BOSS_EVERY == PEDLAR_FLOOR
