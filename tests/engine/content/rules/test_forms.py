from dataclasses import replace

import pytest

from engine.analysis.deals import loans
from engine.combat.dice import dice_from, pick, shuffled
from engine.combat.stats import AVERAGE_ROLLS, Rolls, Stats, roll
from engine.content.pack.files import bundled_pack
from engine.content.rules.forms import Choices, as_loan, grown_fighter
from engine.content.rules.model import Rules

PACK, RULES = bundled_pack(), Rules()
FIRST, MIDDLE, FINAL = PACK.line_of(PACK.starters[1])
AWFUL = Rolls(Stats(0, 0, 0, 0, 0, 0), 900, "reckless")


def grown(species, level=50, rules=RULES, rolls=AVERAGE_ROLLS, **choices):
    return grown_fighter(PACK, rules, species, level, rolls, Choices(**choices))


def moves(fighter):
    return [each.id for each in fighter.moves]


def orders(fighter):
    return [fighter.moves[index].id for index in fighter.orders]


def test_it_keeps_its_look_and_takes_all_else_from_the_form_of_that_level():
    young, adult = grown(FIRST), PACK.fighter(FINAL, 50, AVERAGE_ROLLS)
    assert (young.species, young.form, young.handicap) == (FIRST.id, FINAL.id, 2 * RULES.entry.evolution_percent)
    assert (young.elements, young.moves, young.orders) == (adult.elements, adult.moves, adult.orders)
    assert sum(as_loan(RULES, adult).stats) < sum(young.stats) < sum(grown(MIDDLE).stats) < sum(adult.stats)
    assert grown(FINAL) == adult


def test_it_never_grows_into_a_banned_form():
    def form(*banned):
        return grown(FIRST, rules=Rules(battle={"banned_species": [each.id for each in banned]})).form

    assert [form(FINAL), form(MIDDLE), form(MIDDLE, FINAL)] == [MIDDLE.id, FINAL.id, ""]


def test_a_low_cap_takes_grown_creatures_and_loans_back_alike():
    veteran = grown(FINAL, 10, moves=PACK.default_moves(FINAL, 50), chosen_at=50)
    assert (veteran.form, veteran.handicap, veteran.stats) == (FIRST.id, 0, grown(FIRST, 10).stats)
    assert len(veteran.moves) == 4 and set(moves(veteran)) <= set(FIRST.known_at(10))
    lent = loans(PACK, RULES, 1, 5, beside=(), level=10)
    assert len(lent) == 5 and all(PACK.species[each.species] in PACK.first_forms for each in lent)


def test_no_loan_is_of_a_line_that_the_team_has():
    rules = Rules(battle={"banned_species": [each for each in PACK.species if each not in (FINAL.id, "guarazar")]})
    assert {loans(PACK, rules, seed, 1, beside=[FIRST.id], level=50)[0].species for seed in range(9)} == {"guarazar"}


def test_a_banned_move_gives_way_to_another():
    banned = moves(grown(FIRST))[0]
    fighter = grown(FIRST, rules=Rules(battle={"banned_moves": [banned]}))
    assert len(fighter.moves) == 4 and banned not in moves(fighter)


@pytest.mark.parametrize("level", [5, 20, 50])
def test_whatever_its_rolls_each_evolution_helps_and_no_stat_is_below_a_loans(level):
    dice = dice_from("forms", level)
    for first in PACK.first_forms:
        loan = as_loan(RULES, PACK.fighter(PACK.form_at(first, level), level, AVERAGE_ROLLS))
        for rolls in (AWFUL, roll(dice), roll(dice)):
            stats = [loan.stats, *(grown(each, level, rolls=rolls).stats for each in PACK.line_of(first))]
            assert all(list(column) == sorted(column) for column in zip(*stats, strict=True))


def test_moves_chosen_young_never_keep_out_a_later_one_however_far_it_has_grown_since():
    dice = dice_from("chosen")
    for first in PACK.first_forms:
        known, line = first.known_at(5), PACK.line_of(first)
        attack = pick(dice, [move for move in known if PACK.moves[move].power])
        chosen = list(dict.fromkeys([attack, *shuffled(dice, known)]))[:4]
        young, old = (grown(each, moves=chosen, chosen_at=5) for each in (first, line[-1]))
        assert set(moves(grown(first))) - set(known) <= set(moves(young)) and len(young.moves) <= 4
        assert moves(young) == moves(old)


def test_moves_chosen_with_all_in_view_stand():
    chosen = FINAL.known_at(50)[:4]
    assert set(chosen) != set(PACK.default_moves(FINAL, 50))
    assert moves(grown(FINAL, moves=chosen, chosen_at=50)) == chosen


def test_written_orders_hold_back_what_they_did_and_starve_no_later_move():
    equipped, usual = PACK.default_moves(FIRST, 5), orders(grown(FIRST))
    old = [move for move in usual if move in equipped]
    assert 0 < len(old) < len(usual)
    assert orders(grown(FIRST, orders=old, equipped=equipped)) == usual
    others = [move for move in equipped if move != old[0]]
    fighter = grown(FIRST, orders=others, equipped=equipped)
    assert set(orders(fighter)) == set(usual) - {old[0]} and replace(fighter, orders=()) == replace(
        grown(FIRST), orders=()
    )
