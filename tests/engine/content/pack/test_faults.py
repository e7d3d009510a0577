"""What `pack check` says: every fault at once, and whatever was guessed or passed over."""

import json
from pathlib import Path

import pytest
from PIL import Image

from cli.main import main
from cogs.ui.pictures.portraits import look_of, portrait
from config.errors import SetupError
from engine.combat.elements import Element
from engine.content.pack.files import load_pack, read_pack
from tests.support.small_pack import TABLES, pack_in, save_tables


def check(folder, capsys):
    code = main(["pack", "check", str(folder)])
    out, err = capsys.readouterr()
    return code, out, err.replace(f"{folder}/", "").splitlines()


def test_every_fault_is_listed_in_one_run_and_none_is_invented(tmp_path, capsys):
    save_tables(
        tmp_path,
        moves=TABLES["moves"].replace("physical,40,100,1.4,0", "fisical,40,0,soon,1"),
        species=TABLES["species"].replace("fire,,tank", "fier,,tonk").replace("61", "0").replace("Tora", "Ticao"),
        learnsets=TABLES["learnsets"] + "tico,5,nap\ntico,6,nop\ntora,0,nip,spare\n",
    )
    (tmp_path / "art").mkdir()
    for name in ("tico.png", "tikco.png"):
        (tmp_path / "art" / name).write_text("no")
    code, out, (*faults, total) = check(tmp_path, capsys)
    assert (code, out, total) == (1, "", "The pack has 12 faults.")
    assert {line.partition(":")[0].partition(" is not")[0] for line in faults} == {
        *(f"moves.csv, row 2, column {column}" for column in ("category", "accuracy", "cooldown")),
        *(f"species.csv, row 2, column {column}" for column in ("element", "role")),
        *(f"species.csv, row 3, column {column}" for column in ("hp", "name")),
        *(f"learnsets.csv, row {row}, column move" for row in (4, 5)),
        "learnsets.csv, row 6",
        "art/tico.png",
        "art/tikco.png",
    }
    with pytest.raises(SetupError, match="11 more faults: `wildring pack check` lists them"):
        read_pack(tmp_path)


def test_an_unreadable_table_hides_no_fault_of_another(tmp_path, capsys):
    moves = TABLES["moves"].replace("power", "pwoer").replace("accuracy", "acuracy")
    save_tables(tmp_path, moves=moves, species=TABLES["species"].replace("61", "0"))
    _, _, (power, accuracy, hp, _) = check(tmp_path, capsys)
    assert "mean: power" in power and "mean: accuracy" in accuracy and "column hp" in hp


def test_the_list_of_faults_is_bounded(tmp_path, capsys):
    save_tables(tmp_path, learnsets=TABLES["learnsets"] + "tico,1,nap\n" * 5000)
    _, _, lines = check(tmp_path, capsys)
    assert len(lines) == 1001 and "stopped" in lines[-1]


@pytest.mark.parametrize("below", ["Grande.", '"Grande, sim."'])
def test_an_unclosed_quote_drops_no_rows(tmp_path, below):
    species = TABLES["species"].replace("Miúdo.", '"Miúdo.').replace("Grande.", below)
    with pytest.raises(SetupError, match=r"species.csv, row 2: .*quote"):
        pack_in(tmp_path, species=species)


def test_a_closed_quote_may_hold_lines_and_be_padded(tmp_path):
    species = TABLES["species"].replace('"Small, warm."', ' "Small,\n""warm""." ')
    assert pack_in(tmp_path, species=species).species["tico"].lore["en"] == 'Small, "warm".'


def test_a_table_that_is_not_unicode_is_shown_as_it_was_read(tmp_path, capsys, caplog):
    save_tables(tmp_path)
    assert check(tmp_path, capsys)[2] == []
    (tmp_path / "species.csv").write_bytes(TABLES["species"].replace("Tição", "Кошка").encode("cp1251", "replace"))
    code, _, (warning,) = check(tmp_path, capsys)
    assert code == 0 and all(part in warning for part in ("species.csv", "Windows-1252", "Êîøêà", "UTF-8"))
    main(["pack", "check", str(tmp_path), "--json"])
    assert "Êîøêà" in json.loads(capsys.readouterr().out)["warnings"][0]
    load_pack(tmp_path)
    assert "Êîøêà" in caplog.text


@pytest.mark.parametrize(
    ("one", "other"), [("カキ", "カギ"), ("ハン", "パン"), ("कल", "कुल"), ("ปู", "ป"), ("Мои", "Мой")]
)
def test_a_mark_that_makes_another_letter_makes_another_name(tmp_path, one, other):
    names = pack_in(tmp_path, species=TABLES["species"].replace("Tição", one).replace("Tora", other)).species_by_name
    assert (names.find(one), names.find(other)) == (["tico"], ["tora"])
    assert (names.search(one)[0], names.search(other)[0]) == ("tico", "tora")


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_half_a_picture_is_refused(tmp_path, suffix):
    (tmp_path / "art").mkdir()
    Image.radial_gradient("L").save(path := tmp_path / f"art/tico.{suffix}")
    assert pack_in(tmp_path).art
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(SetupError, match="not a whole"):
        read_pack(tmp_path)


def test_a_photo_is_drawn_the_way_up_that_its_camera_noted(tmp_path):
    (tmp_path / "art").mkdir()
    photo, exif = Image.new("RGB", (64, 64), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 32, 64))
    exif[0x0112] = 6  # its left side is the top
    photo.save(tmp_path / "art/tico.jpg", exif=exif)
    drawn = portrait(look_of(pack_in(tmp_path), "tico"), 64)
    assert drawn.getpixel((56, 8))[0] > 200 > drawn.getpixel((8, 56))[0]


def test_the_docs_list_every_element():
    page = (Path(__file__).parents[4] / "docs/hosting/packs.md").read_text("utf-8")
    assert ", ".join(f"`{each}`" for each in Element) in page
