import json

import pytest

from cli.main import main

HIT = "calc formation --attack 100 --defense 100 --attacker water,flying --target nature"


@pytest.mark.parametrize(
    ("options", "multiplier", "damage"),
    [
        ("", 1.5, 75),
        ("--dual-nature", 2, 100),
        ("--attacker fire --triad", 2.8, 140),
        ("--attacker Fire --rainbow", 2, 100),
        ("--attacker fire --target nature,ice", 4, 200),
        ("--attacker normal --target ghost --attack 1", 0.1, 1),
    ],
)
def test_multiplier_and_damage(capsys, options, multiplier, damage):
    assert main(f"{HIT} {options} --json".split()) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["multiplier"], printed["damage"]) == (multiplier, damage)


def test_plain_output_shows_the_working(capsys):
    assert main(HIT.split()) == 0
    assert capsys.readouterr().out == "Damage: 75\nbase 50 x type 1.5\n"


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *(("--attacker", bad) for bad in ("", "lava", "fire,", "fire,fire", "fire,ice,rock")),
        ("--target", "lava"),
        ("--attack", "nan"),
        ("--defense", "0"),
    ],
)
def test_bad_input_gets_one_line_naming_the_option(capsys, option, value):
    assert main([*HIT.split(), option, value]) != 0
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert option in err
