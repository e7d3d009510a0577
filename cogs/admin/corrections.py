"""The buttons of a member's record that put a wrong right."""

from cogs.admin.members import MemberCommands
from cogs.runtime.context import Context
from cogs.runtime.menus import picked_number
from cogs.runtime.router import on_press
from cogs.ui.screens.admin import corrections as screens
from cogs.ui.screens.admin.member import number_form
from engine.game.admin.corrections import reversing, taking, voiding
from engine.game.admin.corrections.plans import Plan
from engine.game.admin.records.deals import DealId
from engine.game.core.context import Who


class CorrectionButtons(MemberCommands):
    """`user_id` is always the member whose record is open."""

    @on_press("reverse")
    async def ask_reversal(
        self, ctx: Context, kind: str, deal_id: int, user_id: int, seize: int = 0, then: str = ""
    ) -> None:
        reversal = await reversing.preview(self.game, ctx.who.server_id, DealId(kind, deal_id), seize=bool(seize))
        await ctx.show(screens.reversal_question(ctx.t, reversal, user_id, bool(seize), then, None))

    @on_press("confirm:reverse")
    async def reverse(
        self, ctx: Context, kind: str, deal_id: int, user_id: int, seize: int, then: str, mark: str
    ) -> None:
        t, deal, seizing = ctx.t, DealId(kind, deal_id), bool(seize)
        reversal, done = await reversing.reverse(self.game, ctx.who, deal, mark, *_telling(ctx), seize=seizing)
        if not done:
            return await ctx.show(screens.reversal_question(t, reversal, user_id, seizing, then, t("correct.changed")))
        news, (first_kind, _, first_id) = screens.done_lines(t, reversal.plan), then.partition("-")
        if not first_id.isdecimal():
            return await self._show(ctx, await self._member(ctx, user_id), news)
        first = await reversing.preview(self.game, ctx.who.server_id, DealId(first_kind, int(first_id)))
        return await ctx.show(screens.reversal_question(t, first, user_id, False, "", news + "\n"))

    @on_press("with_reason")
    async def ask_reason(self, ctx: Context, confirmation: str) -> None:
        await ctx.responder.ask(screens.reason_form(ctx.t, confirmation))

    @on_press("member_move")
    async def pick_new_owner(self, ctx: Context, user_id: int, creature_id: int) -> None:
        await self._ask_move(ctx, user_id, creature_id, ctx.picked_member[0])

    @on_press("member_remove")
    async def ask_removal(self, ctx: Context, user_id: int, creature_id: int) -> None:
        await self._ask_move(ctx, user_id, creature_id, None)

    @on_press("take_creature")
    async def ask_move_again(self, ctx: Context, user_id: int, creature_id: int, to_id: int) -> None:
        await self._ask_move(ctx, user_id, creature_id, await self._member(ctx, to_id) if to_id else None)

    @on_press("confirm:take_creature")
    async def move_creature(self, ctx: Context, user_id: int, creature_id: int, to_id: int, mark: str) -> None:
        member, to = await self._member(ctx, user_id), await self._member(ctx, to_id) if to_id else None
        plan, done = await taking.move_creature(self.game, ctx.who, member, creature_id, to, mark, *_telling(ctx))
        if done:
            return await self._show(ctx, member, screens.done_lines(ctx.t, plan))
        return await _show_move(ctx, plan, user_id, creature_id, to, ctx.t("correct.changed"))

    @on_press("member_take")
    async def ask_coins(self, ctx: Context, user_id: int) -> None:
        if not ctx.answers:
            route, title = f"member_take:{user_id}", ctx.t("correct.take.button")
            return await self._drafts.open(ctx, number_form(ctx.t, route, title, "take", taking.MAX_TAKEN))
        coins = self._typed_number(ctx, 1, taking.MAX_TAKEN)
        plan = await taking.preview_coins(self.game, await self._member(ctx, user_id), coins)
        return await _show_taking(ctx, plan, user_id, coins, None)

    @on_press("confirm:take_coins")
    async def take_coins(self, ctx: Context, user_id: int, coins: int, mark: str) -> None:
        member = await self._member(ctx, user_id)
        plan, done = await taking.take_coins(self.game, ctx.who, member, coins, mark, *_telling(ctx))
        if done:
            return await self._show(ctx, member, screens.done_lines(ctx.t, plan))
        return await _show_taking(ctx, plan, user_id, coins, ctx.t("correct.changed"))

    @on_press("member_void")
    async def ask_void(self, ctx: Context, user_id: int, _: str = "") -> None:
        """From a button for all their duels, or from a menu of rivals."""
        rival = await self._member(ctx, picked_number(ctx)) if ctx.values else None
        plan = await voiding.preview(self.game, await self._member(ctx, user_id), rival)
        await ctx.show(screens.void_question(ctx.t, plan, None))

    @on_press("confirm:void")
    async def void_duels(self, ctx: Context, user_id: int, rival_id: int, mark: str) -> None:
        member, rival = await self._member(ctx, user_id), await self._member(ctx, rival_id) if rival_id else None
        plan, done = await voiding.void_duels(self.game, ctx.who, member, mark, *_telling(ctx), rival)
        if done:
            return await self._show(ctx, member, ctx.t("correct.void.done", count=plan.duels))
        return await ctx.show(screens.void_question(ctx.t, plan, ctx.t("correct.changed")))

    async def _ask_move(self, ctx: Context, user_id: int, creature_id: int, to: Who | None) -> None:
        plan = await taking.preview_move(self.game, await self._member(ctx, user_id), creature_id, to)
        await _show_move(ctx, plan, user_id, creature_id, to, None)


async def _show_move(
    ctx: Context, plan: Plan, user_id: int, creature_id: int, to: Who | None, news: str | None
) -> None:
    title = ctx.t("correct.move.title" if to else "correct.remove.title")
    route = f"take_creature:{user_id}:{creature_id}:{to.user_id if to else 0}"
    await ctx.show(screens.taking_question(ctx.t, plan, title, route, user_id, news))


async def _show_taking(ctx: Context, plan: Plan, user_id: int, coins: int, news: str | None) -> None:
    title, route = ctx.t("correct.take.title"), f"take_coins:{user_id}:{coins}"
    await ctx.show(screens.taking_question(ctx.t, plan, title, route, user_id, news))


def _telling(ctx: Context) -> tuple[int, str]:
    """Where those concerned are called, and the reason that they are given."""
    return ctx.interaction.channel_id or 0, ctx.answers.get("reason", "")
