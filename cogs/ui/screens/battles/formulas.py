"""A hit's formula with its numbers filled in, one step a line."""

from collections.abc import Sequence

from cogs.ui.screen import lines
from cogs.ui.text import Text
from engine.combat.events import Event
from engine.combat.explanations import Step
from engine.combat.registry import explain
from engine.combat.setup import Setup


def working(t: Text, setup: Setup, hit: Event, earlier: Sequence[Event] = ()) -> str:
    return lines(*(_line(t, step) for step in explain(setup, hit, earlier)))


def _line(t: Text, step: Step) -> str:
    figures = {name: t.number(value, "0.####") for name, value in step.figures.items()}
    arithmetic = step.arithmetic and f"`{step.arithmetic.format_map(figures)}`"
    return " ".join(filter(None, (arithmetic, step.key and t(f"formula.{step.key}", **figures))))
