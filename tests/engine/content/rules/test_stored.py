import dataclasses
import json
from types import SimpleNamespace

import pytest

from engine.combat.registry import RULESETS
from engine.content.pack.files import bundled_pack
from engine.content.rules.keys import differences
from engine.content.rules.model import Rules
from engine.content.rules.stored import EVERYTHING, REVISION, pack_rules, unpack_rules
from engine.game.admin.layers import Layer
from tests.support import release
from tests.support.rules import changed


def stored(**changes):
    return json.dumps(REVISION.stamp({"changes": {key.replace("__", "."): value for key, value in changes.items()}}))


def test_only_what_was_changed_is_stored():
    rules = changed(Rules(), {"daily_coins": 250}, bundled_pack())
    assert pack_rules(rules)["changes"] == {"rewards.daily_coins": 250}
    assert unpack_rules(json.dumps(pack_rules(rules))).rules == rules


def test_a_choice_is_kept_when_the_default_comes_to_equal_it():
    layer = Layer(
        SimpleNamespace(worked_out={"formats": ()}, rules=Rules(), chosen_rules={"saves.slots"}), bundled_pack()
    )
    assert layer.checked({**layer.overrides, "capture.throws": 3}) == {"saves.slots": 3}


def test_an_old_revision_holds_only_what_differed_from_its_own_defaults():
    ((first,),) = release.query("SELECT rules FROM revisions WHERE number = 1")
    found = unpack_rules(first)
    assert (found.chosen, found.unread) == ({"rewards.daily_coins"}, ())
    assert differences(Rules(), found.rules) == {"rewards.daily_coins": (100, 250)}


def test_a_renamed_parameter_keeps_its_value_and_its_old_name_can_be_typed(monkeypatch):
    monkeypatch.setitem(RULESETS, "tempo", dataclasses.replace(RULESETS["tempo"], renamed={"own_bonus": "stab"}))
    assert unpack_rules(stored(tempo__own_bonus=2)).rules.tempo.stab == 2
    assert changed(Rules(), {"own_bonus": 3}, bundled_pack()).tempo.stab == 3


def test_a_bad_key_costs_only_itself():
    found = unpack_rules(stored(tempo__gone=1, tempo__stab=99, ruleset="chess", saves__slots=5))
    assert found.unread == ("tempo.gone", "tempo.stab", "ruleset")
    assert differences(Rules(), found.rules) == {"saves.slots": (3, 5)}


@pytest.mark.parametrize(
    "text", ["{broken", "[1]", "3", '{"format": 99}', '{"format": 2}', '{"format": 2, "changes": 1}']
)
def test_a_wholly_unreadable_revision_gives_the_defaults(text):
    assert unpack_rules(text) == (Rules(), frozenset(), (EVERYTHING,))
