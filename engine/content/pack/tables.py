"""Tables as spreadsheets save them: CSV, or a workbook."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from config.errors import SetupError
from config.text_files import read_decoded
from engine.content.pack.cells import Row, as_id, hint, quoted
from engine.content.pack.findings import Findings
from engine.content.pack.workbooks import read_sheet

MAX_BYTES = 2 * 1024 * 1024
MAX_COLUMNS = 100
HEADER_WITHIN = 20
LONGEST_COMPOSED = 1500
"""Composing a run of accents takes quadratic time, and no column that is read allows so long a cell."""

_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_FORMULA = re.compile(r"'*[=+\-@]")

Record = tuple[int, list[str]]


def read_table(
    path: Path,
    columns: Sequence[str],
    optional: Collection[str],
    max_rows: int,
    findings: Findings,
    extra: Callable[[str], object] = lambda _: False,
) -> list[Row] | None:
    """None if a fault kept it from being read. `extra` is true of any further column that will be read."""
    with findings.caught():
        records, overflow = _open(path, columns, findings)
        number, cells = next(records)
        header, known = [as_id(_tidy(cell)) for cell in cells[:MAX_COLUMNS]], len(findings.faults)
        for cause in _header_faults(header, columns, optional, extra):
            findings.fault(f"{path}, row {number}: {cause}")
        if len(findings.faults) > known:
            return None
        rows: list[Row] = []
        for number, cells in records:
            if not any(cells := [_tidy(cell) for cell in cells]):
                continue
            rows.append(row := Row(path, number, dict(zip(header, cells, strict=False)), findings))
            if any(cells[len(header) :]):
                findings.fault(f"{path}, row {number}: more cells than the header has columns. {overflow}")
                row.faulty.update(header)  # any of them may have shifted
                findings.doubted.update(header)
            if len(rows) > max_rows:
                limit = "may have only one row" if max_rows == 1 else f"is over the limit of {max_rows:,} rows"
                raise SetupError(f"{path} {limit} under its header: remove the rest.")
        return rows
    return None


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """With a BOM, without which spreadsheets guess the encoding. An apostrophe keeps a cell from being a formula."""
    with path.open("x", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows([f"'{cell}" if _FORMULA.match(cell) else cell for cell in map(str, row)] for row in rows)


def _tidy(cell: str) -> str:
    cell = " ".join(cell.split())
    cell = unicodedata.normalize("NFC", cell) if len(cell) <= LONGEST_COMPOSED else cell
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _open(path: Path, columns: Sequence[str], findings: Findings) -> tuple[Iterator[Record], str]:
    """The records from the header on, and what to do about a row with too many cells."""
    if path.suffix.lower() == ".xlsx":
        sheet = read_sheet(path, MAX_BYTES, MAX_COLUMNS + 1, findings)
        _, start = _find_header(path, [("", sheet)], columns)
        return (record for record in sheet if record[0] >= start), "Empty them, or head their column notes."
    text, encoding = read_decoded(path, MAX_BYTES)
    if not encoding.startswith("utf") and not text.isascii():
        words = dict.fromkeys(word for word in re.findall(r'[^\s,;|"]+', text) if not word.isascii())
        findings.warnings.append(
            f"{path} is not Unicode, so it was read as {encoding.title()}: {', '.join(map(quoted, islice(words, 3)))}. "
            "If that is not what you wrote, save it as CSV UTF-8."
        )
    delimiters = _DELIMITERS
    if stated := _SEP_LINE.match(text):
        delimiters, text = stated[1], text[stated.end() :]
    early = ((each, enumerate(_reader(io.StringIO(text[:20_000]), each), 1)) for each in delimiters)
    delimiter, start = _find_header(path, early, columns)
    records = (record for record in _records(path, text, delimiter) if record[0] >= start)
    return records, f"Put quotes around any cell that holds {delimiter!r}."


def _reader(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _records(path: Path, text: str, delimiter: str) -> Iterator[Record]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text + "\n\n"):
            taken.append(line)
            yield line

    number = 1
    try:
        for cells in _reader(lines(), delimiter):
            # A stray quote is harmless within its line. One that runs on must be properly closed, or it has eaten rows.
            if len(taken) > 1:
                next(_reader((re.sub('" +', '"', line) for line in taken), delimiter, strict=True))
            yield number, cells
            taken.clear()
            number += 1
    except csv.Error:
        cause = "a cell opens a quote and never closes it" if len(taken) > 1 else "a cell is far too long"
        raise SetupError(f"{path}, row {number}: {cause}. Correct it, so that the rows below can be read.") from None


def _find_header(
    path: Path, readings: Iterable[tuple[str, Iterable[Record]]], columns: Sequence[str]
) -> tuple[str, int]:
    """The delimiter and the early row that give the most column names."""
    best, found = 0, ("", 0)
    for delimiter, records in readings:
        for number, cells in records:
            if number > HEADER_WITHIN:
                break
            named = len(set(columns) & {as_id(_tidy(cell)) for cell in cells[:MAX_COLUMNS]})
            if named == len(columns):
                return delimiter, number
            if named > best:
                best, found = named, (delimiter, number)
    if not best:
        raise SetupError(f"{path}: no header in the first {HEADER_WITHIN} rows. It needs: {', '.join(columns)}.")
    return found


def _header_faults(
    header: list[str], columns: Sequence[str], optional: Collection[str], extra: Callable[[str], object]
) -> Iterator[str]:
    absent = [column for column in columns if column not in header]
    names = [name for name in dict.fromkeys(header) if name]
    own = [name for name in names if name not in columns and not extra(name)]
    yield from (
        f"column {name} appears twice. Keep one." for name in names if name not in own and header.count(name) > 1
    )
    # A column of the operator's own is ignored, unless it may be an absent one misspelt.
    unknown = [name for name in own if absent and name != "notes"]
    yield from (f"column {quoted(name)} is unknown. {hint(name, absent)}" for name in unknown)
    if len(missing := [column for column in absent if column not in optional]) > len(unknown):
        yield f"add the missing columns: {', '.join(missing)}."
