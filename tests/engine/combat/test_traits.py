from dataclasses import replace

import pytest

from engine.analysis.raid_boss import boss_side
from engine.combat.dice import dice_from
from engine.combat.events import Kind
from engine.combat.formation.parameters import FormationParameters
from engine.combat.kernel import Battle
from engine.combat.registry import explain
from engine.combat.setup import Setup, Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.combat.traits.definitions import MOST_TIMES, TRAIT_RULESETS, TRAITS, Deed
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from tests.engine.combat.builders import amounts, events, fight, fighter, idler, move, times

PACK, RULES = bundled_pack(), Rules()


def holding(trait, creature=None):
    return replace(creature or fighter(), trait=trait)


def team(seed, size, trait=""):
    dice = dice_from(seed)
    chosen = sorted(PACK.final_forms, key=lambda _: dice())[:size]
    return Side(tuple(holding(trait, PACK.fighter(each, 50, AVERAGE_ROLLS)) for each in chosen))


def played(ruleset, trait, seed):
    size = RULES.team_size(ruleset)
    battle = Battle(RULES.setup(ruleset, seed, (team(seed, size, trait), team(-seed, size))))
    battle.finish()
    return battle


@pytest.mark.parametrize("ruleset", TRAIT_RULESETS)
@pytest.mark.parametrize("trait", TRAITS)
def test_a_trait_is_named_changes_the_battle_and_leaves_every_formula_exact(trait, ruleset):
    seed, battle = next((n, each) for n in range(1, 9) if events(each := played(ruleset, trait, n), Kind.TRAIT))
    named, story = events(battle, Kind.TRAIT), list(battle.events)
    assert {(each.side, each.ref) for each in named} == {(0, trait)}
    assert all(sum(each.slot == slot for each in named) <= MOST_TIMES for slot in range(5))
    assert [each for each in story if each.kind is not Kind.TRAIT] != list(played(ruleset, "", seed).events)
    assert [each.at for each in story] == sorted(each.at for each in story)
    for index, hit in ((index, each) for index, each in enumerate(story) if each.terms):
        steps = explain(battle.setup, hit, story[:index])
        rounded = [each.figures["figure"] for each in steps if each.key in ("step.rounded", "step.least")][-1]
        shield = sum(each.figures["figure"] for each in steps if each.key == "step.shield")
        assert rounded - shield == hit.amount
        assert not shield or any(each.kind is Kind.SHIELD and each.side == hit.side for each in story[:index])


def test_every_line_has_a_trait_and_every_trait_a_line():
    assert {each.trait for each in PACK.species.values()} == set(TRAITS)


def test_playing_dead_outlasts_every_hit_of_one_move_and_only_once():
    battle = fight(fighter(move(hits=3, power=300)), holding("play_dead", idler(hp=100)), 10_000)
    assert [each.hp for each in events(battle, Kind.HIT)] == [1, 1, 1, 0]
    assert amounts(battle, Kind.HEAL) == [TRAITS["play_dead"].tempo]


def test_a_parting_gift_reaches_the_next_to_enter_and_the_last_to_fall_leaves_none():
    battle = fight(fighter(), [holding("parting_gift", idler(hp=hp)) for hp in (10, 100)], 60_000)
    assert [(each.slot, each.amount) for each in events(battle, Kind.SHIELD)] == [(1, TRAITS["parting_gift"].tempo)]


def test_switching_back_in_does_not_startle_again():
    presses = [(5000, 0, "s1"), (18_000, 0, "s0")]
    battle = fight([holding("startle", idler()), idler()], fighter(), 20_000, presses=presses)
    assert (times(battle, Kind.ENTER, 0), times(battle, Kind.TRAIT)) == ([0, 5000, 18_000], [0])
    assert times(battle, Kind.HIT)[0] == 2000 + 1000 * TRAITS["startle"].tempo


def test_a_feint_sets_off_nothing():
    own = holding("encore", fighter(move(windup=3000, cooldown=9000)))
    assert times(fight(own, idler(), 6000), Kind.TRAIT) == [5000]
    assert not times(fight(own, idler(), 6000, presses=[(3000, 0, "f")]), Kind.TRAIT)


def test_a_heal_with_nobody_hurt_is_not_named():
    assert not times(fight(holding("nibble"), idler(), 15_000), Kind.TRAIT)


@pytest.mark.parametrize("trait", [name for name, each in TRAITS.items() if each.deed in (Deed.DELAY, Deed.LULL)])
def test_a_boss_has_no_trait_and_keeps_its_beat(trait):
    def beat(trait):
        raiders, rules = team(1, 5, trait), FormationParameters()
        boss = boss_side(PACK, RULES.raid, rules, PACK.final_forms[-1], raiders.fighters, 5)
        battle = Battle(Setup("formation", rules, 1, (raiders, boss)))
        battle.advance(40_000)
        assert not (boss.fighters[0].trait or battle.outcome)
        return times(battle, Kind.WINDUP, 1)

    assert beat(trait) == beat("")
