"""Readers take time in step with a file's size. Each input here would take minutes if one were quadratic."""

import pytest

from config import env_file
from config.errors import SetupError
from config.text_files import decode
from engine.content.pack.files import bundled_pack, read_pack
from engine.content.rules import loose_toml
from engine.content.rules.files import read_rules
from engine.content.rules.keys import RuleError


def test_escaped_quotes_in_a_list():
    text = "banned_moves = [\n" + ('"\\' * 3900 + "\n") * 300 + "]"
    assert [entry.key for entry in loose_toml.entries(text)] == ["banned_moves"]


def test_dotted_keys_in_a_table_in_a_list():
    with pytest.raises(RuleError, match="nests"):
        list(loose_toml.entries("a = [{\n" + ("b." * 3900 + "\n") * 60 + "c = 1}]"))


def test_a_long_table_name_is_not_copied_to_every_key():
    with pytest.raises(RuleError, match="no parameter"):
        list(loose_toml.entries("[" + "a" * 7000 + "]\n" + "b=1\n" * 100))


@pytest.mark.parametrize(
    "text",
    [
        "]" * 3000 + " = " + "[" * 3000,
        "a' = " + "[" * 3000 + "'",
        "banned_moves = [0x" + "f" * 7000 + "]",
        "tower = {growth = 0x" + "f" * 7000 + "}",
    ],
    ids=lambda text: text[:12],
)
def test_a_run_that_the_toml_parser_chokes_on_is_refused(text):
    with pytest.raises(RuleError):
        read_rules(text.encode(), "rules.toml", bundled_pack())


def test_carriage_returns():
    assert decode(b"a\r\r\nb" + b"\r" * 1_000_000 + b"c") == "a\nb" + "\n" * 1_000_000 + "c"


def test_combining_marks_in_a_table(tmp_path):
    marks = "\u0301" * 30_000 + "\u0316" * 30_000
    rows = "".join(f"guarito,{level},hot_paws,a{marks}\n" for level in range(1, 17))
    (tmp_path / "learnsets.csv").write_text("species,level,move,notes\n" + rows, "utf-8")
    with pytest.raises(SetupError, match="already learns"):
        read_pack(tmp_path)


def test_spaces_in_a_setting(tmp_path):
    (tmp_path / ".env").write_text("KEY=a" + " " * 900_000 + "b")
    with pytest.raises(SetupError, match="over the limit of 16 KiB"):
        env_file.read_env(tmp_path / ".env", ["KEY"])
