"""The options that name a rule or a value, and what is suggested for them."""

from collections.abc import Iterable

from discord import app_commands

from cogs.admin.rule_actions import to_read
from cogs.runtime.context import Context
from cogs.runtime.options import Autocomplete, Suggestions, suggesting
from cogs.ui.markup import clip
from cogs.ui.rule_words import choices_of, entry_name, range_text, rule_name, typed_value, value_words
from engine.content.rules.choice_names import ANY, choice_names
from engine.content.rules.keys import LONGEST_VALUE, PARAMETERS, Parameter, search_keys
from engine.game.admin.layers import Layer

Value = app_commands.Range[str, 1, LONGEST_VALUE]


def read_key(layer: Layer, typed: str) -> Parameter:
    """It may be a suggestion's label, with a value that has since changed."""
    return layer.parameter(typed.partition(" = ")[0] if " (" in typed else typed)


def keys(*, lists: bool = False) -> Autocomplete:
    @suggesting
    async def suggest(ctx: Context, typed: str) -> Suggestions:
        t, layer = ctx.t, await _layer(ctx)
        now, allowed = layer.values, [key for key in layer.keys if _takes_names(PARAMETERS[key]) or not lists]
        found = [key for key in search_keys(typed, layer.rules.ruleset) if key in allowed][:25]
        return [(f"{k} = {clip(value_words(t, k, now[k]), 16)} ({rule_name(t, k, in_section=True)})", k) for k in found]

    return suggest


@suggesting
async def values(ctx: Context, typed: str) -> Suggestions:
    layer = await _layer(ctx)
    parameter = read_key(layer, str(ctx.interaction.namespace.key or ""))
    if _takes_names(parameter):
        nothing = ("none", "none") if parameter.is_list else (ctx.t("rules.any"), ANY)
        return [nothing] * (not typed) + list(_entries(ctx, parameter, typed))
    if parameter.kind in ("switch", "choice"):
        return choices_of(ctx.t, parameter)
    known = {"now": typed_value(layer.values[parameter.key]), "default": typed_value(layer.beneath[parameter.key])}
    typed = typed.partition(" (")[0].strip()
    own = [(f"{typed} ({range_text(parameter)})", typed)] if 0 < len(typed) <= 30 else []
    return [*own, *((ctx.t(f"rules.{mark}", value=value), value) for mark, value in known.items())]


def entries(*, listed: bool) -> Autocomplete:
    """Those that are on the chosen list, or those that are not."""

    @suggesting
    async def suggest(ctx: Context, typed: str) -> Suggestions:
        layer = await _layer(ctx)
        parameter = read_key(layer, str(ctx.interaction.namespace.key or ""))
        present, found = layer.values[parameter.key], _entries(ctx, parameter, typed) if _takes_names(parameter) else ()
        if parameter.kind == "choices" and listed:
            present = present or parameter.choices
        return [(label, value) for label, value in found if (value.rpartition(",")[2] in present) == listed]

    return suggest


def _takes_names(parameter: Parameter) -> bool:
    return parameter.is_list or parameter.kind == "choices"


async def _layer(ctx: Context) -> Layer:
    return await to_read(ctx, ctx.interaction.namespace.format)


def _entries(ctx: Context, parameter: Parameter, typed: str) -> Iterable[tuple[str, str]]:
    """Completes the last name of those typed."""
    pack, (earlier, comma, last) = ctx.game.pack, typed.rpartition(",")
    names = parameter.names(pack) if parameter.is_list else choice_names(parameter.name, parameter.choices)
    found = names.search(last, len(pack.species) + len(pack.move_names))
    pairs = [(f"{earlier}{comma}{entry_name(ctx.t, parameter, each)}", f"{earlier}{comma}{each}") for each in found]
    return [pair for pair in pairs if max(map(len, pair)) <= 100]
