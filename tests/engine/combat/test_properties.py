"""What must hold under every ruleset, whatever is pressed."""

import pytest

from engine.analysis.simulate import random_setups
from engine.combat.dice import between, dice_from, pick
from engine.combat.kernel import Battle
from engine.combat.records import pack_history, pack_setup, unpack_history, unpack_setup
from engine.combat.registry import RULESETS
from engine.combat.simulation import Pilot, play
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules

pytestmark = [pytest.mark.parametrize("seed", range(12)), pytest.mark.parametrize("ruleset", RULESETS)]


@pytest.fixture
def setup(ruleset, seed):
    return next(random_setups(bundled_pack(), Rules(), ruleset, 1, seed))


def mashed(setup, watch=lambda battle: None):
    """A battle advanced in short, uneven steps, with presses that may share a millisecond or mean nothing."""
    battle, dice = Battle(setup), dice_from(setup.seed, "mash")
    while not battle.outcome:
        assert battle.now < setup.time_cap_ms
        battle.advance(battle.now + pick(dice, (0, 1, 500, between(dice, 2, 900))))
        if dice() < 0.3:
            seat = between(dice, 0, 1)
            battle.submit(seat, pick(dice, [*battle.actions(seat), "nonsense"]))
        watch(battle)
    return battle


def story(battle):
    return battle.outcome, list(battle.events), battle.commands, battle.vitals(0), battle.vitals(1), battle.moves


def test_hp_stays_in_bounds_and_the_battle_ends(setup):
    def in_bounds(battle):
        assert all(0 <= each.hp <= each.max_hp for seat in (0, 1) for each in battle.vitals(seat))

    battle = mashed(setup, in_bounds)
    times = [event.at for event in battle.events]
    assert times == sorted(times)
    assert times[-1] <= battle.outcome.at <= setup.time_cap_ms


def test_one_long_advance_equals_many_short_ones(setup):
    long, short = Battle(setup), Battle(setup)
    long.finish()
    while not short.outcome:
        short.advance(short.now + 137)
    assert story(short) == story(long)


def test_a_replay_from_the_stored_record_equals_the_live_battle(setup):
    live = mashed(setup, lambda battle: [battle.view(viewer) for viewer in (0, 1, None)])
    commands, events = unpack_history(pack_history(live.commands, live.events))
    assert commands
    assert events == list(live.events)
    assert story(Battle.replay(unpack_setup(pack_setup(setup)), commands, live.now)) == story(live)


def test_a_battle_resumed_halfway_ends_the_same(setup):
    live = play(setup, (Pilot("skilled", 500), Pilot("random", 50)), keep=None)
    half = live.now // 2
    resumed = Battle.replay(setup, [each for each in live.commands if each.at <= half], half)
    for at, seat, action in list(live.commands)[len(resumed.commands) :]:
        resumed.advance(at)
        assert resumed.submit(seat, action)
    resumed.finish()
    assert story(resumed) == story(live)
