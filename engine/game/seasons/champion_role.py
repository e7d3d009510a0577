"""Who should have the champion role, and who may still have it. `cogs.boards.champion_role` tells Discord."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from engine.game.core import notices
from engine.game.core.alarms import clear_alarm, set_alarm
from engine.game.core.context import Game, Scope
from engine.game.seasons.hall_of_fame import places_in, redraw_mentions
from engine.game.seasons.schedule import change_settings, settings_of
from engine.storage.tables.seasons import RoleHolderRow, role_holders

MOVE, TROUBLE = "champion_role", "champion_trouble"
RETRY_MS = 3_600_000
ABSENT = "absent"
"""The trouble that no admin can mend: the champion has left the server."""


class Move(NamedTuple):
    role_id: int | None
    champions: Sequence[int]
    """Those who are to have that role."""
    former: Sequence[RoleHolderRow]


async def ask_to_move(scope: Scope, _: str = "") -> None:
    """A notice with no message: it is owed until done, and a server's moves take turns as a channel's posts do."""
    held = await scope.tx.count(role_holders, role_holders.c.server_id == scope.server.id)
    if held or (await settings_of(scope)).role_id:
        await notices.post(scope, MOVE, "", scope.server.id)


async def member_changed(scope: Scope, user_id: int) -> None:
    """Call as a member is banned, unbanned or about to be deleted."""
    if scope.server.season - 1 in await redraw_mentions(scope, user_id):
        await ask_to_move(scope)


async def try_again(game: Game, server_id: int) -> None:
    async with game.scope(server_id, write=True) as scope:
        await ask_to_move(scope)


async def next_move(game: Game, server_id: int) -> Move:
    async with game.scope(server_id) as scope:
        role_id = (await settings_of(scope)).role_id
        places = await places_in(scope, scope.server.season - 1) if role_id else []
        champions = [each.user_id for each in places if each.place == 1 and each.user_id]
        held = await scope.tx.all(RoleHolderRow, select(role_holders).filter_by(server_id=server_id))
    return Move(role_id, champions, [each for each in held if each.role_id != role_id or each.user_id not in champions])


async def giving(game: Game, server_id: int, role_id: int, user_id: int) -> None:
    """Call first, so that no crash leaves the role with somebody unrecorded."""
    async with game.database.write(server_id) as tx:
        await tx.insert_new(role_holders, server_id=server_id, role_id=role_id, user_id=user_id)


async def taken_back(game: Game, holder: RoleHolderRow) -> None:
    async with game.database.write(holder.server_id) as tx:
        await tx.delete(role_holders, *(role_holders.c[name] == value for name, value in holder._asdict().items()))


async def moved(game: Game, server_id: int, trouble: str) -> None:
    """With trouble it is tried again each hour, and the announcement channel hears of it once."""
    async with game.scope(server_id, write=True) as scope:
        await (
            set_alarm(scope, scope.alarms.champion_role, "", scope.now + RETRY_MS)
            if trouble
            else clear_alarm(scope, scope.alarms.champion_role, "")
        )
        if trouble == (await settings_of(scope)).role_trouble:
            return
        await change_settings(scope, role_trouble=trouble)
        if trouble not in ("", ABSENT) and (channel_id := scope.server.announce_channel_id):
            await notices.post_once(scope, TROUBLE, channel_id, {"trouble": trouble})
