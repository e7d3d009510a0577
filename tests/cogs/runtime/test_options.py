"""A client may send a suggestion's label in place of its value."""

import pytest
from discord import app_commands

from tests.support.playing import finish, join, stock

BESIDE = {"key": ["tempo.damage_scale", "battle.banned_species", "ruleset"]}
"""Suggestions for one option may depend on another."""
FORMAT = "Cup (1) · a = b"


def required(command, member):
    fillers = {"string": "x", "integer": 1, "user": member, "boolean": True, "format": FORMAT}
    fillers["attachment"] = ("f.toml", b"x")
    return {
        each.name: each.choices[0].value if each.choices else fillers.get(each.name, fillers[each.type.name])
        for each in command.parameters
        if each.required
    }


@pytest.mark.parametrize("locale", ["en-US", "pt-BR"])
async def test_every_label_of_every_option_reaches_its_command_as_the_value(world, locale, monkeypatch):
    ana = await join(world, "Ana", admin=True, locale=locale)
    await stock(world, ana, "guarazar", count=2)
    await ana.slash("creature rename", creature="#2", name="שלום · (a) = b")
    await ana.slash("team save", name="שלום")
    await ana.slash("daily")
    for _ in range(2):  # two purchases that read the same
        await ana.press(await ana.slash("shop"), "buy")
    await finish(world, await ana.slash("duel practice"))
    await ana.slash("ruleset add", key="banned_species", value="zabumbo")
    await ana.slash("format create", name=FORMAT)
    await ana.slash("ruleset add", format=FORMAT, key="banned_moves", value="Pata Quente")
    await ana.slash("tournament create", name=FORMAT)
    received = {}

    async def record(_command, interaction, arguments):
        received.update(arguments)
        await interaction.response.send_message("ok")

    monkeypatch.setattr(app_commands.Command, "_do_call", record)
    commands = [each for each in world.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    for command, option in ((each, p.name) for each in commands for p in each.parameters if p.autocomplete):
        name, others = command.qualified_name, required(command, ana)
        others.pop(option, None)
        tried = 0
        siblings = [each.name for each in command.parameters if each.name != option]
        for beside in [{key: each} for key in siblings for each in BESIDE.get(key, ())] or [{}]:
            offers = [await ana.suggest(name, option, typed, **others | beside) for typed in ("", "r")]
            for offer in offers[0][:3] + offers[1][-2:]:
                await ana.slash(name, **others | beside, **{option: offer["name"]})
                assert received[option] == offer["value"], (name, option, offer)
                tried += 1
        assert tried, f"/{name} suggests no {option} here: give Ana something to suggest"


async def test_a_label_works_unprompted_and_beside_another_option(world):
    ana = await join(world, "Ana", admin=True)
    assert "Strong against 🔥 Fire" in (await ana.slash("collection", strong_against="🔥 Fire")).text
    key = (await ana.suggest("ruleset set", "key", "tempo.damage_scale"))[0]
    by_label, by_value = [await ana.suggest("ruleset set", "value", "", key=key[part]) for part in ("name", "value")]
    assert by_label == by_value != []
