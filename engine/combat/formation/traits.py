"""What a trait's deeds mean under formation. A burn and a paralysis both weaken, and a lulled foe is stunned."""

from collections.abc import Callable, Sequence

from engine.combat.events import Emit, Event, Kind
from engine.combat.formation.state import Creature, Team
from engine.combat.interface import NEVER
from engine.combat.traits.definitions import Deed, Whom
from engine.combat.traits.hooks import Hooks


class FormationHooks(Hooks[Creature]):
    __slots__ = ("schedule", "stun", "teams")

    def __init__(
        self,
        teams: tuple[Team, Team],
        emit: Emit,
        schedule: Callable[[Creature, int], None],
        stun: Callable[[Creature, Creature, int, int], None],
    ) -> None:
        super().__init__("formation", emit)
        self.teams, self.schedule, self.stun = teams, schedule, stun

    def reach(self, whom: Whom, holder: Creature, foe: Creature | None) -> Sequence[Creature]:
        team, foes = self.teams[holder.side], self.teams[1 - holder.side]
        match whom:
            case Whom.SELF:
                return (holder,)
            case Whom.NEEDIEST:
                return (team.most_hurt(),)
            case Whom.FOE if foe:
                return (foe,) if foe.hp else ()
            case Whom.FOE:
                return (team.target_among(foes, holder),)
        return (team if whom is Whom.TEAM else foes).standing

    def would_change(self, target: Creature, deed: Deed, now: int) -> bool:
        return deed is not Deed.LULL or not (target.immune or target.guards(now))

    def add_shield(self, target: Creature, amount: int) -> int:
        target.shield += amount
        return target.shield

    def hasten(self, target: Creature, ms: int, now: int) -> None:
        target.attack_at = max(now, min(target.attack_at, target.stunned_until), target.attack_at - ms)
        self._move_charge(target, -ms, now)

    def delay(self, target: Creature, ms: int, now: int) -> None:
        target.attack_at += ms
        self._move_charge(target, ms, now)

    def afflict(self, target: Creature, deed: Deed, ms: int, by: Creature, now: int) -> None:
        if deed is Deed.LULL:
            self.stun(by, target, ms, now)
            return
        target.weakened_until = max(target.weakened_until, now + ms)
        self.emit(Event(now, Kind.STATUS, target.side, target.index, "weakened", by=by.index))

    def _move_charge(self, target: Creature, ms: int, now: int) -> None:
        """A skill that is ready stays so. A boss never charges, so its beat holds."""
        if now < target.charged_at < NEVER:
            target.charged_at = max(now, target.charged_at + ms)
            self.schedule(target, now)
