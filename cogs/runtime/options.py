"""Command options that several cogs take: fixed choices, and names with autocomplete."""

import functools
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from discord import app_commands

from cogs.runtime.base_bot import BaseBot, Interaction
from cogs.runtime.context import Context
from cogs.ui.discord_internals import completers
from cogs.ui.markup import clip
from config.catalogue import ENGLISH, catalogue, languages
from engine.combat.elements import Element
from engine.combat.registry import RULESETS
from engine.content.matching import Names
from engine.errors import Unavailable
from engine.game.core.messages import Refusal
from engine.game.creatures import collection
from engine.game.creatures.ownership import Creature
from engine.game.duels.match_store import BEST_OF

Suggestions = Iterable[tuple[str, str]]
"""(label, value) pairs. A label starts with words that find it, before any " · ", " = " or " ("."""
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]
_LEADING_WORDS = re.compile(r"[^\w#]*(.*?)(?: [·=(]|$)", re.DOTALL)


class TypedText(app_commands.Transformer[BaseBot]):
    @property
    def min_value(self) -> int:
        return 1

    @property
    def max_value(self) -> int:
        return 100

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        option = next(name for name, each in interaction.namespace if each is value)
        await _read_labels(interaction)
        return str(interaction.namespace[option])


Typed = app_commands.Transform[str, TypedText]
"""Text of up to 100 characters. In a command that takes one, each suggestion's label stands for its value."""


def choices(table: str, values: Iterable[str]) -> list[app_commands.Choice[str]]:
    """Labelled from the catalogue's `table.value`."""
    return [app_commands.Choice(name=_label(f"{table}.{value}"), value=value) for value in values]


def _label(key: str) -> app_commands.locale_str:
    return app_commands.locale_str(str(catalogue(ENGLISH)[key]), key=key)


RULESET_CHOICES = choices("ruleset", RULESETS)
BEST_OF_CHOICES = [app_commands.Choice(name=_label(f"match.games.{each}"), value=each) for each in BEST_OF]


def suggesting(source: Callable[[Context, str], Awaitable[Suggestions]]) -> Autocomplete:
    """Makes an autocomplete callback that fits Discord's limits, and offers nothing rather than fail."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        await _read_labels(interaction, but=typed)  # what is suggested may depend on another option
        try:
            found = list(dict.fromkeys(await source(Context(interaction), typed)))[:25]
        except (Refusal, Unavailable):
            return []
        uses = Counter(label for label, _ in found)
        return [
            app_commands.Choice(name=clip(label if uses[label] == 1 else f"{label} ({value})", 100), value=value)
            for label, value in found
        ]

    return complete


async def _read_labels(interaction: Interaction, but: str | None = None) -> None:
    """Some clients send a suggestion's label in place of its value. Puts the values back, once an interaction."""
    command = interaction.command
    if "labels_read" in interaction.extras or not isinstance(command, app_commands.Command):
        return
    interaction.extras["labels_read"] = True
    for name, complete in completers(command):
        text = getattr(interaction.namespace, name)
        if isinstance(text, str) and text is not but:
            setattr(interaction.namespace, name, await _value_of(interaction, complete, text))


async def _value_of(
    interaction: Interaction, complete: Callable[..., Awaitable[list[app_commands.Choice[str]]]], text: str
) -> str:
    """Asks for the suggestions again, so that nothing is remembered and a label outlives a restart."""
    leading = _LEADING_WORDS.match(text)
    for query in dict.fromkeys((text, leading[1] if leading else text)):
        offers = await complete(interaction, query)
        # Some options also suggest whatever was typed, which says nothing about it.
        if labelled := [each.value for each in offers if each.name.strip() == text.strip() and each.value != text]:
            return labelled[0]
    return text


@suggesting
async def own_creatures(ctx: Context, typed: str) -> Suggestions:
    return [creature_suggestion(ctx, each) for each in await collection.suggest(ctx.game, ctx.who, typed)]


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


def creature_suggestion(ctx: Context, creature: Creature) -> tuple[str, str]:
    species = f" ({creature.species.name})" if creature.name != creature.species.name else ""
    level = ctx.t("creature.level", level=creature.level)
    return f"#{creature.number} {creature.name}{species} · {level}", f"#{creature.number}"
