from engine.combat.simulation import Pilot, Summary, play, summarise
from tests.engine.combat.builders import fight, fighter, idler, setup


def test_presses_are_made_on_a_frame_and_arrive_late_by_the_lag():
    battle = play(setup(fighter(), fighter()), (Pilot("random", 50), Pilot("random", 2800)))
    assert {(each.seat, each.at % 2000) for each in battle.commands} == {(0, 50), (1, 800)}
    assert min(each.at for each in battle.commands if each.seat) == 2800


def test_orders_never_presses():
    battle = play(setup(fighter(), fighter()), (Pilot("orders"), Pilot("random")))
    assert {each.seat for each in battle.commands} == {1}


def test_the_summary():
    battles = [fight(fighter(), idler(hp=46)), fight(fighter(), idler(hp=92)), fight(idler(), idler())]
    assert summarise(battles) == Summary(battles=3, moves=3, wins=(2, 0), draws=1, timeouts=1, median_seconds=3.0)
