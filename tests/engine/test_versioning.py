import pytest

from engine.combat.mercy import gear
from engine.content.pack import files as pack_files
from engine.content.rules.files import read_rules
from engine.content.rules.model import RULES_FILE
from engine.game.tower.snapshots import Snapshot
from engine.game.tower.state import State
from engine.versioning import UnknownVersion, Versions
from tests.support import release

RUN = {"format": 1, "kind": "tower", "ruleset": "mercy", "period": 1, "floor": 4, "items": ["cheese_bun"]}


def test_steps_run_from_the_stored_version_on():
    form = Versions("thing", (lambda data: {"n": data["n"] + 1}, lambda data: {"n": data["n"] * 10}))
    assert [form.upgrade({"format": version, "n": 1})["n"] for version in (1, 2, 3)] == [20, 10, 1]
    with pytest.raises(UnknownVersion, match="thing format 4"):
        form.upgrade({"format": 4})


def test_a_run_is_upgraded_inside_a_save(monkeypatch):
    monkeypatch.setattr(State.stored_as, "steps", (lambda data: data | {"floor": data["floor"] + 100},))
    save = Snapshot.model_validate({"format": 1, "run": RUN, "lineups": {}, "creatures": {}})
    assert (save.run.floor, save.run.format) == (104, 2)
    assert Snapshot.model_validate(save.model_dump()) == save


def test_files_pass_through_their_steps(monkeypatch):
    def sevens(data):
        return {"entries": [each._replace(value=7) if each.key == "throws" else each for each in data["entries"]]}

    def shouted(data):
        return {
            "rows": [
                type(row)(row.path, row.number, {**row.cells, "name": "LOUD"}, row.findings) for row in data["rows"]
            ]
        }

    monkeypatch.setattr(RULES_FILE, "steps", (sevens,))
    pack = pack_files.bundled_pack()
    assert [read_rules(b"format = %d\nthrows = 2" % n, "r.toml", pack).capture.throws for n in (1, 2)] == [7, 2]
    monkeypatch.setattr(pack_files.PACK, "steps", (shouted,))
    assert pack_files.read_pack(release.FOLDER / "pack").species["lampiz"].name == "LOUD"


def test_a_run_follows_renamed_gear_and_survives_a_lost_piece(monkeypatch):
    monkeypatch.setattr(gear, "RENAMED", {"old_spoon": "wooden_spoon", "old_bun": "cheese_bun"})
    run = State.model_validate(RUN | {"items": ["old_bun"], "wanderer": {"weapon": "old_spoon", "armour": "gone"}})
    assert (run.items, run.wanderer.weapon, run.wanderer.armour) == (["cheese_bun"], "wooden_spoon", "old_shirt")


def test_every_released_piece_of_gear_is_still_known():
    released = """twig wooden_spoon garden_trowel pressed_fern iron_ladle storm_rake old_shirt knit_scarf rain_cape
    mist_veil bark_vest ring_mail gilded_shell cheese_bun corn_cake bean_feast mate_fizz chili_drop clay_tonic"""
    assert {gear.RENAMED.get(each, each) for each in released.split()} <= {*gear.WEAPONS, *gear.ARMOURS, *gear.ITEMS}
