import random

import pytest

from engine.analysis import preview
from engine.analysis.preview import Duel
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from tests.support.rules import changed

PACK = bundled_pack()


def rules_with(key, value):
    return changed(Rules(), {key: value}, PACK)


def compared(key, value, count=8):
    return preview.compare(list(preview.play_pairs(PACK, Rules(), rules_with(key, value), count)))


def reasons(concerns):
    return [each.reason for each in concerns]


def fire_duel(score):
    return Duel(30, False, {"fire": score, "ice": 1 - score}, {})


@pytest.mark.parametrize("ruleset", ["tempo", "formation", "mercy"])
def test_equal_rules_play_equal_duels_and_the_defaults_raise_no_concern(ruleset):
    rules = Rules(ruleset=ruleset)
    pairs = list(preview.play_pairs(PACK, rules, rules, 10))
    assert all(before == after for before, after in pairs)
    assert [*preview.concerns_in_play(preview.compare(pairs)), *preview.concerns_on_paper(PACK, rules)] == []


@pytest.mark.parametrize(
    ("key", "value", "played"),
    [
        ("mercy.speed", 1, ("mercy", "mercy")),
        ("battle.level_cap", 9, ("tempo", "tempo")),
        ("ruleset", "formation", ("tempo", "formation")),
    ],
)
def test_the_ruleset_that_changed_is_played(key, value, played):
    assert preview.touches_duels(Rules(), rules_with(key, value))
    assert preview.rulesets_played(Rules(), rules_with(key, value)) == played


@pytest.mark.parametrize("key", ["battle.rated_per_pair", "capture.throws", "saves.slots"])
def test_some_changes_leave_duels_alone(key):
    assert not preview.touches_duels(Rules(), rules_with(key, 1))


@pytest.mark.parametrize(("scale", "reason"), [(0.01, "timeouts"), (10, "short")])
def test_a_broken_pace_is_a_concern(scale, reason):
    comparison = compared("tempo.damage_scale", scale)
    assert reasons(preview.concerns_in_play(comparison)) == [reason]
    assert comparison.before.timeouts == 0


def test_a_ban_changes_only_the_duels_it_was_in():
    banned = PACK.final_forms[0].id
    pairs = list(preview.play_pairs(PACK, Rules(), rules_with("battle.banned_species", banned), 40))
    differing = [pair for pair in pairs if pair[0] != pair[1]]
    assert 0 < len(differing) < 20
    assert not any(banned in after.species for _, after in pairs)


def test_a_real_gain_is_beyond_noise_and_may_dominate():
    comparison = preview.compare([(fire_duel(n % 2), fire_duel(n % 10 > 0)) for n in range(200)])
    assert [(s.name, s.before, s.after, s.beyond_noise) for s in comparison.elements] == [
        ("fire", 0.5, 0.9, True),
        ("ice", 0.5, 0.1, True),
    ]
    assert list(preview.concerns_in_play(comparison)) == [("dominant", 90, "fire")]


def test_luck_is_seldom_called_a_change():
    dice, alarms = random.Random(1), 0
    for _ in range(200):
        pairs = [(fire_duel(dice.randint(0, 1)), fire_duel(dice.randint(0, 1))) for _ in range(60)]
        alarms += any(each.beyond_noise for each in preview.compare(pairs).elements)
    assert alarms <= 200 * preview.FALSE_ALARMS


def test_a_few_duels_judge_nobody():
    assert preview.compare([(fire_duel(0), fire_duel(1))] * 5).elements == []


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("formation.hold_seconds", 0, "hold"),
        ("mercy.exchange_seconds", 4, "exchange"),
        ("battle.banned_species", [each.id for each in PACK.final_forms[2:]], "few_species"),
        ("battle.banned_moves", list(PACK.moves), "few_moves"),
        ("capture.energy_minutes", 1440, "slow_energy"),
        ("capture.max_energy", 1, "little_energy"),
        ("capture.collection_limit", 6, "collection"),
        ("rewards.price_factor", 20, "prices"),
        ("rewards.xp_factor", 0.1, "xp"),
        ("tower.foe_health", 5, "tower"),
        ("tower.floor_seconds", 20, "floor"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_rules_that_stall_play_are_a_concern(key, value, reason):
    assert reasons(preview.concerns_on_paper(PACK, rules_with(key, value))) == [reason]


def test_hopeless_odds_are_a_concern():
    rules = changed(Rules(), {"full_health_odds": 0.01, "worn_out_odds": 0.05}, PACK)
    assert list(preview.concerns_on_paper(PACK, rules)) == [("odds", 14, "")]
