"""A row of a table, whose cells say where they are when they are wrong."""

import functools
import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from engine.content.matching import Names, fold
from engine.content.pack.findings import Findings

_NUMBER = re.compile(r"\+?(\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20})([eE][+-]?\d{1,2})?")
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True, slots=True)
class Row:
    """Reading a faulty cell notes the fault and gives a stand-in, which no finished pack ever holds."""

    path: Path
    number: int
    """As a spreadsheet counts it."""
    cells: Mapping[str, str]
    findings: Findings
    faulty: set[str] = field(default_factory=set)

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def fault(self, column: str, cause: str) -> None:
        """Only a cell's first fault is noted."""
        if self.sound(column):
            self.faulty.add(column)
            self.findings.doubted.add(column)
            self.findings.fault(f"{self.path}, row {self.number}, column {column}: {cause}")

    def sound(self, *columns: str) -> bool:
        return self.faulty.isdisjoint(columns)

    def text(self, column: str, longest: int, default: str | None = None) -> str:
        text = self[column] or default
        if text is None:
            self.fault(column, "it is empty. Fill it in.")
        elif len(text) > longest:
            self.fault(column, f"{len(text)} characters is over the limit of {longest}. Shorten it.")
        return (text or "")[:longest]

    def decimal(self, column: str, low: float, high: float, default: float | None = None) -> float:
        if not self[column] and default is not None:
            return default
        if (number := _number(self[column])) is not None and low <= number <= high:
            return number
        self.fault(column, f"{quoted(self[column])} is not a number from {low} to {high}.")
        return low

    def whole(self, column: str, low: int, high: int, default: int | None = None, *, unit: str = "") -> int:
        text = self[column].removesuffix(unit).strip()
        if not self[column] and default is not None:
            return default
        if _MAYBE_THOUSANDS.fullmatch(text):
            self.fault(column, f"{quoted(text)} could be thousands or a decimal. Write it with digits only.")
        elif (number := _number(text)) is None or not number.is_integer() or not low <= number <= high:
            self.fault(column, f"{quoted(text)} is not a whole number from {low} to {high}.")
        else:
            return int(number)
        return low

    def choice(self, column: str, options: Collection[str], typed: str | None = None) -> str:
        """The cell, or the part of it given as `typed`, as one of `options`."""
        typed = self[column] if typed is None else typed
        if typed in options:
            return typed
        if (name := as_id(typed)) in options:
            return name
        if self.sound(column):
            self.fault(column, f"{f'{quoted(typed)} is unknown' if typed else 'it is empty'}. {hint(typed, options)}")
        return next(iter(options), "")


def as_id(typed: str) -> str:
    return fold(typed).replace(" ", "_")


def quoted(text: str) -> str:
    return f'"{text[:40]}"' if text else "an empty cell"


def hint(typed: str, options: Collection[str]) -> str:
    if not options:
        return "The table that should define it has no rows."
    if fold(typed) and (near := _names(tuple(options)).search(typed, 3)):
        return f"Did you mean: {', '.join(near)}?"
    return f"Use one of: {', '.join(list(options)[:20])}{', ...' if len(options) > 20 else '.'}"


@functools.lru_cache(maxsize=16)
def _names(options: tuple[str, ...]) -> Names[str]:
    return Names((option, option) for option in options)


def _number(text: str) -> float | None:
    text = unicodedata.normalize("NFKC", text[:100]) if "０" <= text[:1] <= "９" else text
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
