"""A hit's formula with its numbers filled in, as keys and figures.

An explainer is frozen with its ruleset's version. It does its own arithmetic on what the battle stored, and never calls
the code that battles use, so that a change of formula cannot alter an old replay.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from engine.combat.events import Event
from engine.combat.rounding import round_half_up
from engine.combat.setup import Fighter, Side


class Hit(NamedTuple):
    event: Event
    earlier: Sequence[Event]
    sides: tuple[Side, Side]
    parameters: Mapping[str, float]

    @property
    def attacker(self) -> Fighter:
        return self.sides[1 - self.event.side].fighters[self.event.by]

    @property
    def target(self) -> Fighter:
        return self.sides[self.event.side].fighters[self.event.slot]


class Step(NamedTuple):
    """One line: some arithmetic, some words, or both. Each is a template for `figures`."""

    arithmetic: str = ""
    key: str = ""
    """Of the words, under `formula` in the catalogue."""
    figures: Mapping[str, float] = {}


Explainer = Callable[[Hit], list[Step]]


def named(sign: str, figure: float, name: str) -> Step:
    return Step(f"{sign} {{figure}}", f"step.{name}", {"figure": figure})


def sourced(arithmetic: str, name: str, **figures: float) -> Step:
    """Where one of the formula's numbers comes from."""
    return Step(arithmetic, f"source.{name}", figures)


def equals(figure: float) -> Step:
    return Step("= {figure}", figures={"figure": figure})


def damage(amount: int) -> Step:
    return Step(key="damage", figures={"amount": amount})


def product(base: float, factors: Mapping[str, float], least: int = 1) -> tuple[list[Step], int]:
    """The steps and their rounded result. A factor of 1 is left out, but for the roll."""
    steps = []
    for name, factor in factors.items():
        base *= factor
        if factor != 1 or name == "roll":
            steps.append(named("×", factor, name))
    rounded = round_half_up(base)
    result = max(least, rounded)
    return [*steps, equals(base), named("→", result, "least" if result > rounded else "rounded")], result


def past_shield(full: int, amount: int) -> list[Step]:
    """Events do not store what a shield took: it is what is missing from the hit."""
    return [*([named("−", full - amount, "shield")] if full > amount else []), damage(amount)]
