"""Telling members what an admin has corrected. A channel only calls them: what changed is for their own eyes."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select

from engine.game.core import notices
from engine.game.core.context import Game, PlayerScope, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.paging import PAGE_SIZE, Page, locate
from engine.storage.tables.corrections import CorrectionRow as CorrectionRow
from engine.storage.tables.corrections import corrections
from engine.storage.tables.players import players

NOTICE = "correction"
MOST_CALLED = 20
"""Any others learn of it on their home screen."""
RUN_MS = 3_600_000
"""A correction this soon after one that the member has not seen yet calls them no second time."""
LONGEST_REASON = 100


class Correction(NamedTuple):
    player_id: int
    cause: str
    unit: str
    amount: int
    creature_id: int | None = None
    species: str = ""
    level: int = 0


async def tell(scope: Scope, made: Sequence[Correction], channel_id: int, reason: str) -> None:
    """In that channel, if the game is played there."""
    if len(reason := " ".join(reason.split())) > LONGEST_REASON:
        raise Refusal("text_too_long", limit=LONGEST_REASON)
    concerned = [*dict.fromkeys(each.player_id for each in made)][:MOST_CALLED]
    lately = corrections.c.at.between(scope.now - RUN_MS, scope.now)
    unseen = select(corrections.c.player_id).where(corrections.c.player_id.in_(concerned), lately, ~corrections.c.seen)
    already = await scope.tx.column(unseen.distinct())
    await scope.tx.insert_all(corrections, [each._asdict() | {"at": scope.now, "reason": reason} for each in made])
    allowed, called = scope.server.channels, [each for each in concerned if each not in already]
    if called and (channel := channel_id if not allowed or channel_id in allowed else min(allowed)):
        await notices.post_once(scope, NOTICE, channel, {"players": called})


async def called_by(game: Game, notice: notices.NoticeRow) -> list[int]:
    """The Discord ids of those who still have an account."""
    async with game.scope(notice.server_id) as scope:
        theirs = select(players.c.user_id).where(players.c.id.in_(notices.data_of(notice)["players"]))
        return await scope.tx.column(theirs.order_by(players.c.id))


async def latest_of(scope: Scope, player_ids: Sequence[int]) -> int:
    """An id that grows with each correction to any of them."""
    return await scope.tx.value(select(func.max(corrections.c.id)).where(corrections.c.player_id.in_(player_ids))) or 0


async def has_unseen(scope: PlayerScope) -> bool:
    newest = select(corrections.c.seen).filter_by(player_id=scope.player.id).order_by(corrections.c.id.desc())
    return await scope.tx.value(newest.limit(1)) is False


async def page_of(scope: PlayerScope, page: int) -> Page[CorrectionRow]:
    own = corrections.c.player_id == scope.player.id
    page, skipped = locate(page, total := await scope.tx.count(corrections, own))
    newest = select(corrections).where(own).order_by(corrections.c.id.desc()).limit(PAGE_SIZE).offset(skipped)
    return Page(await scope.tx.all(CorrectionRow, newest), page, total)


async def read_own(game: Game, who: Who, page: int = 1) -> Page[CorrectionRow]:
    async with game.player_scope(who, write=True) as scope:
        await scope.tx.update(corrections, corrections.c.player_id == scope.player.id, ~corrections.c.seen, seen=True)
        return await page_of(scope, page)


async def exported(scope: PlayerScope) -> list[dict[str, object]]:
    own = select(*corrections.c[CorrectionRow._fields[2:]]).filter_by(player_id=scope.player.id)
    return await scope.tx.mappings(own.order_by(corrections.c.id))
