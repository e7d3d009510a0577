import json

import pytest

from cli.main import main


@pytest.mark.parametrize(("options", "damage"), [("--hp 20", 3), ("--hp 90", 11), ("--hp 90 --armor 3", 10)])
def test_damage_taken(capsys, options, damage):
    assert main(f"calc mercy --attack 5 --lv 1 {options} --json".split()) == 0
    assert json.loads(capsys.readouterr().out)["damage"] == damage


def test_an_lv_past_the_table_is_refused_by_name(capsys):
    assert main(["calc", "mercy", "--attack", "5", "--lv", "21", "--hp", "1"]) != 0
    assert "--lv" in capsys.readouterr().err
