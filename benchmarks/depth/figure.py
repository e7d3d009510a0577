"""What a part of the benchmark yields, and how it is printed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine import Summary

LAG_MS = 500
"""How late a policy's presses arrive, unless a figure is about lag."""


class Figure(NamedTuple):
    name: str
    value: float
    low: float
    high: float
    unit: str = "%"

    @property
    def met(self) -> bool:
        return self.low <= self.value <= self.high

    @property
    def target(self) -> str:
        if self.unit == "%" and self.high == 100:
            return f"at least {self.low:g}%" if self.low else "none"
        return f"{self.low:g}–{self.high:g}{self.unit}" if self.low else f"at most {self.high:g}{self.unit}"

    @property
    def row(self) -> tuple[str, str, str]:
        measured = f"{self.value}{self.unit}" if isinstance(self.value, int) else f"{self.value:.1f}{self.unit}"
        return self.name, self.target, measured if self.met else f"**{measured}, missed**"


class Table(NamedTuple):
    """Detail that has no target of its own."""

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]

    def __str__(self) -> str:
        head, *rows = (f"| {' | '.join(row)} |" for row in (self.heads, *self.rows))
        return "\n".join([head, "|---" * len(self.heads) + "|", *rows, ""])


def table_of(figures: Iterable[Figure]) -> Table:
    return Table(("Figure", "Target", "Measured"), [figure.row for figure in figures])


def score(summary: Summary) -> float:
    """The first seat's wins as a percentage, with a draw as half a win."""
    return 100 * (summary.wins[0] + summary.draws / 2) / summary.battles
