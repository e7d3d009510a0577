"""Command options that several cogs take: fixed choices, and names with autocomplete."""

import functools
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from discord import app_commands

from cogs.runtime.base_bot import Interaction
from cogs.runtime.context import Context
from cogs.ui.markup import clip
from config.catalogue import ENGLISH, catalogue, language_name, languages
from engine.combat.elements import Element
from engine.combat.registry import RULESETS
from engine.content.matching import Names
from engine.errors import Unavailable
from engine.game.core.messages import Refusal
from engine.game.creatures import collection
from engine.game.creatures.ownership import Creature

Typed = app_commands.Range[str, 1, 100]
Suggestions = Iterable[tuple[str, str]]
"""(label, value) pairs."""


def choices(table: str, values: Iterable[str]) -> list[app_commands.Choice[str]]:
    """Labelled from the catalogue's `table.value`."""
    labels = {value: f"{table}.{value}" for value in values}
    return [
        app_commands.Choice(name=app_commands.locale_str(str(catalogue(ENGLISH)[key]), key=key), value=value)
        for value, key in labels.items()
    ]


RULESET_CHOICES = choices("ruleset", RULESETS)


def language_choices() -> list[app_commands.Choice[str]]:
    named = [app_commands.Choice(name=language_name(each), value=each) for each in languages()]
    return [*choices("language", ["auto"]), *named]


def suggesting(
    source: Callable[[Context, str], Awaitable[Suggestions]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    """Makes an autocomplete callback that fits Discord's limits, and offers nothing rather than fail."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            found = list(await source(Context(interaction), typed))
        except (Refusal, Unavailable):
            return []
        return [app_commands.Choice(name=clip(label, 100), value=value) for label, value in found[:25]]

    return complete


@suggesting
async def own_creatures(ctx: Context, typed: str) -> Suggestions:
    return [_suggestion(ctx, each) for each in await collection.suggest(ctx.game, ctx.who, typed)]


@suggesting
async def team_members(ctx: Context, typed: str) -> Suggestions:
    return [_suggestion(ctx, each) for each in await collection.suggest(ctx.game, ctx.who, typed, team_only=True)]


@suggesting
async def any_element(ctx: Context, typed: str) -> Suggestions:
    return [(ctx.t.element(each), each) for each in element_names().search(typed)]


@suggesting
async def any_species(ctx: Context, typed: str) -> Suggestions:
    return [(ctx.t.species(each), each) for each in ctx.game.pack.species_by_name.search(typed)]


@functools.cache
def element_names() -> Names[str]:
    return Names(
        (str(name), element.value)
        for element in Element
        for language in languages()
        if (name := catalogue(language).get(f"element.{element}"))
    )


def resolve(names: Names[str], typed: str, label: Callable[[str], str]) -> str:
    """What a typed option means. A member can always submit something that autocomplete never offered."""
    found = names.find(typed)
    if len(found) == 1:
        return found[0]
    if near := found or names.search(typed, 3):
        raise Refusal("did_you_mean", query=typed, options=", ".join(label(each) for each in near[:3]))
    raise Refusal("unknown_name", query=typed)


def _suggestion(ctx: Context, creature: Creature) -> tuple[str, str]:
    species = f" ({creature.species.name})" if creature.nickname else ""
    level = ctx.t("creature.level", level=creature.level)
    return f"#{creature.number} {creature.name}{species} · {level}", f"#{creature.number}"
