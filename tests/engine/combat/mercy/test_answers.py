"""FIGHT against ACT, the order of an exchange, and bosses."""

import pytest

from engine.combat.advice import Advice
from engine.combat.events import Kind
from engine.combat.mercy.kit import Monster, Soul
from engine.combat.mercy.state import Pick
from engine.combat.mercy.volleys import danger, safest
from engine.combat.review import review
from tests.engine.combat.builders import events
from tests.engine.combat.mercy.builders import battle, clash, exchange

CALM = 15
"""22% of a duellist's 64 HP, rounded up."""
BOSS = Monster(hp=500, attack=1, df=28, calm=10, strike=9)


def duellist(hp):
    return Soul(lv=12, hp=hp, armour="ring_mail", items=("cheese_bun",))


def calmed(fight):
    return [each.amount for each in events(fight, Kind.CALM)]


@pytest.mark.parametrize(("lane", "calm"), [(0, []), (1, []), (2, [2 * CALM]), (4, [2 * CALM])])
def test_a_near_fight_breaks_an_act_and_a_far_one_doubles_it(lane, calm):
    fight = clash(battle(), (0, "act"), (lane, "fight"))
    assert (calmed(fight), len(events(fight, Kind.BROKEN))) == (calm, not calm)
    assert len(events(fight, Kind.HIT)) == 1
    assert fight.view(None).parties[1].at == (31 if calm else 32)  # a broken Hum lowers nothing


def test_the_range_and_the_factor_are_parameters():
    assert calmed(clash(battle(break_lanes=0, answer_factor=3), (0, "act"), (1, "fight"))) == [3 * CALM]
    assert calmed(clash(battle(break_lanes=4), (0, "act"), (4, "fight"))) == []


@pytest.mark.parametrize("lane", [0, 4])
def test_acts_that_meet_count_once(lane):
    assert calmed(clash(battle(), (0, "act"), (lane, "act"))) == [CALM, CALM]


def test_an_item_is_never_broken():
    fight = clash(battle(duellist(40)), (2, "item.cheese_bun"), (2, "fight"))
    assert [each.amount for each in events(fight, Kind.ITEM)] == [12]


@pytest.mark.parametrize(("lane", "spared"), [(1, False), (2, True)])
def test_only_a_near_fight_stops_mercy(lane, spared):
    assert bool(events(clash(battle(None, duellist(4)), (0, "spare"), (lane, "fight")), Kind.SPARE)) == spared


@pytest.mark.parametrize("seed", range(6))
def test_fight_comes_before_mercy_and_mercy_before_a_meal(seed):
    fight = clash(battle(duellist(4), duellist(3), seed), (0, "spare"), (4, "fight"))
    assert fight.outcome[1:] == (1, "knockout")
    fight = clash(battle(duellist(3), duellist(4), seed), (0, "spare"), (4, "item.cheese_bun"))
    assert fight.outcome[1:] == (0, "spared")


@pytest.mark.parametrize("deed", ["fight", "spare"])
@pytest.mark.parametrize(("hp", "winners"), [((4, 3), {0}), ((3, 4), {1}), ((4, 4), {0, 1})])
def test_of_like_picks_the_healthier_goes_first_and_a_roll_settles_only_equals(deed, hp, winners):
    fights = (clash(battle(*map(duellist, hp), seed), (2, deed), (2, deed)) for seed in range(12))
    assert {each.outcome.winner for each in fights} == winners


@pytest.mark.parametrize("seed", range(8))
def test_standing_orders_take_the_safest_lane_in_reach(seed):
    fight = battle(seed=seed)
    volley = fight.view(0).parties[0].incoming
    exchange(fight)
    assert danger(volley, fight.view(0).parties[0].lane) == min(danger(volley, lane) for lane in range(5))


def test_the_last_three_picks_are_public():
    fight, made = battle(speed=4, duel_attack=1), []
    for deed, daring in (("spare", False), ("fight", True), ("item.cheese_bun", False), ("spare", True)):
        volley = fight.view(0).parties[0].incoming
        exchange(fight, f"lane.{(max if daring else min)(range(5), key=lambda lane: danger(volley, lane))}", deed)
        made.append(Pick(deed, daring))
        assert fight.view(1).parties[0].picks == tuple(made[-3:])


def test_a_boss_stands_in_the_safest_lane_in_two_exchanges_of_three():
    fight, striking = battle(Soul(lv=19), BOSS), []
    for _ in range(6):
        own, boss = fight.view(0).parties
        striking.append(boss.striking)
        assert not boss.striking or boss.lane == safest(own.incoming, own.lane, own.reach)[0]
        exchange(fight, "spare")
    assert striking == [False, True, True] * 2


@pytest.mark.parametrize(("distance", "struck", "calm"), [(0, True, []), (1, False, []), (2, False, [20])])
def test_a_boss_hurts_in_its_lane_and_breaks_acts_beside_it(distance, struck, calm):
    exchange(fight := battle(Soul(lv=1), BOSS, speed=4, green_chance=0, slow_chance=0), "spare")
    boss = fight.view(0).parties[1]
    exchange(fight, f"lane.{boss.lane + (distance if boss.lane < 3 else -distance)}", f"act.{boss.wants}")
    blows = [each.amount for each in events(fight, Kind.BULLET) if each.terms[0] == BOSS.strike]
    assert (blows, calmed(fight)) == ([9 + 20 // 3 - 2] * struck, calm)


@pytest.mark.parametrize(
    ("own", "foe", "key"), [((2, "act"), (2, "fight"), "broken"), ((0, "fight"), (2, "act"), "answered")]
)
def test_advice_names_a_lost_guess(own, foe, key):
    fight = battle(duel_attack=1, calm_percent=1, slow_chance=0)
    while not fight.outcome and fight.view(None).exchange < 5:
        clash(fight, own, foe)
    fight.submit(0, "forfeit")
    assert review(fight, (0,)).advice[0] == Advice(f"mercy.{key}", {"count": 4})


def test_advice_names_a_bosss_blows_and_does_not_call_its_lane_clear():
    fight = battle(Soul(lv=12), BOSS)
    while not fight.outcome:
        exchange(fight, "fight")
    blows = sum(each.terms[0] == BOSS.strike for each in events(fight, Kind.BULLET))
    assert review(fight, (0,)).advice[0] == Advice("mercy.no_lane", {"count": blows})
