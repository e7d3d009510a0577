"""Play may change only with a ruleset's version, and an old battle's formulas never do."""

import base64
import dataclasses
import json

import pytest

from engine.combat import records
from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS, explain
from engine.combat.tempo import formula, ring
from scripts.golden_battles import FOLDER, explanations_digest

EVERY_VERSION = [(name, version) for name, each in RULESETS.items() for version in range(1, each.version + 1)]


def golden(ruleset, version):
    for battle in json.loads((FOLDER / f"{ruleset}-{version}.json").read_text()):
        setup = records.unpack_setup(base64.b64decode(battle["setup"]))
        yield setup, *records.unpack_history(base64.b64decode(battle["history"])), battle


def changed_battles(ruleset):
    changed = 0
    for setup, commands, events, stored in golden(ruleset, RULESETS[ruleset].version):
        battle = Battle.replay(setup, commands, setup.time_cap_ms)
        changed += (list(battle.events), list(battle.outcome)) != (events, stored["outcome"])
    return changed


@pytest.mark.parametrize("ruleset", RULESETS)
def test_play_is_that_of_its_version(ruleset):
    assert not changed_battles(ruleset), "raise the ruleset's version, then run python -m scripts.golden_battles"


def test_a_tenth_of_a_second_is_noticed(monkeypatch):
    monkeypatch.setattr(ring, "ENTRY_MS", ring.ENTRY_MS + 100)
    assert changed_battles("tempo")


@pytest.mark.parametrize(("ruleset", "version"), EVERY_VERSION)
def test_every_version_explains_its_hits_as_it_did(ruleset, version):
    for setup, _, events, stored in golden(ruleset, version):
        assert explanations_digest(setup, events) == stored["explanations"]


def test_a_new_formula_and_new_parameters_leave_an_old_hit_as_it_was(monkeypatch):
    def explained():
        setup, _, events, _ = next(golden("tempo", 1))
        return [explain(setup, event, events[:index]) for index, event in enumerate(events) if event.terms]

    before, tempo = explained(), RULESETS["tempo"]
    later = dataclasses.replace(tempo, version=tempo.version + 1, parameters=RULESETS["mercy"].parameters)
    monkeypatch.setitem(RULESETS, "tempo", later)
    monkeypatch.setattr(formula, "base_damage", lambda *_: 999)
    assert before and explained() == before
