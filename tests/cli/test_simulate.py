import json

import pytest

from cli.main import main
from engine.combat.registry import RULESETS


@pytest.fixture
def simulate(capsys):
    def run(options):
        assert main(["simulate", "--json", *options.split()]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_figures_add_up(simulate, ruleset):
    result = simulate(f"--ruleset {ruleset} --battles 6 --seed 1 --a skilled --b random")
    assert set(result) >= {"battles", "moves", "wins", "draws", "timeouts", "median_seconds"}
    assert sum(result["wins"]) + result["draws"] == result["battles"] == 6
    assert result["moves"] > 0
    assert 0 < result["median_seconds"] <= 300


@pytest.mark.parametrize("change", ["--seed 2", "--mirror", "--a orders", "--b orders", "--lag-a 900", "--lag-b 900"])
def test_the_same_options_repeat_and_each_option_matters(simulate, change):
    options = "--battles 4 --seed 1 --a random --b random"
    assert simulate(options) == simulate(options) != simulate(f"{options} {change}")


def test_skilled_beats_orders(simulate):
    first, second = simulate("--battles 40 --mirror --b skilled --lag-b 500")["wins"]
    assert second > first


def test_plain_output(capsys):
    assert main(["simulate", "--battles", "2"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].split() == ["Battles", "2"]
    assert lines[1].startswith("Wins, a (orders)")


@pytest.mark.parametrize(
    "bad", ["--battles 0", "--battles 100001", "--battles nan", "--seed x", "--ruleset chess", "--a x", "--lag-a -1"]
)
def test_bad_input_gets_one_line_naming_the_option(capsys, bad):
    assert main(["simulate", *bad.split()]) != 0
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert bad.split()[0] in err
