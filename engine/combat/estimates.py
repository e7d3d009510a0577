"""What a ruleset says that one creature would do to another, as the events a battle would emit."""

from collections.abc import Callable
from typing import NamedTuple

from engine.combat.events import Event, Kind

WIDEST_STAGE = 6
WEAKENED = "weakened"


class Conditions(NamedTuple):
    """What is upon the two creatures. The stages are those of the stats that a move uses."""

    attack_stage: int = 0
    defense_stage: int = 0
    attacker_status: str = ""
    defender_status: str = ""


AT_REST = Conditions()


class Blow(NamedTuple):
    """One way to attack, at its worst and best luck."""

    low: Event
    high: Event
    critical: Event | None = None
    hits: int = 1


class Estimate(NamedTuple):
    target_hp: int
    blows: list[Blow]
    """Hardest first."""
    formulas: int = 1
    """How many of the first blows have a formula of their own to show."""
    counted: Conditions = AT_REST
    """Those of the given conditions that the ruleset has."""


def imagined(kind: Kind, ref: str, amount: int, terms: tuple[float, ...], edge: float = 1) -> Event:
    """A hit by the first creature of side 0 on the first of side 1."""
    return Event(0, kind, 1, 0, ref, amount, by=0, edge=edge, terms=terms)


def rerolled(dealt: Event, terms: tuple[float, ...], damage: Callable[[tuple[float, ...]], int]) -> Event:
    """The same hit with other terms. A shield takes as much as it did, but never the last point."""
    shield, full = damage(dealt.terms) - dealt.amount, damage(terms)
    return dealt._replace(amount=max(min(1, full), full - shield), terms=terms)


def spread(hit: Callable[[float, float], Event], low: float, high: float, critical: float | None, hits: int) -> Blow:
    """`hit` takes a roll and a critical factor."""
    return Blow(hit(low, 1), hit(high, 1), hit(high, critical) if critical else None, hits)
