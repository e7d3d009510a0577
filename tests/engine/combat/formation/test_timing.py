"""Wind-ups, guards, stuns, follow-ups and holding. Every skill here is charged at 10 s, and a plain attack deals 50."""

import pytest

from engine.combat.dice import dice_from
from engine.combat.events import Kind
from engine.combat.formation.one_liners import ONE_LINERS
from engine.combat.formation.parameters import FormationParameters
from engine.combat.kernel import Battle
from engine.combat.setup import Seat, Setup, Side
from engine.combat.simulation import FRAME_MS, PRESS_GAP_MS, Pilot, play, presses
from tests.engine.combat.builders import amounts, events, fighter, move, times

RULES = {
    "critical_chance": 0,
    "variance": 0,
    "hp_scale": 10,
    "charge_seconds": 10,
    "crowding_percent": 0,
    "focus_factor": 1,
    "strike_power": 4,
    "overcharge_percent": 0,
}
DUEL = Seat(0), Seat(1)
STRIKE, SWEEP, STUN, WEAKEN = {}, {"burn": True}, {"sleep": True}, {"foe_attack": -1}
SHIELD, HEAL = {"shield": 20}, {"heal": 20}


def team(skills):
    return Side(
        tuple(
            fighter(move(power=140, **each), elements="normal", speed=100) if isinstance(each, dict) else each
            for each in skills
        )
    )


def fight(first, second, until, *timed, seats=DUEL, **rules):
    """`timed` are presses: when, the seat and the action."""
    battle = Battle(
        Setup("formation", FormationParameters(**RULES | rules), 0, (team(first), team(second)), seats=seats)
    )
    for at, seat, action in timed:
        battle.advance(at)
        assert battle.submit(seat, action)
    battle.advance(until)
    return battle


def taken(battle, side=1):
    return [(hit.at, hit.slot, hit.amount) for hit in events(battle, Kind.HIT, side) if hit.ref]


def test_a_windup_shows_to_all_for_long_enough_to_aim_a_stun():
    battle = fight([STRIKE], [SHIELD, STRIKE], 11_000, (0, 0, "f1"), (0, 0, "s0"))
    for viewer in (0, 1, None):
        shown = battle.view(viewer).teams[0].creatures[0]
        assert (shown.target, shown.lands_in, shown.guarding) == (1, 4000, False)
    assert not {"s0", "h0"} & set(battle.actions(0))
    assert 1000 * FormationParameters().windup_seconds > FRAME_MS + 800 + PRESS_GAP_MS


def test_a_called_skill_keeps_its_focus():
    battle = fight([STRIKE], [STRIKE] * 3, 15_000, (0, 0, "f2"), (0, 0, "s0"), (1000, 0, "f0"))
    assert taken(battle) == [(15_000, 2, 200)]


def test_a_windup_whose_target_falls_warns_the_next():
    battle = fight([STRIKE], [STRIKE] * 2, 12_001, (0, 0, "f1"), (0, 0, "s0"), attack_seconds=2)
    battle._ring.teams[1].creatures[1].hp = 1
    battle.advance(20_000)
    (fell,) = times(battle, Kind.FAINT, 1)
    assert taken(battle) == [(fell + 3000, 0, 200)] and fell < 15_000


def test_a_held_skill_guards_and_the_windup_recoils():
    battle = fight([STRIKE], [STRIKE], 15_000, (0, 1, "f0"))
    assert taken(battle) == [(15_000, 0, 40)] and amounts(battle, Kind.HURT, 0) == [200]
    assert {hit.amount for hit in events(battle, Kind.HIT, 1) if not hit.ref} == {50}
    unguarded = fight([STRIKE], [STRIKE], 15_000, (0, 1, "f0"), (14_000, 1, "s0"))
    assert taken(unguarded) == [(15_000, 0, 200)] and not events(unguarded, Kind.HURT)


@pytest.mark.parametrize(("called_at", "amount"), [(14_999, 40), (15_000, 200)])
def test_a_guard_wears_off(called_at, amount):
    timed = (0, 0, "f0"), (0, 1, "f0"), (called_at, 0, "s0")
    assert taken(fight([STRIKE], [STRIKE], 20_000, *timed)) == [(called_at + 5000, 0, amount)]


def test_recoil_never_knocks_out():
    battle = fight([STRIKE], [STRIKE], 14_999, (0, 1, "f0"))
    battle._ring.teams[0].creatures[0].hp = 60
    battle.advance(15_000)
    assert [each.hp for each in events(battle, Kind.HURT, 0)] == [1]


def test_a_guard_stops_a_stun_without_recoil():
    battle = fight([STUN], [STRIKE], 11_000, (0, 1, "f0"), stun_power=1)
    assert taken(battle) == [(10_000, 0, 10)]
    assert not events(battle, Kind.STATUS) and not events(battle, Kind.HURT)


def test_a_stun_breaks_a_windup_but_never_two_running():
    battle = fight([STUN], [STRIKE], 28_000, (0, 0, "f0"), (12_000, 0, "s0"), (23_000, 0, "s0"))
    assert times(battle, Kind.INTERRUPT, 1) == [12_000]
    assert taken(battle, 0) == [(27_000, 0, 200)]
    assert not battle.view(0).teams[1].creatures[0].immune


def test_a_windup_follows_up_on_a_stun():
    battle = fight([STRIKE, STUN], [SHIELD], 15_000, (0, 0, "s0"), (13_000, 0, "s1"), shield_percent=1, stun_power=4)
    assert taken(battle)[-1] == (15_000, 0, 300)


def test_weakness_opens_a_guard():
    timed = (0, 0, "s0"), (0, 1, "f0"), (11_000, 0, "s1")
    battle = fight([WEAKEN, STRIKE], [STRIKE], 16_000, *timed, weaken_power=1)
    assert taken(battle) == [(15_000, 0, 10), (16_000, 0, 300)]


def test_a_shield_goes_to_whom_a_windup_is_aimed_at():
    timed = (0, 0, "f0"), (0, 1, "f1"), (0, 1, "s0"), (1, 1, "f0"), (12_000, 0, "s0")
    assert [each.slot for each in events(fight([SHIELD, STRIKE], [STRIKE], 12_000, *timed), Kind.SHIELD)] == [1]


@pytest.mark.parametrize(("held", "amount"), [(900, 200), (5000, 280), (11_000, 360)])
def test_a_held_skill_grows_up_to_a_limit(held, amount):
    timed = (0, 0, "f0"), (10_000 + held, 0, "s0")
    assert taken(fight([STRIKE], [STRIKE], 15_000 + held, *timed, overcharge_percent=8))[0][2] == amount


def test_a_call_can_be_taken_back():
    assert not events(fight([STRIKE], [SHIELD], 20_000, (0, 0, "s0"), (9000, 0, "h0")), Kind.WINDUP)


def test_standing_orders_return_when_the_player_stops_pressing():
    assert times(fight([STRIKE], [SHIELD], 40_000, (0, 0, "f0")), Kind.WINDUP, 0) == [22_000, 37_000]
    assert times(fight([STRIKE], [SHIELD], 40_000, (0, 0, "f0"), (20_000, 0, "f")), Kind.WINDUP, 0) == [32_000]


def test_a_press_holds_only_the_skills_of_its_own_seat():
    seats = Seat(0, (0,)), Seat(1), Seat(0, (1,))
    battle = fight([STRIKE] * 2, [SHIELD], 0, (0, 0, "f0"), (0, 0, "s0"), seats=seats)
    assert not battle.submit(2, "h0") and battle.submit(0, "h0")
    battle.advance(12_000)
    assert [each.slot for each in events(battle, Kind.WINDUP)] == [1]


def test_more_than_two_skills_of_a_kind_charge_slower():
    battle = fight([STUN] * 4 + [HEAL], [STRIKE] * 2, 0, crowding_percent=30)
    charges = [[each.charged_in for each in side.creatures] for side in battle.view(0).teams]
    assert charges == [[16_000] * 4 + [10_000], [10_000] * 2]


def choice(battle):
    return presses(battle, 0, "skilled", dice_from(0))


def test_skilled_guards_against_a_windup_and_then_answers():
    battle = fight([STRIKE], [STRIKE], 11_000, (0, 0, "f0"))
    assert choice(battle) == []
    battle.advance(15_000)
    assert choice(battle) == ["s0"]


def test_skilled_breaks_a_windup_aimed_at_an_ally():
    timed = (0, 0, "f0"), (0, 0, "s0"), (0, 1, "f0"), (0, 1, "s0"), (0, 1, "s1")
    assert choice(fight([SWEEP, STUN], [SHIELD, STRIKE], 11_000, *timed)) == ["f1", "s1"]


def test_skilled_winds_up_on_the_foe_that_is_off_guard():
    assert choice(fight([STRIKE], [SHIELD] * 2, 11_000, (0, 0, "f0"), (0, 1, "s1"))) == ["f1", "s0"]


@pytest.mark.parametrize("name", ONE_LINERS)
def test_each_one_liner_presses(name):
    setup = fight([STRIKE, STUN, HEAL], [SWEEP, WEAKEN, SHIELD], 0, hp_scale=1, overcharge_percent=8).setup
    assert play(setup, (Pilot(name, 500), Pilot())).commands
