import json

import pytest

from cli.main import main

HIT = ["calc", "tempo", "--level", "50", "--power", "150", "--attack", "100", "--defense", "100"]  # base 68


@pytest.mark.parametrize(
    ("options", "damage"),
    [
        ("", 21),
        ("--attack 130 --defense 60", 31),
        ("--roll 1", 23),
        ("--roll 0.85", 20),
        ("--stab", 32),
        ("--critical", 32),
        ("--burned", 11),
        ("--effectiveness 4", 86),
        ("--effectiveness 0", 0),
        ("--attack-stage 6", 42),
        ("--attack-stage -6", 11),
        ("--defense-stage 6", 11),
        ("--critical --attack-stage -6 --defense-stage 6", 32),
        ("--level 1 --power 1 --effectiveness 0.25", 1),
    ],
)
def test_damage(capsys, options, damage):
    assert main([*HIT, *options.split(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["damage"] == damage


def test_plain_output_shows_the_working(capsys):
    assert main([*HIT, "--stab"]) == 0
    assert capsys.readouterr().out.startswith("Damage: 32\nbase 68 x STAB 1.5 x type 1")


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *((name, bad) for name in ("level", "power", "defense", "roll") for bad in ("0", "-1", "nan", "inf", "x")),
        ("attack", "1e308"),
        ("power", "9" * 40),
        ("effectiveness", "nan"),
        ("attack-stage", "7"),
    ],
)
def test_bad_input_gets_one_line_naming_the_option(capsys, option, value):
    assert main([*HIT, f"--{option}", value]) != 0
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert f"--{option}" in err


def test_a_missing_option_is_named(capsys):
    assert main(HIT[:-2]) != 0
    assert "--defense" in capsys.readouterr().err
