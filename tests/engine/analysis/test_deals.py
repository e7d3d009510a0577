from itertools import pairwise

import pytest

from engine.analysis.deals import deal, loans, sensible_pick
from engine.analysis.matchups import edges
from engine.analysis.picks import outlook
from engine.combat.moves import SCUFFLE
from engine.combat.registry import RULESETS
from engine.combat.setup import Side
from engine.combat.simulation import play
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules

PACK = bundled_pack()
LEGENDARIES = [each.id for each in PACK.species.values() if each.rarity == "legendary"]
ORDINARY = [each.id for each in PACK.final_forms if each.id not in LEGENDARIES]


def only(*species):
    return Rules(battle={"banned_species": [each for each in PACK.species if each not in species]})


def names(fighters):
    return [each.species for each in fighters]


def fighters(*species):
    return [PACK.fighter(PACK.species[each], 50, AVERAGE_ROLLS) for each in species]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_deal_is_two_different_hands_of_ready_final_forms_that_can_fight(ruleset):
    rules = Rules(ruleset=ruleset, battle={"level_cap": 40})
    hands = deal(PACK, rules, 1, size=6, legendaries=1)
    assert hands == deal(PACK, rules, 1, size=6, legendaries=1) != deal(PACK, rules, 2, size=6, legendaries=1)
    assert set(names(hands[0])) != set(names(hands[1]))
    for hand in hands:
        assert len(set(names(hand))) == len(hand) == 6
        assert all(each == PACK.fighter(PACK.species[each.species], 40, AVERAGE_ROLLS) for each in hand)
        assert not any(PACK.species[each].evolves_to for each in names(hand))
    count = rules.team_size(ruleset)
    sides = [Side(tuple(own[i] for i in sensible_pick(rules, own, foe, count, 3))) for own, foe in (hands, hands[::-1])]
    assert [len(side.fighters) for side in sides] == [count, count]
    assert play(rules.setup(ruleset, 1, tuple(sides))).outcome


def test_hands_are_far_more_even_than_those_of_two_unrelated_deals():
    def tilt(pairs):
        return sum(abs(outlook(edges(Rules(), *hands), 3).edge) for hands in pairs)

    deals = [deal(PACK, Rules(), seed, size=6, legendaries=1) for seed in range(20)]
    assert 3 * tilt(deals) < tilt((one[0], other[1]) for one, other in pairwise(deals))


@pytest.mark.parametrize("limit", [0, 1, 2])
def test_a_hand_keeps_to_the_limit_on_legendaries(limit):
    rules = only(*LEGENDARIES, *ORDINARY[:8])
    hands = [hand for seed in range(8) for hand in deal(PACK, rules, seed, size=6, legendaries=limit)]
    assert {len(hand) for hand in hands} == {6}
    assert max(sum(each in LEGENDARIES for each in names(hand)) for hand in hands) == limit


@pytest.mark.parametrize("left", [0, 1, 2, 6, 7])
def test_a_tiny_pool_gives_smaller_or_overlapping_hands(left):
    first, second = deal(PACK, only(*ORDINARY[:left]), 1, size=6, legendaries=1)
    assert len(set(names(first))) == len(first) == len(set(names(second))) == len(second) == min(left, 6)
    assert set(names(first + second)) == set(ORDINARY[:left])


def test_a_banned_move_is_replaced_and_the_usual_moves_stay_as_they_were():
    [usual] = fighters(ORDINARY[0])
    banned = usual.moves[0].id
    rules = Rules(battle={"banned_species": only(ORDINARY[0]).battle.banned_species, "banned_moves": [banned]})
    for [dealt] in (*deal(PACK, rules, 1, size=6, legendaries=1), loans(PACK, rules, 1, 1, beside=(), level=50)):
        assert len(dealt.moves) == 4
        assert banned not in [move.id for move in dealt.moves]
    assert fighters(ORDINARY[0]) == [usual]


def test_with_every_move_banned_creatures_scuffle():
    first, second = deal(PACK, Rules(battle={"banned_moves": list(PACK.moves)}), 1, size=6, legendaries=1)
    assert {each.moves for each in first + second} == {(SCUFFLE,)}


@pytest.mark.parametrize(("count", "picked"), [(3, ()), (3, (5,)), (3, (4, 0)), (3, (2, 1, 0)), (9, (3,))])
def test_a_pick_completes_what_was_picked(count, picked):
    pick = sensible_pick(Rules(), fighters(*ORDINARY[:6]), fighters(*ORDINARY[6:12]), count, 1, picked)
    assert pick[: len(picked)] == picked
    assert len(set(pick) & set(range(6))) == len(pick) == min(count, 6)


def test_a_pick_answers_the_rivals_hand():
    hand = fighters("guarazar", "porakao")
    for rival, answer in (("bromelica", 0), ("fornalesma", 1)):
        picks = [sensible_pick(Rules(), hand, fighters(rival), 1, seed) for seed in range(20)]
        assert picks.count((answer,)) >= 18


def test_a_pick_cannot_be_read_from_the_hands():
    hand, rival = deal(PACK, Rules(), 1, size=6, legendaries=1)
    assert len({frozenset(sensible_pick(Rules(), hand, rival, 3, seed)) for seed in range(30)}) >= 3


@pytest.mark.parametrize("seed", range(5))
def test_loans_are_ordinary_final_forms_of_elements_that_the_team_lacks(seed):
    rules = Rules(battle={"banned_species": ORDINARY[10:20]})
    lent = loans(PACK, rules, seed, 4, beside=["guarito"], level=45)
    assert [each.level for each in lent] == [45] * 4
    assert set(names(lent)) <= set(ORDINARY) - set(ORDINARY[10:20])
    assert len({"fire", *(each.elements[0] for each in lent)}) == 5


@pytest.mark.parametrize("seed", range(3))
def test_a_creature_that_joins_the_team_takes_one_loans_place_and_the_rest_stay(seed):
    before = set(names(loans(PACK, Rules(), seed, 4, beside=["guarito"], level=50)))
    for joining in ORDINARY:
        assert set(names(loans(PACK, Rules(), seed, 3, beside=["guarito", joining], level=50))) < before


def test_loans_repeat_a_species_or_are_legendary_only_when_nothing_else_is_left():
    def lent(*allowed):
        return names(loans(PACK, only(*allowed), 1, 2, beside=["guarazar"], level=50))

    assert lent("guarazar", "encantor", "pirua", LEGENDARIES[0]) == ["encantor", "pirua"]
    assert lent("guarazar", LEGENDARIES[0]) == ["guarazar"] * 2
    assert lent(LEGENDARIES[0]) == [LEGENDARIES[0]] * 2
    assert lent() == []
