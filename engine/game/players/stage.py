"""Whether a member's panels open with the stage."""

from typing import NamedTuple

from engine.game.core.context import Game, Who


class StageChoice(NamedTuple):
    on: bool
    allowed: bool
    """By the server's admins."""


async def read(game: Game, who: Who) -> StageChoice:
    async with game.player_scope(who) as scope:
        return StageChoice(scope.player.stage, scope.server.stage)


async def switch(game: Game, who: Who, *, on: bool) -> None:
    """It holds at once, also in a battle under way."""
    async with game.player_scope(who, write=True) as scope:
        await scope.change(stage=on)
        if live := game.live.get(await scope.battle_id() or 0):
            seat, change = live.record.seat_of(who.user_id), live.stage_off.discard if on else live.stage_off.add
            scope.tx.on_commit.append(lambda: change(seat))
