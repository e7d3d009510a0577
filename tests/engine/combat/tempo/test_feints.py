import pytest

from engine.combat.events import Kind
from engine.combat.registry import explain
from tests.engine.combat.builders import ONCE, amounts, corner, events, fight, fighter, idler, move, times

HEAVY = move("heavy", power=200, cooldown=ONCE, windup=4000)  # deals 90
FEINT, GUARD = (3000, 0, "f"), (3000, 1, "g")


def test_a_feint_deals_nothing_and_the_move_winds_up_again_at_once():
    battle = fight(fighter(HEAVY), idler(), 20_000, presses=[FEINT])
    assert (times(battle, Kind.FEINT), times(battle, Kind.WINDUP)) == ([6000], [2000, 6000])
    assert (times(battle, Kind.HIT), amounts(battle), times(battle, Kind.BREAK)) == ([10_000], [90], [])


def test_only_a_windup_under_way_can_be_a_feint_and_only_once():
    battle = fight(fighter(HEAVY), idler())
    assert not battle.submit(0, "f")
    battle.advance(2000)
    assert [battle.submit(0, "f"), battle.submit(0, "f"), battle.submit(1, "f")] == [True, False, False]


@pytest.mark.parametrize(("stages", "taken"), [(0, 90), (1, 109), (2, 126)])
def test_a_feint_breaks_a_guard_and_the_next_blow_finds_it_weak(stages, taken):
    battle = fight(fighter(HEAVY), idler(), 6000, presses=[FEINT, GUARD], guard_break_stages=stages)
    assert corner(battle, 1).stages == (dict.fromkeys(("defense", "sp_defense"), -stages) if stages else {})
    assert (times(battle, Kind.BREAK, 1), corner(battle, 1).guard_left, battle.submit(1, "g")) == ([6000], 0, False)
    battle.advance(10_000)
    assert amounts(battle) == [taken]


def test_a_switch_sheds_what_a_feint_did():
    battle = fight(fighter(HEAVY), [idler(), idler()], 10_000, presses=[FEINT, GUARD, (6500, 1, "s1")])
    assert (times(battle, Kind.ENTER, 1), amounts(battle)) == ([0, 9000], [90])


@pytest.mark.parametrize(("press", "outsiders"), [(FEINT, (1, None)), (GUARD, (0, None))])
def test_nobody_else_can_tell_until_the_windup_is_due(press, outsiders):
    plain, secret = (fight(fighter(HEAVY, move()), fighter(), 5999, presses=each) for each in ([], [press]))
    assert list(plain.events) == list(secret.events)
    assert [plain.view(seat) for seat in outsiders] == [secret.view(seat) for seat in outsiders]
    assert plain.view(press[1]) != secret.view(press[1])


def test_a_feint_leaves_the_queued_move_alone():
    battle = fight(idler(HEAVY, move()), idler(), 3000, presses=[(2000, 0, "m0"), (2100, 0, "m1"), (2200, 0, "f")])
    assert times(battle, Kind.HIT) == [3000]


def test_habits_count_the_last_five_chances():
    quick = fighter(move(windup=4000, cooldown=5000))
    battle = fight(quick, idler(), 10_000, presses=[FEINT, GUARD])
    assert (corner(battle, 0).feints.latest, corner(battle, 1).guards.latest) == ((True, False), (True,))
    battle.advance(30_000)
    assert (corner(battle, 0).feints.latest, corner(battle, 1).guards.latest) == ((False,) * 5, (True, *[False] * 4))


def test_a_hit_after_a_broken_guard_is_explained_without_it():
    battle = fight(fighter(HEAVY, move()), idler(), 7000, presses=[FEINT, GUARD])
    *earlier, hit = battle.events
    assert hit == events(battle, Kind.HIT)[-1] and hit.at == 7000
    steps = explain(battle.setup, hit, earlier)
    assert "step.guard" not in [each.key for each in steps] and steps[-2].figures["figure"] == hit.amount
