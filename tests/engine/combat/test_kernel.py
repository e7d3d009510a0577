import pytest

from engine.combat.events import Kind
from engine.combat.kernel import Battle
from tests.engine.combat.builders import events, fight, fighter, idler, move, setup, trick


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("action", "wins"), [("forfeit", False), ("catch", True)])
def test_a_forfeit_or_a_catch_ends_the_battle_at_once(seat, action, wins):
    battle = fight(fighter(), fighter(), 9000, presses=[(2500, seat, action)])
    assert battle.outcome == (2500, seat if wins else 1 - seat, action)
    assert battle.now == 2500
    assert not battle.actions(seat)
    assert not battle.submit(1 - seat, "forfeit")


def test_a_forfeit_cannot_undo_a_knockout_that_was_due():
    battle = fight(idler(), idler(hp=1), 2000)
    battle.submit(0, "m0")
    assert not battle.submit(0, "forfeit")
    assert battle.outcome == (2000, 0, "knockout")


@pytest.mark.parametrize("action", ["", "m1", "m-1", "s0", "s9", "sx", "g ", "dance"])
def test_a_press_that_means_nothing_is_not_logged(action):
    battle = fight(fighter(), fighter())
    assert not battle.submit(0, action)
    assert battle.commands == []


def test_a_repeated_press_counts_once():
    battle = fight(fighter(), fighter())
    assert [battle.submit(0, "g"), battle.submit(0, "g")] == [True, False]


def test_time_never_goes_back():
    battle = fight(fighter(), fighter(), 5000)
    battle.advance(1000)
    assert (battle.now, battle.time_left) == (5000, 295_000)


def test_the_cap_is_decided_on_the_share_of_hp_left():
    battle = fight(idler(hp=1000, health=0.5), idler(hp=100, health=0.6), cap=20_000)
    assert battle.finish() == (20_000, 1, "time")


def test_the_cap_can_be_given_to_one_seat():
    assert fight(idler(), idler(health=0.1), timeout_winner=1).finish().winner == 1


def test_equal_ready_times_are_ordered_by_the_seed_and_not_the_seat():
    def winners():
        return [fight(fighter(hp=1), fighter(hp=1), seed=seed).finish().winner for seed in range(400)]

    assert 170 <= winners().count(0) <= 230
    assert winners() == winners()


def test_keep_holds_only_the_latest_events():
    short, full = Battle(setup(fighter(), idler()), keep=3), Battle(setup(fighter(), idler()))
    assert short.finish() == full.finish()
    assert list(short.events) == list(full.events)[-3:]


def test_an_idle_side_loses():
    assert fight(idler(), fighter()).finish() == (23_000, 1, "knockout")


@pytest.mark.parametrize("both", [idler(), fighter(move(), elements="ghost")], ids=["idle", "immune"])
def test_two_sides_that_cannot_hurt_each_other_draw_at_the_cap(both):
    assert fight(both, both).finish() == (300_000, None, "time")


def test_two_healers_run_out_of_heals():
    healer = fighter(trick(heal=100, cooldown=1000), move())
    battle = fight(healer, healer)
    assert battle.finish().reason == "knockout"
    assert len(events(battle, Kind.HEAL)) == 4
