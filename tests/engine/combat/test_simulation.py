import dataclasses

from engine.analysis.simulate import random_setups
from engine.combat.registry import RULESETS
from engine.combat.simulation import Pilot, Summary, play, summarise
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from tests.engine.combat.builders import fight, fighter, idler, setup


def test_presses_are_made_on_a_frame_and_arrive_late_by_the_lag():
    battle = play(setup(fighter(), fighter()), (Pilot("random", 50), Pilot("random", 2800)))
    first, second = ([each.at for each in battle.commands if each.seat == seat] for seat in (0, 1))
    assert (first[:2], second[:2]) == ([50, 2050], [2800, 5600])


def test_a_press_earns_a_fresh_frame_but_no_policy_presses_faster_than_a_person(monkeypatch):
    setup = next(random_setups(bundled_pack(), Rules(), "formation", 1, 1))
    eager = {"eager": lambda view, side, team, dice: ["f0", "f1"]}
    monkeypatch.setitem(RULESETS, "formation", dataclasses.replace(RULESETS["formation"], one_liners=eager))
    battle = play(setup, (Pilot("eager", 50), Pilot("eager", 800)))
    first, second = ([each.at for each in battle.commands if each.seat == seat] for seat in (0, 1))
    assert (first[:4], second[:4]) == ([50, 650, 1250, 1850], [800, 1400, 2200, 2800])


def test_orders_never_presses():
    battle = play(setup(fighter(), fighter()), (Pilot("orders"), Pilot("random")))
    assert {each.seat for each in battle.commands} == {1}


def test_the_summary():
    battles = [fight(fighter(), idler(hp=46)), fight(fighter(), idler(hp=92)), fight(idler(), idler())]
    assert summarise(battles) == Summary(battles=3, moves=3, wins=(2, 0), draws=1, timeouts=1, median_seconds=3.0)
