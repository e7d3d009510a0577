import dataclasses

import pytest

from engine.content.rules.keys import rules_with
from engine.game.core.duel_formats import all_formats, find_format
from engine.game.core.messages import Refusal


async def found(game, typed, rules=None):
    if rules:
        game.servers[1] = dataclasses.replace(await game.server(1), rules=rules_with(rules))
    async with game.scope(1) as scope:
        return await find_format(scope, typed)


async def test_each_ruleset_has_a_format_with_the_ladder_it_always_had(game):
    async with game.scope(1) as scope:
        formats = await all_formats(scope)
    assert [(each.key, each.rules.ruleset, each.board) for each in formats] == [
        ("tempo", "tempo", "duel:tempo"),
        ("formation", "formation", "duel:formation"),
        ("mercy", "mercy", "duel:mercy"),
        ("rental", "tempo", "duel:rental"),
        ("open", "tempo", "duel:open"),
    ]


@pytest.mark.parametrize(
    ("typed", "key"), [(None, "tempo"), ("FORMACAO", "formation"), (" aluguel", "rental"), ("rentel", "rental")]
)
async def test_a_format_is_found_as_people_type_it(game, typed, key):
    assert (await found(game, typed)).key == key


@pytest.mark.parametrize(
    ("typed", "reason"), [("ren", "did_you_mean"), ("zzz", "unknown_format"), ("f-1", "format_deleted")]
)
async def test_a_format_that_is_not_there_is_refused(game, typed, reason):
    with pytest.raises(Refusal) as refusal:
        await found(game, typed)
    assert refusal.value.reason == reason


async def test_the_default_follows_the_servers_ruleset_and_rules(game):
    default = await found(game, None, {"ruleset": "mercy", "battle.level_cap": 7})
    assert (default.key, default.rules.battle.level_cap) == ("mercy", 7)


async def test_rental_can_be_dealt_whatever_the_servers_rules(game):
    species = tuple(each.id for each in game.pack.final_forms)
    hostile = {"ruleset": "mercy", "tempo.team_size": 5, "entry.hand_size": 2, "entry.creatures": "own"}
    rules = (await found(game, "rental", hostile | {"battle.banned_species": species[1:]})).rules
    assert (rules.ruleset, rules.team_size("tempo"), rules.battle.banned_species) == ("tempo", 3, ())
    assert (rules.entry.creatures, rules.entry.hand_size) == ("draft", 6)
    rules = (await found(game, "rental", {"battle.banned_species": species[:2]})).rules
    assert rules.battle.banned_species == species[:2]
