import csv
import io
import zipfile

import pytest
from openpyxl import Workbook

from cli.main import main
from config.errors import SetupError
from engine.content.pack.files import read_pack
from tests.support.small_pack import TABLES, pack_in, save_tables


def typed(cell):
    try:
        return float(cell)
    except ValueError:
        return {"yes": True, "": None}.get(cell, cell)


def as_workbook(folder, table, change=lambda sheet: None):
    book = Workbook()
    for row in [["My table"], [], *csv.reader(io.StringIO(TABLES[table]))]:
        book.active.append([typed(cell) for cell in row])
    change(book.active)
    book.save(path := folder / f"{table}.xlsx")
    (folder / f"{table}.csv").unlink(missing_ok=True)
    return path


def rewrite(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old, new))


def test_workbooks_give_the_same_pack(tmp_path):
    expected = pack_in(tmp_path)
    for table in TABLES:
        as_workbook(tmp_path, table)
    assert read_pack(tmp_path) == expected


def test_percentages_formulas_and_a_wrong_stated_size_read_as_they_show(tmp_path):
    def change(sheet):
        sheet["G4"], sheet["G4"].number_format, sheet["F4"] = 0.57, "0%", "=7*11"
        sheet.parent.create_sheet("Sums", 0)["A1"] = "mine"
        sheet.title = "Moves"

    save_tables(tmp_path)
    rewrite(path := as_workbook(tmp_path, "moves", change), b"7*11</f><v />", b"7*11</f><v>77</v>")
    rewrite(path, b'ref="A1:J4"', b'ref="A1:A1"')
    move = read_pack(tmp_path).moves["nip"]
    assert (move.accuracy, move.power) == (57, 77)


@pytest.mark.parametrize(
    ("cell", "value", "message"),
    [
        ("F4", 999, "row 4, column power"),
        ("I4", "=1+1", "cell I4: .* no saved result"),
        ("B4", "#REF!", "cell B4: .*#REF!"),
    ],
)
def test_a_faulty_cell_is_named(tmp_path, cell, value, message):
    save_tables(tmp_path)
    as_workbook(tmp_path, "moves", lambda sheet: sheet.__setitem__(cell, value))
    with pytest.raises(SetupError, match=f"moves.xlsx, {message}"):
        read_pack(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"<sheetData>", b"<sheetData>" + b" " * 2**25, "32 MiB once unpacked"),
        (b"Nip", b"x" * 2**22, "characters"),
        (b'<row r="4"', b'<row r="4000000000"', "rows"),
        (b"</sheetData>", b"", "not a whole"),
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet', "not a whole"),
    ],
    ids=["bomb", "long text", "far row", "damaged", "entities"],
)
def test_a_huge_or_damaged_workbook_is_refused(tmp_path, old, new, message):
    save_tables(tmp_path)
    rewrite(as_workbook(tmp_path, "moves"), old, new)
    with pytest.raises(SetupError, match=f"moves.xlsx.*{message}"):
        read_pack(tmp_path)


def test_whatever_is_not_read_is_named(tmp_path, capsys):
    as_workbook(tmp_path, "species")
    save_tables(tmp_path)
    as_workbook(tmp_path, "moves", lambda sheet: sheet.parent.create_sheet("More").append(["id"]))
    (tmp_path / "roster.xlsx").touch()
    assert main(["pack", "check", str(tmp_path)]) == 0
    said = capsys.readouterr().err
    assert all(f"{name} is not read" in said for name in ("species.xlsx", "roster.xlsx", '"More"'))


def test_a_table_in_another_format_is_refused(tmp_path):
    save_tables(tmp_path, pack="format,mode\n1,extend")
    (tmp_path / "species.csv").rename(tmp_path / "species.ods")
    with pytest.raises(SetupError, match=r"species.ods.*species.xlsx"):
        read_pack(tmp_path)
