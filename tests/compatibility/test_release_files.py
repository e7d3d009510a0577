"""The release's rules file and packs are read whole."""

import csv
import json
import tomllib

import pytest

from cli.main import main
from engine.content.pack.files import load_pack, write_pack
from tests.support.release import FACTS, FOLDER, missing, read_json


@pytest.fixture
def wildring(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        assert main([*map(str, arguments)]) == 0, capsys.readouterr().err
        return capsys.readouterr().out

    return run


def table(path):
    """Rows by their id or, in a learnset, by species and move."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row.get("id") or (row["species"], row["move"]): row for row in csv.DictReader(file)}


def test_the_rules_file_reads_as_it_did(wildring):
    read = json.loads(wildring("ruleset", "check", FOLDER / "rules.toml", "--json"))
    assert missing(read_json("command_line.json")["json"]["ruleset check rules.toml"], read) == []


async def test_an_admin_imports_the_rules_file(world):
    admin, data = await world.member("Admin", admin=True), (FOLDER / "rules.toml").read_bytes()
    await admin.slash("ruleset import", file=("rules.toml", data))
    rules = (await world.game.server(world.guild.id)).rules.model_dump(mode="json")
    written = {name: FACTS["rules"][name] for name in tomllib.loads(data.decode()) if name != "format"}
    assert written["rewards"]["daily_coins"] == 250
    assert missing(written, rules) == []


@pytest.mark.parametrize("pack", ["pack", "exported_pack"])
def test_a_pack_keeps_every_cell(pack, tmp_path):
    write_pack(load_pack(FOLDER / pack), tmp_path)
    for name in ("species.csv", "moves.csv", "learnsets.csv"):
        assert missing(table(FOLDER / pack / name), table(tmp_path / name)) == []


def test_a_pack_keeps_its_picture(wildring):
    bundled, extended = (json.loads(wildring("pack", "check", *pack, "--json")) for pack in ([], [FOLDER / "pack"]))
    assert missing({key: bundled[key] + 1 for key in ("species", "moves", "pictures")}, extended) == []
