"""Which entrants are still in the server. Discord tells the bot of no member who leaves, so it has to ask.

`rounds` posts the question as a notice with no message: as each round opens, and before the prizes are paid.
"""

from collections.abc import Collection

from engine.game.core.context import Game
from engine.game.tournaments import entering, rounds, store
from engine.game.tournaments.store import RUNNING


async def answered(game: Game, server_id: int, tournament_id: int, gone: Collection[int], *, last: bool) -> None:
    """`gone` holds user ids."""
    async with game.scope(server_id, write=True) as scope:
        bracket = await store.read(scope, tournament_id)
        if bracket.tournament.status != RUNNING:
            return
        for each in bracket.entrants:
            if each.player_id and each.user_id in gone:
                await entering.remove(scope, bracket.tournament, each.id, each.player_id, "left")
        if last and bracket.tournament.plan.roll_ends_at:
            await rounds.finish(scope, await store.read(scope, tournament_id))


async def to_ask_after(game: Game, server_id: int, tournament_id: int, *, last: bool) -> list[int]:
    """The user ids of those who could take a place or, before the end, who have a match to play."""
    async with game.scope(server_id) as scope:
        bracket = await store.read(scope, tournament_id)
    asked = bracket.placeable if last else filter(bracket.is_still_in, bracket.entrants)
    return [each.user_id for each in asked if each.user_id and bracket.tournament.status == RUNNING]
