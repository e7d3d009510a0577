"""The buttons, menus and forms of /format's screens."""

from cogs.admin import format_actions as actions
from cogs.admin.format_actions import Found, find
from cogs.runtime.access import require_admin
from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.context import Context
from cogs.runtime.form_drafts import FormDrafts
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.screens.admin import format_admin, format_forms
from cogs.ui.screens.admin.format_forms import NAME, SOURCE
from cogs.ui.screens.admin.formats import FORMS, bans_screen, label
from engine.content.rules.keys import PARAMETERS, flatten, parse_value
from engine.content.rules.overrides import Overrides, format_keys
from engine.game.admin import format_list, format_rules, proposals
from engine.game.core.duel_formats import DuelFormat, formats_of
from engine.game.core.messages import Refusal


async def _as_admin(ctx: Context, key: str | None) -> Found:
    await require_admin(ctx)
    return await find(ctx, key, exactly=True)


class FormatControls(Feature):
    reach = Reach.EVEN_BANNED

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._drafts = FormDrafts()

    @on_press("formats")
    async def list_formats(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await actions.show_list(ctx, page)

    @on_press("format")
    async def open(self, ctx: Context, key: str = "") -> None:
        await actions.show_format(ctx, key or "".join(ctx.values))

    @on_press("format_bans")
    async def list_bans(self, ctx: Context, key: str, page: int = 1, _: str = "") -> None:
        await ctx.show(bans_screen(ctx.t, (await find(ctx, key)).format, page))

    @on_press("format_more")
    async def more(self, ctx: Context, key: str) -> None:
        found = await _as_admin(ctx, key)
        links = await format_rules.links(self.game, ctx.who.server_id, found.format)
        await ctx.show(format_admin.more_screen(ctx.t, found.format, found.edition, links, is_default=found.is_default))

    @on_press("format_new")
    async def ask_new(self, ctx: Context) -> None:
        default = await _as_admin(ctx, None)
        format_list.require_room(len(formats := formats_of(default.server, self.game.pack)))
        await self._drafts.open(ctx, format_forms.new_form(ctx.t, formats, default.key))

    @on_press("format_made")
    async def create(self, ctx: Context) -> None:
        await require_admin(ctx)
        with self._drafts.reading(ctx) as answers:
            await actions.create(ctx, answers.get(NAME, ""), answers.get(SOURCE))

    @on_press("format_form")
    async def ask_changes(self, ctx: Context, key: str, form: str) -> None:
        found = await _as_admin(ctx, key)
        if form not in (*FORMS, NAME):
            raise Refusal("stale")
        await self._drafts.open(ctx, format_forms.edit_form(ctx.t, found.format, form, found.edition))

    @on_press("format_filled")
    async def set_answers(self, ctx: Context, key: str, after: int, _form: str) -> None:
        """An answer that was left as it stood sets nothing, so that key goes on following the server."""
        await require_admin(ctx)

        def new(now: DuelFormat) -> Overrides:
            present, ruleset = flatten(now.rules), now.rules.ruleset
            asked = [name for name in format_keys(ruleset) if name in answers]
            given = {name: parse_value(PARAMETERS[name], answers[name], self.game.pack) for name in asked}
            altered = {name: value for name, value in given.items() if value != present[name]}
            if "ruleset" in altered and (size := f"{ruleset}.team_size") in given:  # the size shown goes with it
                altered[f"{altered['ruleset']}.team_size"] = given[size]
            return {**now.overrides, **{name: value for name, value in altered.items() if name in PARAMETERS}}

        with self._drafts.reading(ctx) as answers:
            await actions.change(ctx, key, "set", new, after)

    @on_press("format_named")
    async def rename(self, ctx: Context, key: str) -> None:
        await require_admin(ctx)
        with self._drafts.reading(ctx) as answers:
            await actions.rename(ctx, key, answers.get(NAME, ""))

    @on_press("format_default")
    async def choose_default(self, ctx: Context, key: str) -> None:
        await actions.choose_default(ctx, (await _as_admin(ctx, key)).key)

    @on_press("format_undo")
    async def undo(self, ctx: Context, key: str, after: int) -> None:
        await require_admin(ctx)
        await actions.show_revision(ctx, key, await format_rules.undo(self.game, ctx.who, key, after=after))

    @on_press("format_redo")
    async def redo(self, ctx: Context, key: str, after: int) -> None:
        await require_admin(ctx)
        await actions.show_revision(ctx, key, await format_rules.redo(self.game, ctx.who, key, after=after))

    @on_press("format_reset")
    async def ask_reset(self, ctx: Context, key: str) -> None:
        await actions.ask_reset(ctx, await _as_admin(ctx, key))

    @on_press("confirm:format")
    async def apply(self, ctx: Context, key: str, after: int, number: int) -> None:
        await require_admin(ctx)
        revision = await proposals.accept_for_format(self.game, ctx.who, key, number, after=after)
        await actions.show_revision(ctx, key, revision)

    @on_press("format_delete")
    async def ask_delete(self, ctx: Context, key: str) -> None:
        await actions.ask_delete(ctx, await _as_admin(ctx, key))

    @on_press("confirm:format_delete")
    async def delete(self, ctx: Context, key: str) -> None:
        await require_admin(ctx)
        gone = await format_list.delete(self.game, ctx.who, key)
        await actions.show_list(ctx, news=ctx.t("format.done.deleted", name=label(ctx.t, gone)))

    @on_press("format_export")
    async def export(self, ctx: Context, key: str) -> None:
        await actions.export(ctx, key)

    @on_press("format_history")
    async def turn_page(self, ctx: Context, key: str, page: int = 1, _: str = "") -> None:
        await actions.show_history(ctx, key, page)

    @on_press("format_revision")
    async def open_revision(self, ctx: Context, key: str, number: int, page: int = 1, _: str = "") -> None:
        picked, found = [int(each) for each in ctx.values if each.isdecimal()], await find(ctx, key)
        if not (revisions := await format_rules.read(self.game, ctx.who.server_id, found.format, picked or [number])):
            raise Refusal("stale")
        await ctx.show(format_admin.format_revision_screen(ctx.t, found.format, revisions[0], page))
