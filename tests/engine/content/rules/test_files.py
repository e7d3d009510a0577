import tomllib

import pytest

from engine.content.pack.files import bundled_pack
from engine.content.rules.files import MAX_BYTES, presets, read_rules
from engine.content.rules.keys import RuleError
from engine.content.rules.model import Rules
from engine.content.rules.writer import write_rules
from tests.support.file_forms import SAVED_AS
from tests.support.rules import changed

PACK = bundled_pack()
CLEAN = "format = 1  # versão\n[tempo]\nteam_size = 2\n[tower]\ngrowth = 1.25\n[battle]\nequal_levels = false\n"
MEANT = changed(Rules(), {"team_size": 2, "tower.growth": 1.25, "equal_levels": False}, PACK)


def read(text):
    return read_rules(text.encode() if isinstance(text, str) else text, "mine.toml", PACK)


@pytest.mark.parametrize("form", SAVED_AS)
def test_it_reads_the_same_however_it_was_saved(form):
    assert read(SAVED_AS[form](CLEAN)) == MEANT


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.upper(),
        "Season: 2\nTeam size experiments\n" + CLEAN,
        CLEAN.replace("1.25", "1,25"),
        CLEAN.replace("1.25", '" 1,25 "').replace("= 2", "= “2”"),
        CLEAN.replace("[tower]", "[ Tower ]").replace("team_size", "Team Size"),
        "team_size = 2\ntower = { growth = 1.25 }\nbattle.equal_levels = False",
    ],
)
def test_it_reads_the_same_however_it_was_typed(text):
    assert read(text) == MEANT


def test_a_bare_key_belongs_to_the_ruleset_of_the_file():
    rules = read("team_size = 2\nruleset = formation")
    assert (rules.formation.team_size, rules.tempo) == (2, Rules().tempo)


def test_what_is_written_is_toml_and_reads_back():
    banned = changed(MEANT, {"banned_moves": list(PACK.moves)[:60]}, PACK)
    for rules in (*presets().values(), banned):
        assert tomllib.loads(write_rules(rules))["ruleset"] == rules.ruleset
        assert read(write_rules(rules)) == rules
    assert all(rules.ruleset == name for name, rules in presets().items())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((f"\nteam_size = {bad}", ":2: tempo.team_size: .* whole") for bad in ("0", "-1", "nan", "1e99", "9" * 99)),
        ("team_sise = 2", "Did you mean: tempo.team_size"),
        ("[tempo]\nteam_size = 2\nTEAM_SIZE = 3", ":3: .* already set on line 2"),
        ("daily_coins = 1.000", "thousands"),
        ("new_key = 1\nformat = 2", "Update Wildring"),
        *(
            (f"{line}\nthrows = 2", "Line 1")
            for line in ("team_size: 2", "team size: 2", "Team Size 2", "tempo team-size：2", "team sise: 2")
        ),
        ('"banned moves": a, b\nthrows = 2', "Line 1"),
        ("throws = 2\nteam_size =", "Line 2"),
        ('banned_moves = ["a",\nthrows = 2', "Line 1"),
        ("a = " + "[" * 5000, "nests"),
        ("a = {" + "b." * 2000 + "c = 1}", "nests"),
        ("#" * (MAX_BYTES + 1), "64 KiB"),
        (b"\x89PNG\r\n\x1a\n\x00", "not a text file"),
        ("", "no `key = value`"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(RuleError, match=f"^mine.toml.*{message}"):
        read(text)
