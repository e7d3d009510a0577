"""/arena member, and the pages behind it."""

import discord

from cogs.admin.arena_group import arena
from cogs.admin.members import MemberCommands
from cogs.runtime.base_bot import Interaction
from cogs.runtime.context import Context
from cogs.runtime.menus import picked_number
from cogs.runtime.router import on_press
from cogs.ui.form import Form, Question
from cogs.ui.screens.admin import record_pages as pages
from engine.game.admin import member_record
from engine.game.admin.records import holdings, rivals, statement


class RecordPages(MemberCommands):
    @arena.command(name="member")
    async def member_record(self, interaction: Interaction, member: discord.User) -> None:
        """Admins: see a member's trades, coins and rivals, and put a wrong right

        Args:
            member: Whose record; paste the id of one who has left
        """
        ctx = Context(interaction)
        await self._show(ctx, ctx.member(member))

    @on_press("member_deals")
    async def turn_deals(self, ctx: Context, user_id: int, page: int, _: str) -> None:
        await self._show(ctx, await self._member(ctx, user_id), page=page)

    @on_press("member_other")
    async def open_other(self, ctx: Context) -> None:
        await self._show(ctx, await self._member(ctx, picked_number(ctx)))

    @on_press("member_ledger")
    async def show_ledger(self, ctx: Context, user_id: int, page: int = 1, _: str = "") -> None:
        member = await self._member(ctx, user_id)
        await ctx.show(pages.ledger_screen(ctx.t, member, await statement.read(self.game, member, page)))

    @on_press("member_rating")
    async def show_rivals(self, ctx: Context, user_id: int, page: int = 1, _: str = "") -> None:
        member = await self._member(ctx, user_id)
        await ctx.show(pages.rating_screen(ctx.t, member, await rivals.read(self.game, member, page)))

    @on_press("member_corrections")
    async def show_corrections(self, ctx: Context, user_id: int, page: int = 1, _: str = "") -> None:
        member = await self._member(ctx, user_id)
        made = await member_record.corrections_to(self.game, member, page)
        await ctx.show(pages.corrections_screen(ctx.t, member, made))

    @on_press("member_owned")
    async def show_creatures(self, ctx: Context, user_id: int, page: int = 1, _: str = "") -> None:
        member = await self._member(ctx, user_id)
        await ctx.show(pages.creatures_screen(ctx.t, member, await holdings.read(self.game, member, page)))

    @on_press("member_find")
    async def find_creature(self, ctx: Context, user_id: int) -> None:
        if not ctx.answers:
            question = Question("query", ctx.t("record.owned.query"), longest=40)
            return await self._drafts.open(ctx, Form(f"member_find:{user_id}", ctx.t("record.owned.find"), [question]))
        member = await self._member(ctx, user_id)
        with self._drafts.reading(ctx) as answers:
            found = await holdings.find(self.game, member, answers.get("query", ""))
        return await ctx.show(pages.creatures_screen(ctx.t, member, found))

    @on_press("member_owned_pick")
    async def show_creature(self, ctx: Context, user_id: int) -> None:
        member = await self._member(ctx, user_id)
        await ctx.show(pages.creature_screen(ctx.t, member, await holdings.one(self.game, member, picked_number(ctx))))
