"""What both /format's commands and its buttons do. Whoever calls one that changes a format checks for an admin."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from cogs.runtime.access import is_admin
from cogs.runtime.context import Context
from cogs.ui.screen import Button, Screen, Style, lines
from cogs.ui.screens.admin import format_admin
from cogs.ui.screens.admin.formats import format_screen, list_screen
from cogs.ui.screens.admin.rule_changes import Changes
from engine.content.matching import fold
from engine.content.rules.overrides import Overrides, changes_made
from engine.content.rules.writer import write_format
from engine.game.admin import format_list, format_rules, proposals
from engine.game.admin.revision_log import Revision
from engine.game.core.duel_formats import DuelFormat, format_called, formats_of
from engine.game.core.messages import Refusal
from engine.game.core.servers import Server


class Found(NamedTuple):
    server: Server
    format: DuelFormat
    is_default: bool

    @property
    def key(self) -> str:
        return self.format.key

    @property
    def edition(self) -> int:
        return format_rules.edition(self.server, self.format)


async def find(ctx: Context, typed: str | None, *, exactly: bool = False) -> Found:
    """Whatever changes a format finds it `exactly`: a name one letter off may be that of another."""
    server = await ctx.game.server(ctx.who.server_id)
    found = format_called(server, ctx.game.pack, typed, exactly=exactly)
    return Found(server, found, found.key == format_called(server, ctx.game.pack, None).key)


async def show_list(ctx: Context, page: int = 1, *, news: str = "") -> None:
    default = await find(ctx, None)
    formats = formats_of(default.server, ctx.game.pack)
    await ctx.show(list_screen(ctx.t, formats, default.key, page, admin=await is_admin(ctx), news=news))


async def show_format(ctx: Context, typed: str | None, news: str = "") -> None:
    screen = await _screen(ctx, await find(ctx, typed))
    screen.body = lines(news or None, screen.body)
    await ctx.show(screen)


async def show_revision(ctx: Context, key: str, revision: Revision) -> None:
    found = await find(ctx, key)
    await ctx.show(format_admin.with_revision(ctx.t, await _screen(ctx, found), key, found.edition, revision))


async def change(
    ctx: Context, key: str, action: str, new: Callable[[DuelFormat], Overrides], after: int | None = None
) -> None:
    await show_revision(ctx, key, await format_rules.change(ctx.game, ctx.who, key, action, new, after=after))


def changes_to(ctx: Context, found: Found, overrides: Overrides) -> Changes:
    """What these overrides would change, or a Refusal."""
    stored, allowed = found.format.stored, format_rules.allowed(ctx.game, found.server, found.format, overrides)
    if allowed == stored.overrides and not stored.unread:
        raise Refusal("rules_unchanged")
    return changes_made(found.server.rules, found.key, stored.overrides, allowed, ctx.game.pack)


async def proposal(ctx: Context, found: Found, action: str, overrides: Overrides) -> str:
    """The id of a button that gives the format these overrides."""
    number = await proposals.propose_for_format(ctx.game, ctx.who, found.key, action, overrides)
    return f"confirm:format:{found.key}:{found.edition}:{number}"


async def ask(ctx: Context, found: Found, action: str, overrides: Overrides, kept: Mapping[str, object]) -> None:
    """Before a change that drops something. `kept` has the values that would drop nothing unmentioned."""
    t, changes = ctx.t, changes_to(ctx, found, overrides)
    buttons = [Button(await proposal(ctx, found, action, overrides), t(f"format.drop.{action}"), style=Style.RED)]
    if kept and _is_a_change(ctx, found, keeping := {**overrides, **kept}):
        buttons.append(
            Button(await proposal(ctx, found, action, keeping), t(f"format.keep.{action}"), style=Style.GREEN)
        )
    await ctx.show(format_admin.question_screen(t, found.format, t(f"format.warn.{action}"), changes, buttons))


async def ask_reset(ctx: Context, found: Found) -> None:
    await ask(ctx, found, "reset", {"ruleset": found.format.rules.ruleset}, {})


async def create(ctx: Context, name: str, source: str | None) -> None:
    await make(ctx, name, (await find(ctx, source)).format.overrides)


async def make(ctx: Context, name: str, overrides: Overrides) -> None:
    await show_format(ctx, await format_list.create(ctx.game, ctx.who, name, overrides), ctx.t("format.done.created"))


async def rename(ctx: Context, key: str, name: str) -> None:
    await format_list.rename(ctx.game, ctx.who, key, name)
    await show_format(ctx, key, ctx.t("format.done.renamed"))


async def choose_default(ctx: Context, key: str) -> None:
    await format_list.choose_default(ctx.game, ctx.who, key)
    await show_format(ctx, key, ctx.t("format.done.default" if key else "format.done.no_default"))


async def ask_delete(ctx: Context, found: Found) -> None:
    losses = await format_list.losses(ctx.game, ctx.who.server_id, found.key)
    await ctx.show(format_admin.delete_screen(ctx.t, found.format, losses))


async def show_history(ctx: Context, typed: str, page: int = 1) -> None:
    found = (await find(ctx, typed)).format
    revisions = await format_rules.history(ctx.game, ctx.who.server_id, found, page)
    await ctx.show(format_admin.format_history_screen(ctx.t, found, revisions))


async def export(ctx: Context, typed: str) -> None:
    found = (await find(ctx, typed)).format
    stem = "-".join(re.findall("[a-z0-9]+", fold(found.name))) or found.key
    file = f"wildring-format-{stem}.toml", write_format(found.name, found.rules, found.overrides).encode()
    await ctx.reply(Screen(body=ctx.t("format.exported"), files=[file]))


def _is_a_change(ctx: Context, found: Found, overrides: Overrides) -> bool:
    try:
        return bool(changes_to(ctx, found, overrides))
    except Refusal:  # the old values may not go with the new
        return False


async def _screen(ctx: Context, found: Found) -> Screen:
    return format_screen(ctx.t, found.format, is_default=found.is_default, admin=await is_admin(ctx))
