import json

import pytest

from cli.main import main
from engine.content.rules.overrides import BUILT_IN

CUP = {"name": "Little Cup", "overrides": {"battle.level_cap": 10, "entry.evened_rolls": True, "ruleset": "tempo"}}


@pytest.fixture
def check(tmp_path, capsys):
    """Gives what was read from a file with these bytes, or the error."""

    def run(data):
        (tmp_path / "cup.toml").write_bytes(data)
        failed = main(["format", "check", str(tmp_path / "cup.toml"), "--json"])
        out, error = capsys.readouterr()
        return error if failed else json.loads(out)

    return run


@pytest.mark.parametrize("key", BUILT_IN)
def test_an_exported_format_sets_only_what_the_built_in_one_does(check, capsys, key):
    assert main(["format", "export", key]) == 0
    text = capsys.readouterr().out
    assert check(text.encode())["overrides"] == BUILT_IN[key]
    uncommented = text.replace("# draft_seconds = 30", "draft_seconds = 45").encode()
    assert check(uncommented)["overrides"] == {**BUILT_IN[key], "entry.draft_seconds": 45}


@pytest.mark.parametrize(
    "data",
    [
        b'format = 1\nname = "Little Cup"\n[battle]\nlevel_cap = 10\n[entry]\nevened_rolls = true\n',
        "Our cup\r\nNAME = “Little  Cup”\r\nLevel Cap = '10'\r\nevened rolls = sim".encode("utf-16"),
        b"\xef\xbb\xbfentry.evened_rolls = yes\nlevel_cap = 10 # low\nname = Little Cup",
    ],
    ids=["clean", "notepad", "typed"],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(check, data):
    assert check(data) == CUP


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"name = A\nlevel_cap = 0", "cup.toml:2: battle.level_cap"),
        (b"name = " + b"A" * 21, "name: "),
        (b"creatures = draft\nhand_size = 2", "hand of 2"),
    ],
)
def test_a_bad_file_fails_with_its_cause(check, data, words):
    assert words in check(data)
