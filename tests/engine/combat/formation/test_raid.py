from dataclasses import replace

import pytest

from engine.analysis.raids import raid_policy, raid_setup, weekly_boss
from engine.combat.dice import dice_from
from engine.combat.events import Kind
from engine.combat.formation.formula import Terms
from engine.combat.formation.raid.boss import BREAKERS, BossMove
from engine.combat.formation.skills import SkillKind, skill_of
from engine.combat.kernel import FORFEIT, Battle
from engine.combat.records import pack_history, pack_setup, unpack_history, unpack_setup
from engine.combat.registry import explain
from engine.combat.review import review
from engine.combat.simulation import Pilot, play, presses
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules

PACK = bundled_pack()
GROWN = [PACK.fighter(each, 50, AVERAGE_ROLLS) for each in PACK.final_forms]
OF_KIND = {skill_of(each).kind: replace(each, trait="") for each in GROWN}
STRIKERS = [OF_KIND[SkillKind.STRIKE]] * 5


def raid(own, seed=1, rules=None):
    rules = rules or Rules()
    return raid_setup(PACK, rules, weekly_boss(PACK, rules, seed), seed, own)


def played(setup, members, policy):
    others = [Pilot(raid_policy(setup, seat) or "orders") for seat in range(members, len(setup.seats))]
    return play(setup, [*[Pilot(policy, 500)] * members, *others], keep=None)


def facing(move, own=STRIKERS):
    """All hold a ready skill, and the move has just been announced."""
    setup = raid(own)
    kit = {"boss": setup.sides[1].kit["boss"] | {"rotation": [move], "rest_ms": 10_000}}
    battle = Battle(replace(setup, sides=(setup.sides[0], replace(setup.sides[1], kit=kit))))
    for seat in range(5):
        assert battle.submit(seat, f"h{seat}")
    battle.advance(13_000)
    assert battle.view(0).lands_in == 7000
    return battle


def blows(battle, move):
    battle.advance(20_000)
    return {each.slot: Terms(*each.terms) for each in battle.events if each.ref == move.ref and each.terms}


def test_a_banned_species_is_never_the_boss():
    boss = weekly_boss(PACK, Rules(), 1)
    assert weekly_boss(PACK, Rules(battle={"banned_species": [boss.id]}), 1) != boss
    finals = Rules(battle={"banned_species": [each.id for each in PACK.final_forms]})
    assert weekly_boss(PACK, finals, 1).evolves_to


def test_only_those_who_hold_guard_against_a_quake():
    battle = facing(BossMove.QUAKE)
    battle.submit(1, "s1")
    assert [each.guard < 1 for each in blows(battle, BossMove.QUAKE).values()] == [True, False, True, True, True]


def test_a_shield_goes_to_the_target_of_a_crush_and_otherwise_to_all():
    for move in (BossMove.CRUSH, BossMove.QUAKE):
        battle = facing(move, [OF_KIND[SkillKind.SHIELD], *STRIKERS[1:]])
        battle.submit(0, "s0")
        shielded = [each.slot for each in battle.events if each.kind is Kind.SHIELD]
        assert shielded == list(blows(battle, move)) and len(shielded) == (1 if move is BossMove.CRUSH else 5)


@pytest.mark.parametrize("move", BREAKERS)
@pytest.mark.parametrize("kind", SkillKind)
def test_a_break_takes_five_skills_or_three_of_the_right_kind(move, kind):
    battle = facing(move, [OF_KIND[kind]] * 5)
    for seat in range(3 if kind in BREAKERS[move] else 5):
        assert battle.view(0).lands_in
        battle.submit(seat, f"s{seat}")
    assert battle.view(0).broke is move and battle.view(0).teams[1].creatures[0].stunned
    assert not blows(battle, move)


def test_no_guard_stops_a_ruin():
    assert [each.guard for each in blows(facing(BossMove.RUIN), BossMove.RUIN).values()] == [1] * 5


def test_a_leaver_goes_back_to_standing_orders_and_the_last_one_ends_the_raid():
    battle = Battle(raid(STRIKERS[:2]))
    assert battle.submit(0, "h0") and battle.submit(1, "h1")
    assert not battle.submit(0, "s1") and not battle.submit(0, "leave1")
    assert battle.submit(0, FORFEIT) and not battle.outcome
    assert [each.steered for each in battle.view(1).teams[0].creatures[:2]] == [False, True]
    assert battle.submit(1, FORFEIT) and battle.outcome == (0, 1, "forfeit")
    assert Battle.replay(battle.setup, battle.commands, 0).outcome == battle.outcome


def test_an_idler_goes_back_to_standing_orders():
    battle = facing(BossMove.MEND)
    battle.advance(45_000)
    assert not any(each.steered for each in battle.view(0).teams[0].creatures if each.hp)


def test_a_policy_presses_only_its_own_seats_buttons():
    battle = facing(BossMove.RUIN)
    assert [presses(battle, seat, "skilled", dice_from(1)) for seat in (0, 3)] == [["s0"], ["s3"]]


@pytest.mark.parametrize("policy", ["orders", "random", "skilled"])
@pytest.mark.parametrize("seed", range(3))
def test_a_stored_raid_replays_explains_its_hits_and_is_reviewed(policy, seed):
    battle = played(raid(GROWN[seed : 2 * seed + 2], seed), seed + 2, policy)
    setup = unpack_setup(pack_setup(battle.setup))
    commands, events = unpack_history(pack_history(battle.commands, list(battle.events)))
    assert list(Battle.replay(setup, commands, battle.now).events) == events == list(battle.events)
    for event in (each for each in events if each.terms):
        steps = explain(setup, event)
        rounded = next(each for each in steps if each.key in ("step.rounded", "step.least")).figures["figure"]
        assert rounded == event.amount or any(each.kind is Kind.SHIELD for each in events)
    assert review(battle, [0]).advice[0].key.startswith("boss.")


@pytest.mark.parametrize("members", [2, 5])
def test_play_decides_a_raid(members):
    setups = [raid(GROWN[seed % 8 :: 8][:members], seed) for seed in range(24)]
    idle, skilled = (
        sum(played(each, members, policy).outcome.winner == 0 for each in setups) for policy in ("orders", "skilled")
    )
    assert idle <= 3 and skilled >= 12
