"""The controls on any battle's message."""

from cogs.ui.broadcast import last_frame
from cogs.ui.context import Context
from cogs.ui.host import Feature
from cogs.ui.router import on_press
from cogs.ui.screen import Screen
from engine.combat.kernel import FORFEIT
from engine.game import arena, battles
from engine.game.live import Bout, Live
from engine.game.notes import Refusal


class BattleControls(Feature):
    @on_press("move")
    async def move(self, ctx: Context, battle_id: int, seat: int, action: str) -> None:
        if live := _live(ctx, battle_id):
            arena.press(self.game, live, ctx.who.user_id, seat, action)
        await redraw(ctx, await _bout(ctx, battle_id))

    @on_press("forfeit")
    async def forfeit(self, ctx: Context, battle_id: int) -> None:
        if live := _live(ctx, battle_id):
            arena.press(self.game, live, ctx.who.user_id, arena.seat_of(live.bout, ctx.who.user_id), FORFEIT)
        await redraw(ctx, await _bout(ctx, battle_id))

    @on_press("watch")
    async def watch(self, ctx: Context, battle_id: int) -> None:
        """Point to the battle's message or, if that is gone, post it afresh."""
        live = _live(ctx, battle_id)
        if not live or live.bout.report:
            return await redraw(ctx, await _bout(ctx, battle_id))
        arena.seat_of(live.bout, ctx.who.user_id)
        show, post = self.bot.stage.follow(live), live.post
        if show.dark or not post.message_id:
            return await show.answer(ctx.interaction, in_place=False)
        link = f"https://discord.com/channels/{ctx.who.server_id}/{post.channel_id}/{post.message_id}"
        return await ctx.show(Screen(body=ctx.t("frame.over_there", link=link)))


async def redraw(ctx: Context, bout: Bout) -> None:
    """Answer a press with the battle as it now stands."""
    live = _live(ctx, bout.id)
    if live and not ctx.on_private_message:
        return await ctx.bot.stage.follow(live).answer(ctx.interaction, in_place=True)
    if live:
        await ctx.bot.stage.follow(live).settle()
    if bout.report:
        return await ctx.update(await last_frame(ctx.game, ctx.t, bout))
    if live and live.over:
        return await ctx.update(Screen(body=ctx.t("frame.recording")))
    raise Refusal("no_battle")


def _live(ctx: Context, battle_id: int) -> Live | None:
    live = ctx.game.live.get(battle_id)
    return live if live and live.bout.server_id == ctx.who.server_id else None


async def _bout(ctx: Context, battle_id: int) -> Bout:
    live = _live(ctx, battle_id)
    return live.bout if live else await battles.look_up(ctx.game, ctx.who.server_id, battle_id)
