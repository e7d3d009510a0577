import pytest

from engine.analysis.simulate import random_setups
from engine.combat.dice import dice_from
from engine.combat.kernel import Battle
from engine.combat.simulation import Pilot, play, presses
from engine.combat.tempo import TEMPO
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from tests.engine.combat.builders import fight, fighter, idler, move, scripted

SLAM = move(windup=4000, cooldown=10_000)


def choice(battle, *rolls):
    with scripted(*rolls) as dice:
        return list(presses(battle, 0, "skilled", dice))


def mirrors(count):
    return list(random_setups(bundled_pack(), Rules(), "tempo", count, 7, mirror=True))


def test_it_leaves_a_strangers_windup_to_chance_once():
    first, later = (fight(fighter(), fighter(SLAM), at) for at in (3000, 5000))
    assert (choice(first, 0.1), choice(first, 0.9), choice(later)) == (["g"], [], [])


def test_it_guards_against_a_foe_who_never_feints_unless_the_blow_pierces():
    assert choice(fight(idler(), fighter(SLAM), 43_000)) == ["g"]
    assert choice(fight(idler(), fighter(move(windup=4000, cooldown=10_000, pierce=True)), 43_000)) == []


def test_it_does_not_guard_against_a_foe_who_feints():
    assert choice(fight(fighter(), fighter(SLAM), 7000, presses=[(3000, 1, "f")])) == []


def test_it_feints_only_against_a_foe_who_guards():
    guards = [(3000, 1, "g"), (13_000, 1, "g")]
    assert choice(fight(fighter(SLAM), idler(), 23_000, presses=guards)) == ["f"]
    assert choice(fight(fighter(SLAM), idler(), 23_000)) == []


@pytest.mark.parametrize(("guarded", "pressed"), [((0, 2), ["f"]), ((1, 3), [])])
def test_it_feints_when_a_guard_is_due_by_the_foes_rhythm(guarded, pressed):
    guards = [(3000 + 10_000 * each, 1, "g") for each in guarded]
    assert choice(fight(fighter(SLAM), idler(), 43_000, presses=guards)) == pressed


def test_it_switches_to_a_better_match_up_and_stays_there():
    fire, water = (fighter(move(element=element), elements=element) for element in ("fire", "water"))
    assert choice(fight([fire, water], fire)) == ["s1"]
    assert choice(fight([water, fire], fire)) == []


@pytest.mark.parametrize("policy", [TEMPO.skilled, *TEMPO.one_liners.values()])
def test_a_policy_reads_nothing_of_the_foe_that_the_panel_leaves_out(policy):
    pressed = 0
    for setup in mirrors(3):
        played = play(setup, (Pilot("random", 300), Pilot("random", 700)))
        for at in range(1000, played.now, 3000):
            view = Battle.replay(setup, [each for each in played.commands if each.at <= at], at, keep=0).view(0)
            own, foe = view.corners
            hidden = dict.fromkeys(("moves", "switch_in", "heals_left", "paused_for", "queued", "braced", "feinting"))
            blind = view._replace(corners=(own, foe._replace(**hidden)))
            seen, unseen = (policy(each, 0, setup.sides[0], dice_from(at)) for each in (view, blind))
            assert seen == unseen
            pressed += len(seen)
    assert pressed


@pytest.mark.parametrize("policy", ["orders", *TEMPO.one_liners])
def test_it_beats_each_simple_way_to_play(policy):
    winners = [play(each, (Pilot("skilled", 500), Pilot(policy, 500))).finish().winner for each in mirrors(24)]
    assert winners.count(0) > winners.count(1)
