import csv
import io
from dataclasses import replace

import pytest
from PIL import Image

from config.errors import SetupError
from engine.content.pack.art import check_picture
from engine.content.pack.files import bundled_pack, read_pack, write_pack
from engine.game import startup
from tests.support.file_forms import SAVED_AS
from tests.support.playing import enrol
from tests.support.small_pack import TABLES, pack_in


def resaved(change=list, delimiter=",", above=""):
    def save(text):
        out = io.StringIO()
        csv.writer(out, delimiter=delimiter).writerows(map(change, csv.reader(io.StringIO(text))))
        return (above + out.getvalue()).encode()

    return save


FORMS = SAVED_AS | {
    "semicolons and decimal commas": resaved(lambda row: [cell.replace("1.4", "1,4") for cell in row], ";"),
    "full-width digits": lambda text: text.replace("1.4", "１．４").encode(),
    "tabs": resaved(delimiter="\t"),
    "sep line": resaved(delimiter=";", above="sep=;\n"),
    "padded title": resaved(above="My species,,\n,,\n"),
    "padded cells": resaved(lambda row: [f" {cell} " for cell in row]),
    "column order": resaved(lambda row: row[::-1]),
    "empty columns": resaved(lambda row: ["", *row, ""]),
    "letter case": resaved(lambda row: [cell.upper() if cell.islower() else cell for cell in row]),
}


@pytest.mark.parametrize("form", FORMS)
def test_it_reads_the_same_however_it_was_saved(tmp_path, form):
    pack = pack_in(tmp_path, FORMS[form])
    assert (pack.species["tico"].name, pack.moves["nip"].cooldown_ms) == ("Tição", 1400)
    assert pack == pack_in(tmp_path)


@pytest.mark.parametrize(
    ("table", "old", "new", "message"),
    [
        *(("species", ",41,", f",{bad},", "row 2, column hp") for bad in ("0", "-4", "NaN", "1e99", "4.5", "")),
        ("species", ",41,", ",1.000,", "thousands"),
        ("species", "fire,,", "fier,,", "column element: .* Did you mean: fire"),
        ("species", "rain", "rian", "Did you mean: rain"),
        ("species", "feed", "fead", "Did you mean: feed"),
        ("species", "starter", "startr", "Did you mean: starter"),
        ("species", "tora,Tora", "TICO,Tora", "row 3, column id: .* row 2"),
        ("species", "tora,Tora", "a:b,Tora", "row 3, column id"),
        ("species", "Tora", "Ticao", "both called"),
        ("species", "Tora", "T" * 25, "limit of 24"),
        ("species", "66,,,", "66,tico,30,", "circle"),
        ("species", "66,,,", "66,tora,30,", "both evolve"),
        ("species", ",,wall", ",yes,wall", "evolved form"),
        ("species", "yes", "no", "0 starters"),
        ("moves", "1.4", "1,4", "row 2: more cells"),
        ("moves", "burn", "bunr", "Did you mean: burn"),
        ("moves", "=-1", "=-7", "from -6 to 6"),
        ("moves", "physical", "status", "column power"),
        ("learnsets", "tora,1", "tora,2", "tora has no damaging move at level 1"),
        ("learnsets", "tora,1,nip", "tora,1,nips", "row 3, column move: .* Did you mean: nip"),
        ("learnsets", "tora", "tico", "already learns"),
        ("learnsets", "tora,1,nip", "tora,1,", "column move: it is empty"),
        ("pack", "1,", "2,", "Update Wildring"),
        ("pack", "replace\n", "replace\n1,extend", "only one row"),
        pytest.param("moves", "Nip", "x" * 2**21, "limit of 2048 KiB", id="huge"),
    ],
)
def test_a_fault_is_named(tmp_path, table, old, new, message):
    with pytest.raises(SetupError, match=f"{table}.csv.*{message}"):
        pack_in(tmp_path, **{table: TABLES[table].replace(old, new, 1)})


def test_a_name_may_hold_a_joined_emoji(tmp_path):
    name = "Tora 🐻\u200d❄"
    assert pack_in(tmp_path, species=TABLES["species"].replace("Tora", name)).species["tora"].name == name


def test_extending_adds_and_overrides_by_id(tmp_path):
    moves = TABLES["moves"] + "hot_paws,Warm Paws,,fire,physical,77,100,2\n"
    pack = pack_in(tmp_path, pack="format,mode\n1,extend", moves=moves, learnsets=TABLES["learnsets"] + "guarito,2,nip")
    assert set(pack.species) == {*bundled_pack().species, "tico", "tora"}
    assert pack.moves["hot_paws"].power == 77
    assert set(pack.species["guarito"].learnset) == {*bundled_pack().species["guarito"].learnset, (2, "nip")}


def test_an_export_reads_back_and_is_never_overwritten(tmp_path):
    write_pack(bundled_pack(), tmp_path)
    copy = read_pack(tmp_path)
    assert replace(copy, art=bundled_pack().art) == bundled_pack()
    assert set(copy.art) == set(bundled_pack().art)
    with pytest.raises(SetupError, match="already holds"):
        write_pack(copy, tmp_path)


@pytest.mark.parametrize("lore", ["=1+1", "+1", "-1", "@A1", "''=1"])
def test_an_exported_cell_is_no_formula(tmp_path, lore):
    pack = pack_in(tmp_path / "a", species=TABLES["species"].replace("Big.", lore))
    write_pack(pack, tmp_path / "b")
    assert f",'{pack.species['tora'].lore['en']}," in (tmp_path / "b/species.csv").read_text("utf-8")
    assert read_pack(tmp_path / "b") == pack


def test_pictures_are_found_and_checked(tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("1", (8, 8)).save(picture := tmp_path / "art/Tico.PNG")
    assert pack_in(tmp_path).art == {"tico": picture}
    Image.new("1", (2049, 1)).save(picture)
    with pytest.raises(SetupError, match="2048 pixels"):
        read_pack(tmp_path)
    picture.rename(tmp_path / "art/tikco.png")
    with pytest.raises(SetupError, match="Did you mean: tico"):
        read_pack(tmp_path)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [("a.png", "no", "whole PNG"), ("a.svg", "<svg>", "whole SVG"), ("a.svg", '<svg><a href="b.png"/></svg>', "links")],
)
def test_a_broken_picture_is_refused(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(SetupError, match=message):
        check_picture(tmp_path / name)


async def test_a_pack_that_drops_an_owned_species_is_refused_at_start(tmp_path, game, settings):
    pack_in(tmp_path / "pack")
    other = startup.build_game(settings.model_copy(update={"pack": tmp_path / "pack"}))
    try:
        await startup.prepare(other)
        await enrol(game, 1)
        with pytest.raises(SetupError, match=f"players own: {game.pack.starters[0].id}"):
            await startup.prepare(other)
    finally:
        await other.database.close()
