"""The bundled roster is sound."""

import csv

import pytest

from engine.combat.elements import Element
from engine.combat.moves import EFFECT_VALUES
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.matching import fold
from engine.content.pack.files import BUNDLED, bundled_pack
from engine.content.pack.model import RARITIES, ROLES

PACK = bundled_pack()


def test_it_is_big_enough_and_covers_every_element():
    assert len(PACK.species) >= 24
    assert len(PACK.moves) >= 48
    assert len(PACK.starters) == 3
    assert {each.elements[0] for each in PACK.species.values()} == set(Element)
    assert {each.element for each in PACK.moves.values()} == set(Element)


@pytest.mark.parametrize("table", ["species", "moves"])
def test_no_id_is_repeated(table):
    with (BUNDLED / f"{table}.csv").open(encoding="utf-8", newline="") as file:
        assert [row["id"] for row in csv.DictReader(file)] == list(getattr(PACK, table))


def test_no_two_things_share_a_name():
    assert len({fold(each.name) for each in PACK.species.values()}) == len(PACK.species)
    for language in ("en", "pt-BR"):
        assert len({fold(names[language]) for names in PACK.move_names.values()} - {""}) == len(PACK.moves)


def test_moves():
    for move in PACK.moves.values():
        assert (move.category == "status") == (move.power == 0), move
        assert move.power or move.effects, move
        assert 0 < move.accuracy <= 100, move
        assert move.cooldown_ms > move.windup_ms, move
        assert move.windup_ms >= 3000 or (not move.windup_ms and move.total_power < 130), move
        for name, value, chance in move.effects:
            low, high = EFFECT_VALUES[name] or (0, 0)
            assert low <= value <= high, move
            assert 0 < chance <= 100, move


def test_species():
    for species in PACK.species.values():
        assert species.role in ROLES
        assert species.rarity in RARITIES
        assert len(set(species.elements)) == len(species.elements), species.id
        assert all(species.lore.values()), species.id
        assert PACK.form_at(PACK.line_of(species)[0], 100) in PACK.final_forms


def test_every_move_can_be_learned():
    assert {move for species in PACK.species.values() for move in species.known_at(100)} == set(PACK.moves)


@pytest.mark.parametrize("level", [1, 5, 50, 100])
def test_every_species_can_fight_on_its_defaults(level):
    for species in PACK.species.values():
        fighter = PACK.fighter(species, level, AVERAGE_ROLLS)
        assert len(set(fighter.moves)) == len(fighter.moves) <= 4, species.id
        assert any(move.power for move in fighter.moves), species.id
        assert sorted(fighter.orders) == list(range(len(fighter.moves))), species.id


def test_orders_for_a_forgotten_move_are_dropped():
    species = PACK.starters[0]
    moves = PACK.default_moves(species, 50)
    assert PACK.fighter(species, 50, AVERAGE_ROLLS, moves, ["gone", moves[2]]).orders == (2,)


def test_every_evolution_raises_every_stat():
    for species in PACK.species.values():
        if species.evolves_to:
            after = PACK.species[species.evolves_to]
            assert all(new > old for new, old in zip(after.base, species.base, strict=True)), species.id


@pytest.mark.parametrize(
    ("name", "status"),
    [("guarazar", ["pep_talk"]), ("remansor", ["stack_stones"]), ("galopavor", []), ("guaralume", [])],
)
def test_a_final_form_takes_a_status_move_that_suits_its_role(name, status):
    assert [move for move in PACK.default_moves(PACK.species[name], 50) if not PACK.moves[move].power] == status


def test_a_status_move_leaves_attacks_in_both_elements():
    species = PACK.species["araripex"]
    moves = [PACK.moves[move] for move in PACK.default_moves(species, 50)]
    assert not all(move.power for move in moves)
    assert {move.element for move in moves if move.power} >= set(species.elements)


def test_default_orders_begin_a_windup_then_support_it():
    orders = PACK.default_orders(PACK.species["guarazar"], ["hot_paws", "pep_talk", "live_wire", "crater_maker"])
    assert orders == ["crater_maker", "pep_talk", "live_wire", "hot_paws"]
