"""Reads a pack from its folder of tables and pictures, and writes one."""

import functools
import logging
import shutil
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from importlib import resources
from pathlib import Path

from config.errors import SetupError
from engine.content.pack import rows as pack_rows
from engine.content.pack.art import check_pictures, find_art
from engine.content.pack.cells import Row
from engine.content.pack.checks import check_pack
from engine.content.pack.findings import Findings, PackFaults
from engine.content.pack.languages import language_in
from engine.content.pack.line_traits import with_line_traits
from engine.content.pack.model import Pack, Species
from engine.content.pack.rows import LEARNSET_COLUMNS, MOVE_COLUMNS, OPTIONAL, SPECIES_COLUMNS
from engine.content.pack.tables import read_table, write_table
from engine.versioning import Versions

log = logging.getLogger(__name__)

BUNDLED = Path(str(resources.files("config") / "pack"))
PACK = Versions("pack")
"""A step gets one table: its "name" and its "rows"."""
FORMAT = PACK.version
MAX_ROWS = {"species.csv": 2000, "moves.csv": 2000, "learnsets.csv": 50_000}

_ABOUT_COLUMNS = ("format", "mode")
_TABLES = ("pack.csv", *MAX_ROWS)
_SPREADSHEETS = (".xlsx", ".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".tsv")
_NOTHING = Pack({}, {}, {})


@functools.cache
def bundled_pack() -> Pack:
    return read_pack(BUNDLED)


def load_pack(folder: Path | None) -> Pack:
    if not folder:
        return bundled_pack()
    pack = read_pack(folder.expanduser(), findings := Findings())
    for warning in findings.warnings:
        log.warning("%s", warning)
    return pack


def read_pack(folder: Path, findings: Findings | None = None) -> Pack:
    """The whole roster, or a SetupError that names the file, row and column at fault. `findings` gets every fault."""
    findings = findings or Findings()
    parts = _parts_of(folder, findings)
    version, mode = _about(parts.get("pack.csv"), findings)
    base = bundled_pack() if mode == "extend" else _NOTHING

    def table(name: str, columns: Sequence[str], translated: str = "") -> list[Row] | None:
        if name not in parts and base is _NOTHING:
            findings.fault(f"{folder / name} is missing: a pack that replaces the roster needs it.")
            return None
        if name not in parts:
            return []
        extra = functools.partial(language_in, translated)
        rows = read_table(parts[name], columns, OPTIONAL, MAX_ROWS[name], findings, extra)
        return rows and list(PACK.upgrade({"format": version, "name": name, "rows": rows})["rows"])

    move_rows = _by_id(move_table := table("moves.csv", MOVE_COLUMNS, "name"))
    moves = {**base.moves, **{move: pack_rows.read_move(row) for move, row in move_rows.items()}}
    names = {**base.move_names, **{move: pack_rows.read_move_names(row) for move, row in move_rows.items()}}

    species_rows = _by_id(species_table := table("species.csv", SPECIES_COLUMNS, "lore"))
    ids = dict.fromkeys([*base.species, *species_rows])
    species = {**base.species, **{each: pack_rows.read_species(row, ids) for each, row in species_rows.items()}}
    species = with_line_traits(species, species_rows, base.species)
    learned = table("learnsets.csv", LEARNSET_COLUMNS)

    art = {}
    if species_table is not None and "art" in parts and parts["art"].is_dir():
        art = find_art(parts["art"], ids, findings)
    if folder != BUNDLED:  # the tests check those
        check_pictures(art.values(), findings)
    if move_table is None or species_table is None or learned is None:
        raise PackFaults(findings.faults)

    learnsets = _learnsets(learned, base.species, ids, moves)
    species = {name: replace(each, learnset=learnsets[name]) for name, each in species.items()}
    pack = Pack(species, moves, names, {**base.art, **art})
    paths = {name.removesuffix(".csv"): parts.get(name, folder / name) for name in MAX_ROWS}
    check_pack(pack, paths, species_rows, move_rows, findings)
    findings.raise_faults()
    return pack


def write_pack(pack: Pack, folder: Path) -> None:
    """Into a new or empty folder, as a pack that replaces the roster."""
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise SetupError(f"{folder} already holds something: name a new or empty folder.")
        (folder / "art").mkdir(parents=True)
        species = pack.species.values()
        write_table(folder / "pack.csv", _ABOUT_COLUMNS, [(FORMAT, "replace")])
        _write_cells(folder / "species.csv", SPECIES_COLUMNS, [pack_rows.species_cells(each) for each in species])
        _write_cells(folder / "moves.csv", MOVE_COLUMNS, [pack_rows.move_cells(pack, m) for m in pack.moves.values()])
        write_table(folder / "learnsets.csv", LEARNSET_COLUMNS, ((s.id, *each) for s in species for each in s.learnset))
        for name, path in pack.art.items():
            shutil.copyfile(path, folder / "art" / (name + path.suffix.lower()))
    except OSError as error:
        raise SetupError(f"Cannot write to {folder} ({error.strerror}): name another folder.") from None


def _write_cells(path: Path, usual: Sequence[str], rows: Sequence[Mapping[str, object]]) -> None:
    """The columns of further languages follow the usual ones."""
    columns = [*usual, *sorted({column for row in rows for column in row}.difference(usual))]
    write_table(path, columns, ([row.get(column, "") for column in columns] for row in rows))


def _parts_of(folder: Path, findings: Findings) -> dict[str, Path]:
    """A table goes by its CSV name, even if it is a workbook."""
    try:
        paths = [path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "~"))]
    except OSError as error:
        raise SetupError(f"Cannot read the pack {folder} ({error.strerror}): name the folder of its tables.") from None
    parts: dict[str, Path] = {}
    names = ", ".join(name.removesuffix(".csv") for name in _TABLES)
    for path in paths:
        if (name := path.name.lower()) in parts:
            findings.fault(f"{path} and {parts[name].name} differ only in letter case. Keep one.")
        elif name in (*_TABLES, "art"):
            parts[name] = path
        elif name.endswith(".csv"):
            findings.fault(f"{path} would not be read. Move it out, or name it one of: {', '.join(_TABLES)}.")
    for suffix in _SPREADSHEETS:
        for path in (path for path in paths if path.suffix.lower() == suffix):
            if (name := f"{path.stem.lower()}.csv") not in _TABLES:
                findings.warnings.append(f"{path} is not read: each table is a file of its own, named {names}.")
            elif name in parts:
                findings.warnings.append(f"{path} is not read, because {parts[name].name} is there. Keep one.")
            elif suffix == ".xlsx":
                parts[name] = path
            else:
                findings.fault(f"{path} cannot be read: save it as {path.stem}.xlsx or {name}.")
    if not parts:
        findings.raise_faults()
        raise SetupError(f"{folder} holds no pack. Start one with: wildring pack export FOLDER")
    return parts


def _about(path: Path | None, findings: Findings) -> tuple[int, str]:
    """Nothing else can be read without it, so its faults end the reading."""
    if path is None:
        return 1, "extend"
    if rows := read_table(path, _ABOUT_COLUMNS, (), 1, findings):
        version, mode = rows[0].whole("format", 1, 999), rows[0].choice("mode", ("extend", "replace"))
        if version > PACK.version:
            rows[0].fault("format", f"this version reads packs up to format {FORMAT}. Update Wildring.")
        if rows[0].sound(*_ABOUT_COLUMNS):
            return version, mode
    elif rows is not None:
        findings.fault(f"{path} needs one row under its header, such as: {FORMAT},extend")
    raise PackFaults(findings.faults)


def _by_id(rows: list[Row] | None) -> dict[str, Row]:
    """A row whose id is taken is kept under one that nobody can type, so that its other cells are checked too."""
    found: dict[str, Row] = {}
    for row in rows or ():
        if (first := found.setdefault(pack_rows.id_of(row), row)) is not row:
            row.fault("id", f"{row['id']} is already on row {first.number}. Keep one.")
            found[f"row {row.number}"] = row
    return found


def _learnsets(
    rows: list[Row], base: Mapping[str, Species], species: Collection[str], moves: Collection[str]
) -> dict[str, tuple[tuple[int, str], ...]]:
    levels: dict[str, dict[str, int]] = {name: {} for name in species}
    levels |= {name: {move: level for level, move in each.learnset} for name, each in base.items()}
    seen: dict[tuple[str, str], Row] = {}
    for row in rows:
        name, move = row.choice("species", species), row.choice("move", moves)
        level = row.whole("level", 1, 100)
        if not row.sound("species", "move"):
            continue
        if (first := seen.setdefault((name, move), row)) is not row:
            row.fault("move", f"{name} already learns {move} on row {first.number}. Keep one.")
        levels[name][move] = level
    return {
        name: tuple(sorted(((level, move) for move, level in learned.items()), key=lambda entry: entry[0]))
        for name, learned in levels.items()
    }
