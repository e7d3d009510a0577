import pytest

from engine.combat.dice import dice_from
from engine.combat.events import Kind
from engine.combat.mercy import MERCY
from engine.combat.mercy.kit import Monster, Soul
from engine.combat.simulation import Pilot, play, presses
from tests.engine.combat.builders import events
from tests.engine.combat.mercy.builders import battle, exchange


@pytest.mark.parametrize("policy", ["skilled", *MERCY.one_liners])
def test_a_policy_picks_once_an_exchange_and_only_what_is_offered(policy):
    for seed in range(4):
        fight, dice = battle(seed=seed), dice_from(seed)
        while not fight.outcome:
            lane, deed = presses(fight, 0, policy, dice)
            assert fight.submit(0, lane) and fight.submit(0, deed)
            assert not presses(fight, 0, policy, dice)
            exchange(fight)


def test_skilled_breaks_a_pacifists_acts_and_doubles_its_own_against_a_brawler():
    def duels(rival):
        return [play(battle(seed=seed).setup, (Pilot("skilled"), Pilot(rival)), keep=None) for seed in range(20)]

    acts = [each.kind for duel in duels("pacifist") for each in duel.events if each.side == 1]
    assert acts.count(Kind.BROKEN) > acts.count(Kind.CALM)
    acts = [each.kind for duel in duels("brawler") for each in duel.events if each.side == 0]
    assert acts.count(Kind.CALM) > 2 * acts.count(Kind.BROKEN)


def test_skilled_beats_one_who_opens_with_acts_and_then_never_spares():
    duels = [play(battle(seed=seed).setup, (Pilot("skilled"), Pilot("turncoat"))) for seed in range(40)]
    assert sum(duel.finish().winner for duel in duels) <= 12


@pytest.mark.parametrize(("stance", "reason"), [("fight", "knockout"), ("spare", "spared")])
def test_skilled_keeps_its_stance_and_beats_a_boss_that_standing_orders_lose_to(stance, reason):
    boss = Monster(hp=120, attack=3, df=5, calm=25, strike=9)
    for seed in range(5):
        setup = battle(Soul(lv=2, stance=stance, items=("corn_cake",)), boss, seed).setup
        steered = play(setup, (Pilot("skilled", 500), Pilot()), keep=None)
        assert steered.outcome[1:] == (0, reason)
        assert all(each.terms[0] != boss.strike for each in events(steered, Kind.BULLET))
        assert play(setup).outcome.winner == 1
