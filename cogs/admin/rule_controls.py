"""The buttons, menus and forms of the rules. A `key` is a format's or an event's, or empty for the whole server."""

import discord

from cogs.admin import rule_actions as actions
from cogs.admin import rule_files
from cogs.admin.rule_actions import opened, to_edit, to_read, to_tune
from cogs.runtime.access import is_admin
from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.context import Context
from cogs.runtime.form_drafts import FormDrafts
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.screen import Json
from cogs.ui.screens.admin import rule_editor as editor
from cogs.ui.screens.admin.rule_changes import history_screen, revision_screen
from cogs.ui.screens.admin.rules import section_of, section_screen
from engine.game.admin import revisions
from engine.game.core.messages import Refusal


class RuleControls(Feature):
    reach = Reach.EVEN_BANNED

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._drafts = FormDrafts()

    @on_press("rules")
    async def open(self, ctx: Context, key: str = "", _: str = "") -> None:
        await actions.show(ctx, key or "".join(ctx.values))

    @on_press("rule_part")
    async def open_section(self, ctx: Context, key: str, section: str = "", page: int = 1, _: str = "") -> None:
        layer = await opened(ctx, key)
        if (section := section or "".join(ctx.values)) not in map(section_of, layer.keys):
            raise Refusal("stale")
        await ctx.show(section_screen(ctx.t, layer, section, page, admin=await is_admin(ctx)))

    @on_press("rule")
    async def open_rule(self, ctx: Context, key: str, rule: str = "", page: int = 1, _: str = "") -> None:
        layer = await opened(ctx, key)
        parameter = layer.parameter(rule or "".join(ctx.values))
        await ctx.show(editor.rule_screen(ctx.t, layer, parameter, page, admin=await is_admin(ctx)))

    @on_press("revisions")
    async def open_history(self, ctx: Context, key: str, page: int = 1, _: str = "") -> None:
        layer = await to_read(ctx, key)
        await ctx.show(history_screen(ctx.t, layer, await revisions.history(self.game, layer, page)))

    @on_press("revision")
    async def open_revision(self, ctx: Context, key: str, number: int, page: int = 1, _: str = "") -> None:
        layer, picked = await to_read(ctx, key), [int(each) for each in ctx.values if each.isdecimal()]
        if not (found := await revisions.read(self.game, ctx.who.server_id, picked or [number], layer.key)):
            raise Refusal("stale")
        await ctx.show(revision_screen(ctx.t, layer, found[0], page))

    @on_press("rules_export")
    async def export(self, ctx: Context, key: str) -> None:
        await actions.export(ctx, await to_read(ctx, key))

    @on_press("rules_manage")
    async def manage(self, ctx: Context, key: str) -> None:
        layer = await to_edit(ctx, key)
        await ctx.show(editor.manage_screen(ctx.t, layer, await revisions.links(self.game, layer)))

    @on_press("rule_form")
    async def ask_number(self, ctx: Context, key: str, rule: str, _after: int, way: str) -> None:
        layer = await to_tune(ctx, key)
        await self._drafts.open(ctx, editor.number_form(ctx.t, layer, layer.parameter(rule), way))

    @on_press("rule_set")
    async def set_value(self, ctx: Context, key: str, rule: str, after: int, way: str) -> None:
        if (layer := await to_tune(ctx, key)).edition != after:
            raise Refusal("rules_moved_on")
        with self._drafts.reading(ctx) as answers:
            if (parameter := layer.parameter(rule)).is_list:
                new = layer.toggling(parameter, ctx.values)
            else:
                new = layer.setting(parameter, answers.get(editor.VALUE) or ",".join(ctx.values))
            if way == editor.PREVIEW:
                await actions.preview(ctx, layer, new)
            else:
                await actions.change(ctx, layer, lambda _: new, after)

    @on_press("rule_drop")
    async def drop(self, ctx: Context, key: str, rule: str, after: int) -> None:
        await actions.change(ctx, await to_tune(ctx, key), lambda now: now.without(rule), after, "reset")

    @on_press("rule_step")
    async def step(self, ctx: Context, action: str, key: str, after: int) -> None:
        await actions.step(ctx, await to_edit(ctx, key), "undo" if action == "undo" else "redo", after)

    @on_press("rules_reset")
    async def ask_reset(self, ctx: Context, key: str) -> None:
        await actions.ask(ctx, layer := await to_edit(ctx, key), "reset", layer.blank)

    @on_press("confirm:rule")
    async def apply(self, ctx: Context, key: str, after: int, number: int) -> None:
        await actions.accept(ctx, await to_tune(ctx, key), number, after)

    @on_press("rules_upload")
    async def ask_file(self, ctx: Context, key: str) -> None:
        await ctx.responder.ask(editor.upload_form(ctx.t, await to_edit(ctx, key)))

    @on_press("rules_import")
    async def import_file(self, ctx: Context, key: str) -> None:
        layer = await to_edit(ctx, key)
        data: Json = dict(ctx.interaction.data or {})
        if not (sent := data.get("resolved", {}).get("attachments", {}).get(ctx.answers.get(editor.FILE))):
            raise Refusal("stale")
        # discord.py builds the attachment only for a form that it keeps in memory.
        await rule_files.import_file(ctx, layer, discord.Attachment(data=sent, state=ctx.interaction._state))
