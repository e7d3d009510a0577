"""CSV tables as spreadsheets save them, and cells that say where they are when they are wrong."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from config.errors import SetupError
from config.text_files import read_text
from engine.content.matching import Names, fold

MAX_BYTES = 2 * 1024 * 1024
MAX_COLUMNS = 100
HEADER_WITHIN = 20

_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_FORMULA = re.compile(r"'*[=+\-@]")
_NUMBER = re.compile(r"\+?(\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20})([eE][+-]?\d{1,2})?")
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True, slots=True)
class Row:
    path: Path
    number: int
    """As a spreadsheet counts it."""
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def fault(self, column: str, cause: str) -> SetupError:
        return SetupError(f"{self.path}, row {self.number}, column {column}: {cause}")

    def text(self, column: str, longest: int, default: str | None = None) -> str:
        text = self[column] or default
        if text is None:
            raise self.fault(column, "it is empty. Fill it in.")
        if len(text) > longest:
            raise self.fault(column, f"{len(text)} characters is over the limit of {longest}. Shorten it.")
        return text

    def decimal(self, column: str, low: float, high: float, default: float | None = None) -> float:
        if not self[column] and default is not None:
            return default
        if (number := _number(self[column])) is None or not low <= number <= high:
            raise self.fault(column, f"{quoted(self[column])} is not a number from {low} to {high}.")
        return number

    def whole(self, column: str, low: int, high: int, default: int | None = None, *, unit: str = "") -> int:
        text = self[column].removesuffix(unit).strip()
        if not self[column] and default is not None:
            return default
        if _MAYBE_THOUSANDS.fullmatch(text):
            raise self.fault(column, f"{quoted(text)} could be thousands or a decimal. Write it with digits only.")
        if (number := _number(text)) is None or not number.is_integer() or not low <= number <= high:
            raise self.fault(column, f"{quoted(text)} is not a whole number from {low} to {high}.")
        return int(number)

    def choice(self, column: str, options: Collection[str], typed: str | None = None) -> str:
        """The cell, or the part of it given as `typed`, as one of `options`."""
        typed = self[column] if typed is None else typed
        if typed in options:
            return typed
        if (name := as_id(typed)) not in options:
            raise self.fault(
                column, f"{f'{quoted(typed)} is unknown' if typed else 'it is empty'}. {_hint(typed, options)}"
            )
        return name


def as_id(typed: str) -> str:
    return fold(typed).replace(" ", "_")


def quoted(text: str) -> str:
    return f'"{text[:40]}"' if text else "an empty cell"


def read_table(
    path: Path,
    columns: Sequence[str],
    optional: Collection[str],
    max_rows: int,
    extra: Callable[[str], object] = lambda _: False,
) -> list[Row]:
    """`extra` is true of any further column that will be read."""
    text = unicodedata.normalize("NFC", read_text(path, MAX_BYTES))
    delimiters = _DELIMITERS
    if stated := _SEP_LINE.match(text):
        delimiters, text = stated[1], text[stated.end() :]
    delimiter, header_row = _find_header(path, text, delimiters, columns)
    header: list[str] = []
    rows: list[Row] = []
    for number, cells in _records(path, text, delimiter):
        if number == header_row:
            header = _header(f"{path}, row {number}", cells, columns, optional, extra)
        elif number > header_row and any(cells):
            if any(cells[len(header) :]):
                raise SetupError(
                    f"{path}, row {number}: more cells than the header has columns. "
                    f"Put quotes around any cell that holds {delimiter!r}."
                )
            if len(rows) == max_rows:
                raise SetupError(f"{path} is over the limit of {max_rows} rows: remove some.")
            rows.append(Row(path, number, dict(zip(header, map(_unguarded, cells), strict=False))))
    return rows


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """With a BOM, without which spreadsheets guess the encoding. An apostrophe keeps a cell from being a formula."""
    with path.open("x", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows([f"'{cell}" if _FORMULA.match(cell) else cell for cell in map(str, row)] for row in rows)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _records(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, cells in enumerate(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1):
            yield number, [" ".join(cell.split()) for cell in cells]
    except csv.Error:
        raise SetupError(f"{path}, row {number + 1}: a cell is far too long. Look for an unclosed quote.") from None


def _find_header(path: Path, text: str, delimiters: str, columns: Sequence[str]) -> tuple[str, int]:
    """The delimiter and the early row that give the most column names."""
    best, found = 0, ("", 0)
    for delimiter in delimiters:
        for number, cells in _records(path, text[:20_000], delimiter):
            named = len(set(columns) & set(map(as_id, cells[:MAX_COLUMNS])))
            if named == len(columns):
                return delimiter, number
            if named > best:
                best, found = named, (delimiter, number)
            if number == HEADER_WITHIN:
                break
    if not best:
        raise SetupError(f"{path}: no header in the first {HEADER_WITHIN} rows. It needs: {', '.join(columns)}.")
    return found


def _header(
    place: str, cells: list[str], columns: Sequence[str], optional: Collection[str], extra: Callable[[str], object]
) -> list[str]:
    header = [as_id(cell) for cell in cells[:MAX_COLUMNS]]
    absent = [column for column in columns if column not in header]
    for name in filter(None, header):
        known = name in columns or extra(name)
        if known and header.count(name) > 1:
            raise SetupError(f"{place}: column {name} appears twice. Keep one.")
        # A column of the operator's own is ignored, unless it may be an absent one misspelt.
        if absent and not known and name != "notes":
            raise SetupError(f"{place}: column {quoted(name)} is unknown. {_hint(name, absent)}")
    if missing := [column for column in absent if column not in optional]:
        raise SetupError(f"{place}: add the missing columns: {', '.join(missing)}.")
    return header


def _number(text: str) -> float | None:
    text = unicodedata.normalize("NFKC", text) if "０" <= text[:1] <= "９" else text
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _hint(typed: str, options: Collection[str]) -> str:
    if not options:
        return "The table that should define it has no rows."
    if fold(typed) and (near := Names((option, option) for option in options).search(typed, 3)):
        return f"Did you mean: {', '.join(near)}?"
    return f"Use one of: {', '.join(list(options)[:20])}{', ...' if len(options) > 20 else '.'}"
