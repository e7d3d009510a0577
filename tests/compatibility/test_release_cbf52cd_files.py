"""The files that release cbf52cd exported are read whole."""

import csv
import json
import tomllib

from cli.main import main
from engine.content.pack.files import load_pack, write_pack
from engine.game.core.duel_formats import find_format
from tests.support.playing import join
from tests.support.release import RELEASE_CBF52CD, missing

FOLDER, FACTS = RELEASE_CBF52CD.folder, RELEASE_CBF52CD.facts
PRINTED = RELEASE_CBF52CD.read_json("command_line.json")["json"]


def table(path):
    """Rows by their id or, in a learnset, by species and move."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row.get("id") or (row["species"], row["move"]): row for row in csv.DictReader(file)}


async def imported(admin, file):
    """Returns the values that the file sets."""
    data = (FOLDER / file).read_bytes()
    if (answer := await admin.slash("ruleset import", file=(file, data))).controls("confirm:"):
        await admin.press(answer, "confirm:")
    return {key: value for key, value in tomllib.loads(data.decode()).items() if key not in ("format", "name")}


async def test_an_admin_imports_the_rules_and_then_the_formats(world):
    admin = await join(world, "Admin", admin=True)
    written = await imported(admin, "rules.toml")
    assert written["rewards"]["daily_coins"] == 250
    assert missing(written, (await world.game.server(world.guild.id)).rules.model_dump(mode="json")) == []

    for file, name in (("format.toml", "Little Cup"), ("format_lifting_a_ban.toml", "Anything Goes")):
        written = await imported(admin, file)
        async with world.game.player_scope(world.who(admin)) as scope:
            rules = (await find_format(scope, name)).rules.model_dump(mode="json")
        assert missing(written, rules) == []
        assert rules["battle"]["banned_species"] == FACTS["formats"][name]["rules"]["battle"]["banned_species"]
    assert "No format overrides" in (await admin.slash("ruleset add", key="banned_species", value="guarito")).text


def test_the_command_line_accepts_the_rules_and_the_pack(capsys):
    assert main(["ruleset", "check", str(FOLDER / "rules.toml"), "--json"]) == 0
    assert missing(PRINTED["ruleset check rules.toml"], json.loads(capsys.readouterr().out)) == []
    assert main(["pack", "check", str(FOLDER / "exported_pack"), "--json"]) == 0
    counted = {key: PRINTED["pack check"][key] for key in ("species", "moves")}
    assert missing(counted, json.loads(capsys.readouterr().out)) == []


def test_the_pack_keeps_every_cell(tmp_path):
    write_pack(load_pack(FOLDER / "exported_pack"), tmp_path)
    for name in ("species.csv", "moves.csv", "learnsets.csv"):
        assert missing(table(FOLDER / "exported_pack" / name), table(tmp_path / name)) == []
