"""What both the commands and the buttons of the rules editor do."""

import contextlib
import re
from collections.abc import Callable

from cogs.admin.preview import show_preview
from cogs.runtime.access import is_admin, require_admin
from cogs.runtime.context import Context
from cogs.ui.screen import Button, Screen, Style, lines
from cogs.ui.screens.admin.events import event_screen
from cogs.ui.screens.admin.rule_changes import applied_screen, change_lines, question_screen, reach_lines
from cogs.ui.screens.admin.rules import rules_screen
from engine.content.matching import fold
from engine.content.rules.overrides import Overrides
from engine.content.rules.writer import write_format, write_rules
from engine.game.admin import format_list, revisions
from engine.game.admin.layers import Layer, layer_of
from engine.game.core.messages import Refusal
from engine.game.events import planning
from engine.game.events.layer import EventLayer, any_layer, event_layer, is_event_key


async def to_read(ctx: Context, typed: str | None) -> Layer:
    return layer_of(await ctx.game.server(ctx.who.server_id), ctx.game.pack, typed, exactly=False)


async def to_edit(ctx: Context, typed: str | None) -> Layer:
    """Every change begins here, which checks for an admin."""
    await require_admin(ctx)
    return layer_of(await ctx.game.server(ctx.who.server_id), ctx.game.pack, typed)


async def opened(ctx: Context, key: str) -> Layer:
    """For the controls that an event shares with the server and its formats. Only admins open an event."""
    return await to_tune(ctx, key) if is_event_key(key) else await to_read(ctx, key)


async def to_tune(ctx: Context, key: str) -> Layer:
    """As `to_edit`, where the key may be an event's."""
    await require_admin(ctx)
    return any_layer(await ctx.game.server(ctx.who.server_id), ctx.game.pack, key)


async def show_event(ctx: Context, event_id: int, *, made: bool = False) -> None:
    layer = event_layer(server := await ctx.game.server(ctx.who.server_id), ctx.game.pack, event_id)
    news = ctx.t("event.begun" if layer.event.running else "event.planned") if made else ""
    await ctx.show(event_screen(ctx.t, server, layer, news))


async def show(ctx: Context, typed: str | None, news: str = "") -> None:
    if isinstance(layer := await opened(ctx, typed or ""), EventLayer):
        return await show_event(ctx, layer.event.id)
    return await ctx.show(rules_screen(ctx.t, layer, admin=await is_admin(ctx), news=news))


async def show_applied(ctx: Context, layer: Layer, revision: revisions.Revision) -> None:
    await ctx.show(applied_screen(ctx.t, await to_read(ctx, layer.key), revision))


async def change(
    ctx: Context, layer: Layer, edit: Callable[[Layer], Overrides], after: int | None = None, action: str = "set"
) -> None:
    if isinstance(layer, EventLayer):
        await planning.change(ctx.game, ctx.who, layer.event.id, edit, after)
        return await show_event(ctx, layer.event.id)
    return await show_applied(ctx, layer, await revisions.change(ctx.game, ctx.who, layer.key, action, edit, after))


async def accept(ctx: Context, layer: Layer, number: int, after: int) -> None:
    if isinstance(layer, EventLayer):
        await planning.accept(ctx.game, ctx.who, layer.event.id, number, after)
        return await show_event(ctx, layer.event.id)
    return await show_applied(ctx, layer, await revisions.accept(ctx.game, ctx.who, layer.key, number, after))


async def step(ctx: Context, layer: Layer, action: str, after: int | None = None) -> None:
    await show_applied(ctx, layer, await revisions.step(ctx.game, ctx.who, layer.key, action, after))


async def preview(ctx: Context, layer: Layer, overrides: Overrides) -> None:
    changes = layer.changes(overrides := revisions.allowed(layer, overrides))
    apply = Button(await _proposal(ctx, layer, "set", overrides), ctx.t("rules.apply"), "✅", Style.GREEN)
    heading = lines(change_lines(ctx.t, changes, 1000), reach_lines(ctx.t, layer, changes))
    await show_preview(ctx, layer.rules, layer.rules_with(overrides), heading, apply, duels_only=bool(layer.format))


async def ask(ctx: Context, layer: Layer, action: str, overrides: Overrides, keeping: Overrides | None = None) -> None:
    """Before a change that drops something. `keeping` would drop nothing that the admin did not mention."""
    t, overrides = ctx.t, revisions.allowed(layer, overrides)
    buttons = [Button(await _proposal(ctx, layer, action, overrides), t(f"rules.drop.{action}"), style=Style.RED)]
    with contextlib.suppress(Refusal):  # the old values may not go with the new
        if keeping:
            route = await _proposal(ctx, layer, action, revisions.allowed(layer, keeping))
            buttons.append(Button(route, t(f"rules.keep.{action}"), style=Style.GREEN))
    await ctx.show(question_screen(t, layer, action, layer.changes(overrides), buttons))


async def make_format(ctx: Context, name: str, overrides: Overrides) -> None:
    await show(ctx, await format_list.create(ctx.game, ctx.who, name, overrides), ctx.t("format.done.created"))


async def export(ctx: Context, layer: Layer) -> None:
    if found := layer.format:
        stem = "-".join(re.findall("[a-z0-9]+", fold(found.name))) or found.key
        name, text = f"format-{stem}", write_format(found.name, found.rules, found.overrides)
    else:
        name, text = f"rules-{layer.revision}", write_rules(layer.rules)
    await ctx.reply(Screen(body=ctx.t("rules.exported"), files=[(f"wildring-{name}.toml", text.encode())]))


async def _proposal(ctx: Context, layer: Layer, action: str, overrides: Overrides) -> str:
    """The id of a button that gives the layer these overrides."""
    number = await revisions.propose(ctx.game, ctx.who, layer.key, action, overrides)
    return f"confirm:rule:{layer.key}:{layer.edition}:{number}"
