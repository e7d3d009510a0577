from engine.combat.events import Kind
from engine.combat.mercy.kit import Monster, Soul
from tests.engine.combat.builders import events
from tests.engine.combat.mercy.builders import battle, exchange


def monster(**traits):
    return Monster(**{"hp": 100, "attack": 0, "df": 0} | traits)


def test_fight_subtracts_df_and_multiplies_by_aim():
    for seed in range(20):
        exchange(fight := battle(Soul(lv=6), monster(df=10), seed), "fight")
        (hit,) = events(fight, Kind.HIT)
        _, _, roll, aim = hit.terms
        assert roll in (0, 1, 2)
        assert hit.amount == int((10 + roll) * aim + 0.5) == 100 - hit.hp


def test_a_blow_under_df_misses_and_heals():
    fight = battle(Soul(lv=1), monster(df=20))
    fight._ring.parties[1].hp = 50
    exchange(fight, "fight")
    (miss,) = events(fight, Kind.MISS)
    assert miss.amount < 0
    assert fight.vitals(1)[0].hp == 50 - miss.amount


def test_the_right_acts_allow_a_spare_and_wrong_ones_do_not():
    fight = battle(Soul(lv=1), monster(hp=20, calm=6))
    decoy = next(act for act in fight.view(None).parties[0].offered if act != "hum")
    exchange(fight, f"act.{decoy}")
    exchange(fight, "spare")
    assert events(fight, Kind.REFUSE)
    for act in ("hum", "pet"):
        exchange(fight, f"act.{act}")
    exchange(fight, "spare")
    assert fight.outcome[1:] == (0, "spared")


def test_enough_at_spares_with_no_act():
    for lv, outcome in ((6, None), (7, "spared")):
        exchange(fight := battle(Soul(lv=lv), monster(hp=20, df=1)), "spare")
        assert (fight.outcome and fight.outcome.reason) == outcome


def test_consumables_are_used_up_and_last_for_the_battle():
    fight = battle(Soul(lv=1, hp=10, items=("mate_fizz", "chili_drop", "clay_tonic")), monster())
    for item in ("mate_fizz", "chili_drop", "clay_tonic"):
        exchange(fight, f"item.{item}")
    soul = fight.view(None).parties[0]
    assert (soul.reach, soul.at, soul.df, soul.items) == (3, 14, 15, ())
    assert events(fight, Kind.ITEM)[0].hp == 16


def test_a_lane_beyond_speed_is_refused():
    exchange(fight := battle(), "lane.0")
    assert fight.submit(0, "lane.2")
    assert not fight.submit(0, "lane.3")


def test_a_pick_shows_nothing_until_it_resolves():
    picked, idle = battle(), battle()
    for fight in (picked, idle):
        fight.advance(3000)
    for seat in (0, 1):
        assert picked.submit(seat, "lane.0")
        assert picked.submit(seat, "spare")
    assert (picked.view(None), picked.events) == (idle.view(None), idle.events)


def test_with_no_pick_a_soul_follows_its_stance():
    reasons = [battle(Soul(lv=3, stance=stance), monster(hp=40)).finish().reason for stance in ("fight", "spare")]
    assert reasons == ["knockout", "spared"]


def test_against_a_monster_a_deed_resolves_at_once_but_a_double_click_only_once():
    fight = battle(Soul(lv=1), monster())
    fight.advance(1500)
    fight.submit(0, "fight")
    fight.submit(0, "fight")
    assert len(events(fight, Kind.HIT)) == 1
