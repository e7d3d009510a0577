"""A star keeps a replay from being pruned, and lists it for the member who gave it."""

from typing import NamedTuple

from sqlalchemy import select

from engine.game.battles.replays import read_replay
from engine.game.battles.store import find_record
from engine.game.core.context import DAY_MS, Game, PlayerScope, Scope, Who
from engine.game.core.live_battles import BattleRecord
from engine.game.core.messages import Refusal
from engine.game.core.paging import Page, page_of
from engine.game.old_replays.finals import is_final
from engine.game.old_replays.pruning import reconsider
from engine.storage.tables.battles import battles
from engine.storage.tables.players import players
from engine.storage.tables.stars import stars

MOST_STARS = 25


class Keeping(NamedTuple):
    """What stands between a replay and its pruning, as one member sees it."""

    starred: bool
    starred_by_others: bool
    final: bool
    due_at: int | None
    """From when it may go, but for the above. None where nothing is pruned."""
    overdue: bool

    @property
    def hangs_on_own_star(self) -> bool:
        return self.starred and self.overdue and not (self.starred_by_others or self.final)


async def keeping(game: Game, who: Who, record: BattleRecord) -> Keeping:
    async with game.scope(who.server_id) as scope:
        return await _keeping(scope, who, record)


async def _keeping(scope: Scope, who: Who, record: BattleRecord) -> Keeping:
    tx, days = scope.tx, scope.game.replay_days
    givers = set(await tx.column(select(players.c.user_id).join(stars).where(stars.c.battle_id == record.id)))
    ended_at = await tx.value(select(battles.c.ended_at).filter_by(id=record.id))
    due_at = ended_at + days * DAY_MS if days and ended_at else None
    overdue = due_at is not None and due_at <= scope.now
    return Keeping(
        who.user_id in givers, bool(givers - {who.user_id}), await is_final(tx, record.kind), due_at, overdue
    )


async def star(game: Game, who: Who, battle_id: int) -> None:
    async with game.player_scope(who, write=True) as scope:
        await read_replay(scope, battle_id)  # refuses a battle with none
        new = await scope.tx.insert_new(stars, player_id=scope.player.id, battle_id=battle_id, starred_at=scope.now)
        if new and await scope.tx.count(stars, stars.c.player_id == scope.player.id) > MOST_STARS:
            raise Refusal("stars_full", most=MOST_STARS)


async def unstar(game: Game, who: Who, battle_id: int, *, sure: bool = False) -> bool:
    """False, with nothing changed, if that would cost the replay and the member is not yet `sure`."""
    async with game.player_scope(who, write=True) as scope:
        if not sure and (await _keeping(scope, who, await find_record(scope, battle_id))).hangs_on_own_star:
            return False
        own = (stars.c.player_id == scope.player.id, stars.c.battle_id == battle_id)
        await reconsider(scope.tx, select(stars.c.battle_id).where(*own))
        await scope.tx.delete(stars, *own)
        return True


async def starred(game: Game, who: Who, number: int) -> Page[BattleRecord]:
    """The newest battle first."""
    async with game.player_scope(who) as scope:
        own = select(stars.c.battle_id).filter_by(player_id=scope.player.id).order_by(stars.c.battle_id.desc())
        page = page_of(await scope.tx.column(own), number)
        return Page([await find_record(scope, each) for each in page.items], page.number, page.total)


async def release(scope: Scope, player_id: int) -> None:
    """Before an account is deleted, which takes its stars along."""
    await reconsider(scope.tx, select(stars.c.battle_id).filter_by(player_id=player_id))


async def exported(scope: PlayerScope) -> list[dict[str, object]]:
    own = select(stars.c.battle_id.label("battle"), stars.c.starred_at).where(stars.c.player_id == scope.player.id)
    return await scope.tx.mappings(own.order_by(stars.c.battle_id))
