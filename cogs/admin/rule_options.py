"""The options that name a rule or a value: what is suggested, and what a suggestion's label means when sent."""

from collections.abc import Iterable

from discord import app_commands

from cogs.runtime.context import Context
from cogs.runtime.options import Autocomplete, Suggestions, suggesting
from cogs.ui.markup import clip
from cogs.ui.screens.admin.rules import entry_name, range_text, value_text
from engine.content.rules import overrides
from engine.content.rules.keys import LONGEST_VALUE, PARAMETERS, Parameter, flatten, resolve_key, search_keys
from engine.content.rules.model import Rules
from engine.game.admin.revisions import refusing_bad_rules
from engine.game.core.duel_formats import DuelFormat, format_called
from engine.game.core.servers import DEFAULT_RULES

Value = app_commands.Range[str, 1, LONGEST_VALUE]


def read_key(typed: str, rules: Rules) -> Parameter:
    with refusing_bad_rules():
        return resolve_key(typed.partition(" = ")[0] if " (" in typed else typed, rules.ruleset)


def read_format_key(typed: str, rules: Rules) -> Parameter:
    with refusing_bad_rules():
        return overrides.format_parameter(typed.partition(" = ")[0] if " (" in typed else typed, rules.ruleset)


def read_value(parameter: Parameter, typed: str) -> str:
    return typed if parameter.is_list else typed.partition(" (")[0]


@suggesting
async def keys(ctx: Context, typed: str) -> Suggestions:
    rules = await _rules(ctx)
    return _described(ctx, rules, search_keys(typed, rules.ruleset)[:25])


@suggesting
async def list_keys(ctx: Context, typed: str) -> Suggestions:
    rules = await _rules(ctx)
    return _described(ctx, rules, [key for key in search_keys(typed, rules.ruleset) if PARAMETERS[key].is_list])


@suggesting
async def format_keys(ctx: Context, typed: str) -> Suggestions:
    rules = await _rules(ctx)
    allowed = overrides.format_keys(rules.ruleset)
    return _described(ctx, rules, [key for key in search_keys(typed, rules.ruleset) if key in allowed][:25])


@suggesting
async def overridden_keys(ctx: Context, typed: str) -> Suggestions:
    found = await _format(ctx)
    tuned = found.stored.overrides.keys() - {"ruleset"}
    return _described(ctx, found.rules, [key for key in search_keys(typed, found.rules.ruleset) if key in tuned][:25])


def ban_names(kind: str, *, listed: bool) -> Autocomplete:
    """Species or moves that a format bans, or that it does not."""

    @suggesting
    async def names(ctx: Context, typed: str) -> Suggestions:
        return _by_listing(ctx, await _rules(ctx), PARAMETERS[f"battle.banned_{kind}"], typed, listed=listed)

    return names


@suggesting
async def values(ctx: Context, typed: str) -> Suggestions:
    t, rules = ctx.t, await _rules(ctx)
    parameter = _chosen(ctx, rules)
    if parameter.is_list:
        return [("none", "none")] * (not typed) + _entries(ctx, parameter, typed)
    if parameter.kind in ("switch", "choice"):
        return [(each, each) for each in parameter.choices or ("true", "false")]
    marks = {"now": flatten(rules), "default": flatten(DEFAULT_RULES)}
    known = {mark: value_text(each[parameter.key]) for mark, each in marks.items()}
    own = [(f"{typed} ({range_text(t, parameter)})", typed)] if 0 < len(typed.strip()) <= 30 else []
    return [*own, *((t(f"rules.{mark}", value=value), value) for mark, value in known.items())]


@suggesting
async def unlisted_entries(ctx: Context, typed: str) -> Suggestions:
    rules = await _rules(ctx)
    return _by_listing(ctx, rules, _chosen(ctx, rules), typed, listed=False)


@suggesting
async def listed_entries(ctx: Context, typed: str) -> Suggestions:
    rules = await _rules(ctx)
    return _by_listing(ctx, rules, _chosen(ctx, rules), typed, listed=True)


async def _rules(ctx: Context) -> Rules:
    """Those of the format that the command names, if it names one."""
    if ctx.interaction.namespace.format:
        return (await _format(ctx)).rules
    return (await ctx.game.server(ctx.who.server_id)).rules


async def _format(ctx: Context) -> DuelFormat:
    return format_called(await ctx.game.server(ctx.who.server_id), ctx.game.pack, ctx.interaction.namespace.format)


def _chosen(ctx: Context, rules: Rules) -> Parameter:
    return read_key(str(ctx.interaction.namespace.key or ""), rules)


def _described(ctx: Context, rules: Rules, found: Iterable[str]) -> Suggestions:
    t, now = ctx.t, {key: clip(value_text(value), 12) for key, value in flatten(rules).items()}
    return [(f"{key} = {now[key]} ({range_text(t, PARAMETERS[key])}) {t(f'parameter.{key}')}", key) for key in found]


def _by_listing(ctx: Context, rules: Rules, parameter: Parameter, typed: str, *, listed: bool) -> Suggestions:
    if not parameter.is_list:
        return []
    present = flatten(rules)[parameter.key]
    found = _entries(ctx, parameter, typed, limit=len(ctx.game.pack.species) + len(ctx.game.pack.move_names))
    return [(label, value) for label, value in found if (value.rpartition(",")[2] in present) == listed]


def _entries(ctx: Context, parameter: Parameter, typed: str, limit: int = 25) -> list[tuple[str, str]]:
    """Completes the last name of those typed."""
    earlier, comma, last = typed.rpartition(",")
    found = parameter.names(ctx.game.pack).search(last, limit)
    pairs = [(f"{earlier}{comma}{entry_name(ctx.t, parameter, each)}", f"{earlier}{comma}{each}") for each in found]
    return [pair for pair in pairs if max(map(len, pair)) <= 100]
