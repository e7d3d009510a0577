import pytest
from pydantic import ValidationError

from engine.content.rules.model import Rules


def test_the_defaults_of_a_duel():
    rules = Rules()
    assert (rules.ruleset, rules.team_size("tempo"), rules.battle.time_cap_seconds) == ("tempo", 3, 300)
    assert [rules.duel_level(level) for level in (5, 80)] == [50, 50]


def test_without_equal_levels_the_cap_only_lowers():
    rules = Rules.model_validate({"battle": {"equal_levels": False}})
    assert [rules.duel_level(level) for level in (5, 80)] == [5, 50]


@pytest.mark.parametrize(("key", "value"), [*(("stab", bad) for bad in (0, -1, "nan", 1e99)), ("unknown", 1)])
def test_a_bad_value_names_its_field(key, value):
    with pytest.raises(ValidationError, match=key):
        Rules.model_validate({"tempo": {key: value}})
