from engine.combat.events import Kind
from tests.engine.combat.builders import amounts, corner, events, fight, fighter, idler, move, times


def entries(battle, seat):
    return [(each.at, each.slot) for each in events(battle, Kind.ENTER, seat)]


def test_switching_has_its_own_cooldown():
    battle = fight([idler(), idler()], idler(), 20_000, presses=[(3000, 0, "s1"), (4000, 0, "s0")])
    assert entries(battle, 0) == [(0, 0), (3000, 1), (15_000, 0)]


def test_a_newcomer_waits_a_second():
    assert times(fight([idler(), fighter()], idler(), 4000, presses=[(3000, 0, "s1")]), Kind.HIT) == [4000]


def test_the_next_in_line_replaces_the_fallen_until_none_is_left():
    battle = fight(fighter(), [idler(hp=1)] * 3, 9000)
    assert entries(battle, 1) == [(0, 0), (2000, 1), (3000, 2)]
    assert battle.outcome == (4000, 0, "knockout")


def test_a_queued_switch_picks_the_replacement():
    team = [idler(), idler(hp=100), idler(), idler()]
    battle = fight(fighter(), team, 6000, presses=[(2500, 1, "s1"), (2600, 1, "s3")])
    assert entries(battle, 1) == [(0, 0), (2500, 1), (5000, 3)]


def test_the_fallen_neither_start_nor_come_back():
    battle = fight([idler(health=0), idler(), idler()], idler())
    assert corner(battle, 0).active == 1
    assert battle.actions(0) == ["m0", "g", "s2"]


def test_carried_health_is_rounded_half_up_and_never_to_nothing():
    battle = fight([idler(hp=101, health=0.5), idler(health=0.0001)], idler())
    assert [each.hp for each in battle.vitals(0)] == [51, 1]


def test_match_ups_follow_the_creature_in_the_ring():
    team = [idler(elements="water"), idler(elements="ice")]
    assert amounts(fight(fighter(move(element="fire")), team, 3000, presses=[(2500, 1, "s1")])) == [23, 92]
