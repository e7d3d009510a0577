"""The controls on any battle's message."""

from cogs.live.broadcast import last_frame
from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.ui.screen import Screen
from engine.combat.kernel import FORFEIT
from engine.game import battle_loop
from engine.game.battles import store
from engine.game.core.live_battles import BattleRecord, LiveBattle
from engine.game.core.messages import Refusal


class BattleControls(Feature):
    @on_press("move")
    async def move(self, ctx: Context, battle_id: int, seat: int, action: str) -> None:
        if live := _live(ctx, battle_id):
            battle_loop.press(self.game, live, ctx.who.user_id, seat, action)
        await redraw(ctx, await _record(ctx, battle_id))

    @on_press("forfeit")
    async def forfeit(self, ctx: Context, battle_id: int) -> None:
        if live := _live(ctx, battle_id):
            battle_loop.press(self.game, live, ctx.who.user_id, live.record.seat_of(ctx.who.user_id), FORFEIT)
        await redraw(ctx, await _record(ctx, battle_id))

    @on_press("watch")
    async def watch(self, ctx: Context, battle_id: int) -> None:
        """Point to the battle's message or, if that is gone, post it afresh."""
        live = _live(ctx, battle_id)
        if not live or live.record.report:
            return await redraw(ctx, await _record(ctx, battle_id))
        live.record.seat_of(ctx.who.user_id)
        show, message_ref = self.bot.broadcasts.follow(live), live.message_ref
        if show.dark or not message_ref.message_id:
            return await show.answer(ctx.interaction, in_place=False)
        link = f"https://discord.com/channels/{ctx.who.server_id}/{message_ref.channel_id}/{message_ref.message_id}"
        return await ctx.show(Screen(body=ctx.t("frame.over_there", link=link)))


async def redraw(ctx: Context, record: BattleRecord) -> None:
    """Answer a press with the battle as it now stands."""
    live = _live(ctx, record.id)
    if live and not ctx.on_private_message:
        return await ctx.bot.broadcasts.follow(live).answer(ctx.interaction, in_place=True)
    if live:
        await ctx.bot.broadcasts.follow(live).settle()
    if record.report:
        return await ctx.update(await last_frame(ctx.game, ctx.t, record))
    if live and live.over:
        return await ctx.update(Screen(body=ctx.t("frame.recording")))
    raise Refusal("no_battle")


def _live(ctx: Context, battle_id: int) -> LiveBattle | None:
    live = ctx.game.live.get(battle_id)
    return live if live and live.record.server_id == ctx.who.server_id else None


async def _record(ctx: Context, battle_id: int) -> BattleRecord:
    live = _live(ctx, battle_id)
    return live.record if live else await store.look_up(ctx.game, ctx.who.server_id, battle_id)
