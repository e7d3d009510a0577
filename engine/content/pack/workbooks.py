"""A sheet of an .xlsx workbook, as the text that its cells show."""

import contextlib
import io
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from config.errors import SetupError
from config.text_files import read_within
from engine.content.pack.findings import Findings

MAX_UNPACKED = 32 * 2**20
MAX_ROWS = 2**20


def read_sheet(path: Path, limit: int, columns: int, findings: Findings) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, by number. `limit` is for the file's bytes, and again for its characters."""
    data = read_within(path, limit)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than a part says that it holds.
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise SetupError(f"{path} is over the limit of {MAX_UNPACKED // 2**20} MiB once unpacked: use CSV.")
        with warnings.catch_warnings(action="ignore"):
            return list(_rows(path, data, limit, columns, findings))
    except SetupError:
        raise
    except Exception:  # openpyxl lets out whatever a damaged part makes it raise
        raise SetupError(f"{path} is not a whole .xlsx workbook: save it again, with no password.") from None


def _rows(path: Path, data: bytes, limit: int, columns: int, findings: Findings) -> Iterator[tuple[int, list[str]]]:
    from openpyxl import load_workbook  # slow to import, and most packs have no use for it

    with (
        contextlib.closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as shown,
        contextlib.closing(load_workbook(io.BytesIO(data), read_only=True, keep_links=False)) as typed,
    ):
        sheets: list[Any] = sorted(shown.worksheets, key=lambda each: each.sheet_state != "visible")
        sheet = next((each for each in sheets if each.title.strip().lower() == path.stem.lower()), sheets[0])
        for other in sheets:
            if other is not sheet:
                findings.warnings.append(f'{path}: sheet "{other.title}" is not read, only "{sheet.title}".')
        pair = sheet, typed[sheet.title]
        for each in pair:
            each.reset_dimensions()  # some programs state too small a size, and the rest would be dropped
        characters = 0
        values, sources = sheet.iter_rows(max_col=columns), pair[1].iter_rows(max_col=columns, values_only=True)
        for number, (cells, source) in enumerate(zip(values, sources, strict=True), 1):
            if number > MAX_ROWS:
                raise SetupError(f"{path} is over the limit of {MAX_ROWS:,} rows, with the empty ones: remove some.")
            if source.count(None) == len(source):
                continue
            texts = [
                "" if entry is None else _text(path, cell, findings) for cell, entry in zip(cells, source, strict=True)
            ]
            while texts and not texts[-1]:
                texts.pop()
            # One stored text may fill any number of cells.
            if (characters := characters + len(texts) + sum(map(len, texts))) > limit:
                raise SetupError(f"{path} is over the limit of {limit:,} characters: make it smaller.")
            yield number, texts


def _text(path: Path, cell: Any, findings: Findings) -> str:
    if cell.data_type == "e":
        findings.fault(f"{path}, cell {cell.coordinate}: it shows the error {cell.value}. Correct its formula.")
    elif cell.value is None and cell.data_type == "n":
        findings.fault(f"{path}, cell {cell.coordinate}: its formula has no saved result. Save it from a spreadsheet.")
    elif cell.data_type == "n":
        return f"{cell.value * 100:.15g}%" if "%" in cell.number_format else f"{cell.value:.15g}"
    return "" if cell.value is None else str(cell.value)
