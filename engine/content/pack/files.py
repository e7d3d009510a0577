"""Reads a pack from its folder of CSV tables and pictures, and writes one."""

import functools
import shutil
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from importlib import resources
from pathlib import Path

from config.errors import SetupError
from engine.content.pack import rows as pack_rows
from engine.content.pack.art import check_picture, find_art
from engine.content.pack.checks import check_pack
from engine.content.pack.languages import language_in
from engine.content.pack.model import Pack, Species
from engine.content.pack.rows import LEARNSET_COLUMNS, MOVE_COLUMNS, OPTIONAL, SPECIES_COLUMNS
from engine.content.pack.tables import Row, read_table, write_table
from engine.formats import Format

BUNDLED = Path(str(resources.files("config") / "pack"))
PACK = Format("pack")
"""A step gets one table: its "name" and its "rows"."""
FORMAT = PACK.version
MAX_ROWS = {"species.csv": 2000, "moves.csv": 2000, "learnsets.csv": 50_000}

_ABOUT_COLUMNS = ("format", "mode")
_PARTS = ("pack.csv", *MAX_ROWS, "art")
_NOTHING = Pack({}, {}, {})


@functools.cache
def bundled_pack() -> Pack:
    return read_pack(BUNDLED)


def load_pack(folder: Path | None) -> Pack:
    return read_pack(folder.expanduser()) if folder else bundled_pack()


def read_pack(folder: Path) -> Pack:
    """The whole roster, or a SetupError that names the file, row and column at fault."""
    parts = _parts_of(folder)
    version, mode = _about(parts.get("pack.csv"))
    base = bundled_pack() if mode == "extend" else _NOTHING

    def table(name: str, columns: Sequence[str], translated: str = "") -> list[Row]:
        if name not in parts and base is _NOTHING:
            raise SetupError(f"{folder / name} is missing: a pack that replaces the roster needs it.")
        if name not in parts:
            return []
        rows = read_table(parts[name], columns, OPTIONAL, MAX_ROWS[name], lambda each: language_in(translated, each))
        return list(PACK.upgrade({"format": version, "name": name, "rows": rows})["rows"])

    move_rows = _by_id(table("moves.csv", MOVE_COLUMNS, "name"))
    moves = {**base.moves, **{move: pack_rows.read_move(row) for move, row in move_rows.items()}}
    names = {**base.move_names, **{move: pack_rows.read_move_names(row) for move, row in move_rows.items()}}

    species_rows = _by_id(table("species.csv", SPECIES_COLUMNS, "lore"))
    ids = dict.fromkeys([*base.species, *species_rows])
    species = {**base.species, **{each: pack_rows.read_species(row, ids) for each, row in species_rows.items()}}
    learnsets = _learnsets(table("learnsets.csv", LEARNSET_COLUMNS), base.species, ids, moves)
    species = {name: replace(each, learnset=learnsets[name]) for name, each in species.items()}

    art = find_art(parts["art"], ids) if "art" in parts and parts["art"].is_dir() else {}
    if folder != BUNDLED:  # the tests check those
        for path in art.values():
            check_picture(path)
    pack = Pack(species, moves, names, {**base.art, **art})
    check_pack(pack, folder, species_rows, move_rows)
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


def _parts_of(folder: Path) -> dict[str, Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise SetupError(f"Cannot read the pack {folder} ({error.strerror}): name the folder of its tables.") from None
    parts: dict[str, Path] = {}
    for path in paths:
        name = path.name.lower()
        if name in parts:
            raise SetupError(f"{path} and {parts[name].name} differ only in letter case. Keep one.")
        if name in _PARTS:
            parts[name] = path
        elif name.endswith(".csv") and not name.startswith((".", "~")):
            raise SetupError(f"{path} would not be read. Move it out, or name it one of: {', '.join(_PARTS[:-1])}.")
    if not parts:
        raise SetupError(f"{folder} holds no pack. Start one with: wildring pack export FOLDER")
    return parts


def _about(path: Path | None) -> tuple[int, str]:
    if path is None:
        return 1, "extend"
    rows = read_table(path, _ABOUT_COLUMNS, (), 1)
    if not rows:
        raise SetupError(f"{path} needs one row under its header, such as: {FORMAT},extend")
    if (version := rows[0].whole("format", 1, 999)) > PACK.version:
        raise rows[0].fault("format", f"this version reads packs up to format {FORMAT}. Update Wildring.")
    return version, rows[0].choice("mode", ("extend", "replace"))


def _by_id(rows: list[Row]) -> dict[str, Row]:
    found: dict[str, Row] = {}
    for row in rows:
        if (first := found.setdefault(pack_rows.id_of(row), row)) is not row:
            raise row.fault("id", f"{row['id']} is already on row {first.number}. Keep one.")
    return found


def _learnsets(
    rows: list[Row], base: Mapping[str, Species], species: Collection[str], moves: Collection[str]
) -> dict[str, tuple[tuple[int, str], ...]]:
    levels: dict[str, dict[str, int]] = {name: {} for name in species}
    levels |= {name: {move: level for level, move in each.learnset} for name, each in base.items()}
    seen: dict[tuple[str, str], Row] = {}
    for row in rows:
        name, move = row.choice("species", species), row.choice("move", moves)
        if (first := seen.setdefault((name, move), row)) is not row:
            raise row.fault("move", f"{name} already learns {move} on row {first.number}. Keep one.")
        levels[name][move] = row.whole("level", 1, 100)
    return {
        name: tuple(sorted(((level, move) for move, level in learned.items()), key=lambda entry: entry[0]))
        for name, learned in levels.items()
    }
