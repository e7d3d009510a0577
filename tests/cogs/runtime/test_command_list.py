"""How many slash commands there are, who sees them, and that texts name only those that the reader can use."""

import re

import pytest
from discord import app_commands

from config.catalogue import catalogue, languages

MOST, MOST_FOR_A_MEMBER = 85, 55
CONTRACT = """
start, capture, collection element, codex entry, daily, profile, replay battle, leaderboard board,
team.show, team.save name, team.use name, team.forget name, team.build code,
creature.info creature, creature.favourite creature, creature.rename creature name, creature.tidy,
duel.challenge opponent format best_of, duel.practice format, duel.queue format, duel.ladder format,
tower.climb ruleset, save.create slot name, save.load slot, market.sell creature price, market.browse, raid.start,
tournament.create name format system round_hours day hour weekly, tournament.start, tournament.show,
ruleset.show format, ruleset.set key value format, ruleset.add key value format, ruleset.import file,
format.create name, arena.grant member coins species level, arena.ban member days reason, arena.unban member,
arena.event name hours key value,
arena.member member,
arena.setup, arena.check, arena.audit, arena.activity, arena.season, arena.board board, arena.timezone zone
"""
"""Commands, each with its options, that operators' scripts rely on."""


@pytest.fixture
def commands(world):
    return {
        each.qualified_name: each for each in world.bot.tree.walk_commands() if isinstance(each, app_commands.Command)
    }


def visible(commands):
    """Discord hides a group's commands all together."""
    return {name for name, each in commands.items() if (each.root_parent or each).default_permissions is None}


async def test_the_budget(commands):
    assert len(commands) <= MOST
    assert len(visible(commands)) <= MOST_FOR_A_MEMBER


async def test_the_names_that_scripts_rely_on(commands):
    for name, *options in map(str.split, CONTRACT.split(",")):
        assert set(options) <= {each.display_name for each in commands[name.replace(".", " ")].parameters}, name


async def test_texts_name_only_commands_that_every_member_sees(commands):
    """Holders of the admin role read admins' screens, and see no more commands than other members."""
    seen = visible(commands)
    seen |= {name.split()[0] for name in seen}
    named = {
        (language, key, name)
        for language in languages()
        for key, text in catalogue(language).items()
        for name in re.findall(r"`/([a-z]+(?: [a-z]+)?)(?=[ `])", str(text))
    }
    assert len(named) > 100
    assert sorted(each for each in named if each[2] not in seen) == []
