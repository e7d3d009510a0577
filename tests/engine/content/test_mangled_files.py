"""However a good file is mangled, its reader gives a result or a message, never another exception."""

import contextlib
import csv
import io
import random

import pytest
from openpyxl import Workbook
from PIL import Image

from cogs.ui.pictures.portraits import Look, portrait
from config.errors import SetupError
from config.settings import load_settings
from engine.content.pack.art import check_picture
from engine.content.pack.files import bundled_pack, read_pack, write_pack
from engine.content.rules.files import read_rules
from engine.content.rules.keys import RuleError
from tests.support.small_pack import TABLES, save_tables

SEED, ROUNDS = 1, 60
PIECES = [
    *(each.encode() for each in "\"'\\[]{}.,;|=#:@%$ \t\r\n\x0c\x85\u2028“’\u0301\ufeff\u200b²٣９-+_019e"),
    *(b"\0", b"\xff", b"\xe9", b'"""', b"0x", b"nan", b"1e999", b"${", b"a.", b"sep=", b"tico", b"2024-01-01", b"\\u"),
]
RULES = b'Cup\ntower = { growth = 1.25 }\n[battle]\nbanned_moves = [\n"hot_paws", # no\n]\n[tempo]\nstab = 2\n'
ENV = b'export DISCORD_TOKEN="a.b" # x\nWILDRING_SHARD_COUNT=4\nWILDRING_SHARD_IDS=0-1,3\nWILDRING_PACK=${HOME}/a\n'


def mangled(data):
    dice = random.Random(SEED)
    for _ in range(ROUNDS):
        result = data
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(result) + 1)
            piece = dice.choice([*PIECES, b"", result[dice.randrange(at + 1) : at][-80:], dice.randbytes(1)])
            piece *= dice.choice([1, 1, 1, 1, 2, 30, 1500])
            result = result[:at] + piece + result[at + dice.choice([0, 1, len(piece), 9]) :]
        yield result


def test_rules_are_refused_or_valid():
    for data in mangled(RULES):
        try:
            rules = read_rules(data, "rules.toml", bundled_pack())
        except RuleError as error:
            assert str(error).startswith("rules.toml")
            continue
        assert set(rules.battle.banned_moves) <= set(bundled_pack().moves)


@pytest.mark.parametrize("table", TABLES)
def test_a_pack_is_refused_or_read_back_as_it_was_read(tmp_path, table):
    save_tables(folder := tmp_path / "pack")
    for number, data in enumerate(mangled(TABLES[table].encode())):
        (folder / f"{table}.csv").write_bytes(data)
        try:
            pack = read_pack(folder)
        except SetupError as error:
            assert str(folder) in str(error)
            continue
        write_pack(pack, tmp_path / str(number))
        assert read_pack(tmp_path / str(number)) == pack


def test_a_workbook_is_refused_or_gives_the_same_pack(tmp_path):
    save_tables(tmp_path)
    pack, book = read_pack(tmp_path), Workbook()
    for row in csv.reader(io.StringIO(TABLES["moves"])):
        book.active.append(row)
    book.save(path := tmp_path / "moves.xlsx")
    (tmp_path / "moves.csv").unlink()
    for data in mangled(path.read_bytes()):
        path.write_bytes(data)
        with contextlib.suppress(SetupError):
            assert read_pack(tmp_path) == pack


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_a_picture_is_refused_or_can_be_drawn(tmp_path, suffix):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "camera"})
    Image.radial_gradient("L").resize((16, 16)).save(path := tmp_path / f"a.{suffix}", exif=exif)
    for data in mangled(path.read_bytes()):
        path.write_bytes(data)
        try:
            check_picture(path)
        except SetupError:
            continue
        assert portrait.__wrapped__(Look(path, ()), 8).size == (8, 8)


def test_settings_are_refused_without_the_token_or_make_sense(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for data in mangled(ENV):
        (tmp_path / ".env").write_bytes(data)
        try:
            settings = load_settings()
        except SetupError as error:
            assert "a.b" not in str(error)
            continue
        assert settings.shards[-1] < settings.shard_count
