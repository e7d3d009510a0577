import statistics

import pytest

from engine.analysis.simulate import random_setups, random_side
from engine.combat.dice import dice_from
from engine.combat.events import Kind
from engine.combat.formation.formula import Terms, damage
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.skills import skill_of
from engine.combat.kernel import Battle
from engine.combat.records import pack_history, pack_setup
from engine.combat.setup import Setup, Side
from engine.combat.simulation import Pilot, play, presses
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from tests.engine.combat.builders import amounts, events, fighter, idler, move, times

PLAIN = {
    "critical_chance": 0,
    "variance": 0,
    "hp_scale": 1,
    "charge_seconds": 12,
    "attack_seconds": 2.5,
    "strike_power": 2.5,
    "sweep_power": 0.8,
    "heal_percent": 18,
    "shield_percent": 14,
    "windup_seconds": 3,
    "crowding_percent": 0,
    "guard_factor": 1,
    "recoil_factor": 0,
    "overcharge_percent": 0,
    "cover_factor": 0.6,
    "focus_factor": 1,
}


def fight(first, second, until=0, *, pressed=(), seed=0, **rules):
    """Every plain attack deals 50. `pressed` are seat 0's presses at the start."""
    sides = (Side(tuple(first)), Side(tuple(second)))
    battle = Battle(Setup("formation", FormationParameters(**PLAIN | rules), seed, sides))
    for action in pressed:
        assert battle.submit(0, action)
    battle.advance(until)
    return battle


def plain(**rest):
    return idler(move(power=140), **{"elements": "normal", "speed": 100} | rest)


def caster(**does):
    return fighter(move(power=140, **does), elements="normal", speed=100)


def struck(battle):
    return [(hit.slot, hit.amount) for hit in events(battle, Kind.HIT, 1)]


def skill_hits(battle):
    return [(hit.at, hit.slot, hit.amount) for hit in events(battle, Kind.HIT, 1) if hit.ref]


def test_the_higher_attack_meets_the_matching_defence():
    battle = fight([plain(sp_attack=200)], [plain(sp_defense=300, defense=1)], 6000)
    assert set(struck(battle)) == {(0, 80)}


def test_the_faster_attacks_more_often():
    battle = fight([plain(speed=150)], [plain(speed=50)], 20_000)
    assert [times(battle, Kind.HIT, seat)[1] - times(battle, Kind.HIT, seat)[0] for seat in (1, 0)] == [2000, 3333]


def test_orders_pick_the_best_match_in_the_front_row():
    foes = [plain(elements="water"), plain(), plain(elements="nature")]
    assert set(struck(fight([plain(elements="fire")], foes, 9000))) == {(1, 50)}


def test_the_back_row_is_covered_until_the_front_falls():
    assert set(struck(fight([plain()], [plain()] * 3, 9000, pressed=["f2"]))) == {(2, 30)}
    fallen = [plain(health=0), plain(health=0), plain(health=0.5)]
    battle = fight([plain()], fallen, 9000, pressed=["f2"])
    assert set(struck(battle)) == {(2, 50)}
    assert events(battle, Kind.HIT, 1)[0].hp == 450
    assert {hit.by for hit in events(battle, Kind.HIT, 0)} == {2}
    assert not battle.submit(0, "f0") and not battle.submit(1, "s0")


def test_a_focus_ends_when_let_go_or_when_its_target_falls():
    assert {slot for slot, _ in struck(fight([plain()], [plain()] * 2, 9000, pressed=["f1", "f"]))} == {0}
    battle = fight([plain()], [plain(), plain(hp=50)], 9000, pressed=["f1"])
    assert [slot for slot, _ in struck(battle)][:2] == [1, 0]


@pytest.mark.parametrize("action", ["", "f", "f9", "f-1", "s", "s1", "s00", "m0", "h0", "h"])
def test_a_meaningless_press_is_refused(action):
    assert not fight([plain()], [plain()]).submit(0, action)


def test_standing_orders_use_a_skill_as_soon_as_a_call_would():
    assert skill_hits(fight([caster()], [plain()], 16_000, pressed=["s0"])) == [(15_000, 0, 125)]
    assert skill_hits(fight([caster()], [plain()], 16_000)) == [(15_000, 0, 125)]
    assert skill_hits(fight([plain()], [plain()], 30_000)) == []


def test_a_sweep_hits_all_and_ignores_cover_only_on_the_focus():
    battle = fight([caster(burn=True)], [plain(attack=1, sp_attack=1)] * 4, 15_000, pressed=["f3", "s0"])
    assert [amount for *_, amount in skill_hits(battle)] == [40, 40, 24, 40]


def test_heals_are_limited_and_then_the_healer_strikes():
    battle = fight([caster(heal=50)], [plain()], 30_000, heals_per_battle=1)
    assert (amounts(battle, Kind.HEAL, 0), skill_hits(battle)) == ([180], [(28_000, 0, 125)])


def test_a_shield_soaks_all_but_1_until_spent():
    battle = fight([caster(shield=20)], [plain()], 23_000)
    assert [hit.amount for hit in events(battle, Kind.HIT, 0) if hit.at > 12_000][-4:] in (
        [1, 1, 8, 50],
        [1, 8, 50, 50],
    )


def test_stuns_delay_but_do_not_stack():
    slow = idler(move(power=168), elements="normal", speed=100, hp=9000)
    stunned, free = (fight([caster(**does)] * 2, [slow], 22_000) for does in ({"sleep": True}, {}))
    assert len(events(stunned, Kind.STATUS)) == 1
    before, after = times(free, Kind.HIT, 0), times(stunned, Kind.HIT, 0)
    assert {late - early for early, late in zip(before, after, strict=False)} == {0, 3000}


def test_weakness_wears_off():
    battle = fight([caster(foe_attack=-1)], [plain()], 28_000)
    late = {(hit.at < 23_000, hit.amount) for hit in events(battle, Kind.HIT, 0) if hit.at > 15_000}
    assert late == {(True, 33), (False, 50)}


def test_the_first_standing_order_decides_the_skill():
    moves = (move("big", power=168, defense=-1), move("jolt", power=40, paralysis=True))
    assert skill_of(fighter(*moves)) == ("strike", "big", 1.2)
    assert skill_of(fighter(*moves, orders=(1, 0))) == ("stun", "jolt", 0.6)


def test_bonds_reach_the_ring():
    rainbow = [plain(elements=each) for each in ("nature", "fire", "ice", "rock", "water")]
    assert {hit.edge for hit in events(fight([plain(elements="fire")] * 3, rainbow, 6000), Kind.HIT, 1)} == {2.24}


def test_skills_due_together_go_by_a_roll():
    firsts = [
        next(hit.side for hit in fight([caster()], [caster()], 15_000, seed=seed).events if hit.ref)
        for seed in range(100)
    ]
    assert 35 <= sum(firsts) <= 65


def test_luck_has_the_stated_odds_and_terms_explain_each_hit():
    battle = fight([plain(hp=90_000)] * 5, [plain(hp=90_000)] * 5, 300_000, critical_chance=0.06, variance=0.1)
    hits = [each for each in battle.events if each.terms]
    rolls = [Terms(*hit.terms).roll for hit in hits]
    assert 900 <= min(rolls) < 905 and 1095 < max(rolls) <= 1100
    assert 0.04 < len(events(battle, Kind.CRITICAL)) / len(hits) < 0.08
    assert all(hit.amount == damage(hit.terms, hit.edge) for hit in hits)


def test_skilled_focuses_the_foe_it_can_fell():
    battle = fight([plain(elements="fire")], [plain(), plain(), plain(elements="nature ice")])
    assert presses(battle, 0, "skilled", dice_from(0)) == ["f2"]


@pytest.mark.parametrize("level", [3, 20, 100])
@pytest.mark.parametrize(("sizes", "low", "high"), [((1, 1), 15, 40), ((5, 5), 45, 90), ((5, 1), 5, 20)])
def test_fights_last_a_sensible_time_at_any_level(level, sizes, low, high):
    pack, dice = bundled_pack(), dice_from(level)
    pool = [pack.form_at(species, level) for species in pack.first_forms]
    teams = [tuple(random_side(pack, pool, size, level, dice) for size in sizes) for _ in range(25)]
    if sizes == (5, 5):  # "about a minute" is for an even match
        teams = [(first, first) for first, _ in teams]
    lengths = [play(Rules().setup("formation", 1, sides)).now / 1000 for sides in teams]
    assert low <= statistics.median(lengths) <= high


def test_a_stored_duel_is_under_10_kib():
    for setup in random_setups(bundled_pack(), Rules(), "formation", 20, 0):
        battle = play(setup, (Pilot("skilled", 500), Pilot("random", 50)), keep=None)
        assert len(pack_setup(setup)) + len(pack_history(battle.commands, battle.events)) < 10 * 1024


def test_the_focus_takes_extra_damage():
    assert set(struck(fight([plain()], [plain()] * 2, 9000, pressed=["f1"], focus_factor=1.2))) == {(1, 60)}
