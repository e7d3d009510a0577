"""The hooks that a ring calls, and what it must offer in return.

A hook only notes that a trait is due. The ring resolves it between two steps, so none acts in the middle of a move.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from engine.combat.events import Emit, Event, Kind, quick_event
from engine.combat.rounding import round_half_up
from engine.combat.setup import Fighter
from engine.combat.traits.definitions import MOST_TIMES, REF_PREFIX, RHYTHM_HITS, TRAITS, Deed, When, Whom

# An enum's members are slow to look up.
_ENTERS, _RHYTHM, _UNLEASHES, _STRUCK, _WOUNDED, _DOOMED, _FALLS, _TRIUMPHS = When
_HEAL, _SHIELD, _HASTEN, _DELAY = Deed.HEAL, Deed.SHIELD, Deed.HASTEN, Deed.DELAY
_ONCE = (_ENTERS, _WOUNDED, _DOOMED, _FALLS)


class Holder:
    """A creature, as traits know it. A ring checks `counts_hits` and `alert_below` before it calls a hit's hooks."""

    __slots__ = (
        "alert_below",
        "counts_hits",
        "fighter",
        "hits",
        "hp",
        "index",
        "least_hp",
        "max_hp",
        "side",
        "times",
        "when",
    )

    def __init__(self, side: int, index: int, fighter: Fighter, max_hp: int) -> None:
        self.side, self.index, self.fighter, self.max_hp = side, index, fighter, max_hp
        self.hp = max(1, round_half_up(max_hp * fighter.health)) if fighter.health else 0
        self.hits = self.times = 0
        self.listen(TRAITS[fighter.trait].when if fighter.trait else None)

    def listen(self, when: When | None) -> None:
        self.when = when
        self.counts_hits = when is _RHYTHM
        self.least_hp = int(when is _DOOMED)  # that a hit can leave it with
        self.alert_below = (self.max_hp + 1) // 2 if when is _WOUNDED else self.max_hp + 1 if when is _STRUCK else 0


C = TypeVar("C", bound=Holder)


class Hooks(ABC, Generic[C]):
    __slots__ = ("due", "emit", "ruleset")

    def __init__(self, ruleset: str, emit: Emit) -> None:
        self.ruleset, self.emit = ruleset, emit
        self.due: dict[C, C | None] = {}
        """Whose traits are about to act, each with the foe that set it off."""

    def entered(self, creature: C) -> None:
        if creature.when is _ENTERS:
            self.due[creature] = None

    def unleashed(self, creature: C, target: C | None) -> None:
        if creature.when is _UNLEASHES:
            self.due[creature] = target

    def dealt(self, attacker: C, target: C) -> None:
        attacker.hits += 1
        if not attacker.hits % RHYTHM_HITS[self.ruleset]:
            self.due[attacker] = target

    def taken(self, target: C, attacker: C, heavy: bool) -> None:
        if heavy or target.when is _WOUNDED:
            self.due[target] = attacker

    def overwhelmed(self, target: C, attacker: C) -> int:
        """A hit would take all its HP. Returns what it is left with."""
        if target.least_hp:
            self.due[target] = attacker
        elif attacker.when is _TRIUMPHS:
            self.due[attacker] = None
        return target.least_hp

    def fell(self, creature: C) -> None:
        if creature.when is _FALLS:
            self.due[creature] = None

    def resolve(self, now: int) -> None:
        """A trait that would change nothing is not named, and not used up unless it can act only once."""
        due, self.due = self.due, {}
        for holder, foe in due.items():
            name = holder.fighter.trait
            trait = TRAITS[name]
            when, deed, whom = trait[:3]
            if not (holder.hp or when is _FALLS):
                continue
            targets = [each for each in self.reach(whom, holder, foe) if self._open_to(each, deed, now)]
            if targets or when is _DOOMED:
                holder.times += 1
                self.emit(quick_event(now, Kind.TRAIT, holder.side, holder.index, name))
            if when in _ONCE or holder.times == MOST_TIMES:
                holder.listen(None)
            for each in targets:
                self._do(deed, trait.size(self.ruleset), holder, each, now)

    def _open_to(self, target: C, deed: Deed, now: int) -> bool:
        if deed is _HEAL:
            return target.hp < target.max_hp
        return deed in (_SHIELD, _DELAY) or self.would_change(target, deed, now)

    def _do(self, deed: Deed, size: float, holder: C, target: C, now: int) -> None:
        share, source = max(1, round_half_up(target.max_hp * size / 100)), REF_PREFIX + holder.fighter.trait
        if deed is _HEAL:
            amount = min(share, target.max_hp - target.hp)
            target.hp += amount
            self.emit(Event(now, Kind.HEAL, target.side, target.index, source, amount, target.hp))
        elif deed is _SHIELD:
            self.emit(Event(now, Kind.SHIELD, target.side, target.index, source, self.add_shield(target, share)))
        elif deed is _HASTEN:
            self.hasten(target, int(1000 * size), now)
        elif deed is _DELAY:
            self.delay(target, int(1000 * size), now)
        else:
            self.afflict(target, deed, int(1000 * size), holder, now)

    @abstractmethod
    def reach(self, whom: Whom, holder: C, foe: C | None) -> Sequence[C]:
        """Only those that stand."""

    @abstractmethod
    def would_change(self, target: C, deed: Deed, now: int) -> bool:
        """Asked of a hastening or a status."""

    @abstractmethod
    def add_shield(self, target: C, amount: int) -> int:
        """Returns its whole shield."""

    @abstractmethod
    def hasten(self, target: C, ms: int, now: int) -> None:
        """Like `delay`, it never moves a wind-up: players time their guards by those."""

    @abstractmethod
    def delay(self, target: C, ms: int, now: int) -> None: ...

    @abstractmethod
    def afflict(self, target: C, deed: Deed, ms: int, by: C, now: int) -> None: ...
