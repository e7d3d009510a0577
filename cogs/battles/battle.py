"""The controls on a battle's messages."""

from cogs.live.compose import RING, Overlay, last_frame
from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.battle.scene import Scene
from engine.combat.kernel import FORFEIT
from engine.game import battle_loop
from engine.game.battles import store
from engine.game.battles.advance import wait_for_player
from engine.game.core.live_battles import LiveBattle
from engine.game.core.messages import Refusal
from engine.game.players import stage


class BattleControls(Feature):
    reach = Reach.ANY_CHANNEL

    @on_press("move", steers=True)
    async def move(self, ctx: Context, battle_id: int, seat: int, action: str) -> None:
        taken = True
        if action != FORFEIT and (live := _live(ctx, battle_id)):
            taken = battle_loop.press(self.game, live, ctx.who.user_id, seat, action)
            wait_for_player(self.game, live, False)
        await redraw(ctx, battle_id, Overlay(ignored=not taken, pressed=action))

    @on_press("eat", steers=True)
    async def eat(self, ctx: Context, battle_id: int, seat: int) -> None:
        await self.move(ctx, battle_id, seat, "item." + "".join(ctx.values[:1]))

    @on_press("explain")
    async def explain(self, ctx: Context, battle_id: int, page: int) -> None:
        await redraw(ctx, battle_id, Overlay(help_page=max(0, page)))

    @on_press("stage")
    async def switch_stage(self, ctx: Context, state: str, battle_id: int) -> None:
        await stage.switch(self.game, ctx.who, on=state == "on")
        await redraw(ctx, battle_id, Overlay(help_page=1))

    @on_press("forfeit", spends=True)  # it appears where Back was
    async def ask_to_give_up(self, ctx: Context, battle_id: int) -> None:
        await redraw(ctx, battle_id, Overlay(asking=True))

    @on_press("confirm:forfeit")
    async def give_up(self, ctx: Context, battle_id: int) -> None:
        if live := _live(ctx, battle_id):
            seat = live.record.seat_of(ctx.who.user_id)
            battle_loop.press(self.game, live, ctx.who.user_id, seat, FORFEIT)
            await battle_loop.free_leaver(self.game, live, seat)
        await redraw(ctx, battle_id)

    @on_press("controls")
    async def controls(self, ctx: Context, battle_id: int) -> None:
        await redraw(ctx, battle_id)

    @on_press("watch", steers=True)
    async def watch(self, ctx: Context, battle_id: int, _place: str = "") -> None:
        await redraw(ctx, battle_id)


async def redraw(ctx: Context, battle_id: int, overlay: Overlay = RING) -> None:
    """Answer a player's press with their panel, or with the result."""
    live = _live(ctx, battle_id)
    if live and not (live.record.report and ctx.who.user_id not in [each.user_id for each in live.record.participants]):
        seat = live.record.seat_of(ctx.who.user_id)
        return await ctx.bot.shown_battles.follow(live).answer(ctx.interaction, seat, ctx.t.language, overlay)
    record = live.record if live else await store.look_up(ctx.game, ctx.who.server_id, battle_id)
    if not record.report:
        raise Refusal("no_battle")
    own = [seat for seat in record.steered if record.participants[seat].user_id == ctx.who.user_id]
    alone = ctx.on_private_message or record.is_solo
    return await ctx.update(await last_frame(ctx.game, Scene(ctx.t, record, own[0] if own and alone else None)))


def _live(ctx: Context, battle_id: int) -> LiveBattle | None:
    live = ctx.game.live.get(battle_id)
    return live if live and live.record.server_id == ctx.who.server_id else None
