"""The duel queue, as members use it. `queue_pairing` decides who meets whom.

Joining takes two steps. A panel is a follow-up, which Discord takes only after an interaction's answer, so `join` makes
the entry, the member is shown it, and only `present` lets it be paired.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import select

from engine.analysis.builds import Fitted
from engine.game.building.store import brought
from engine.game.core import notices
from engine.game.core.context import Game, PlayerScope, Scope, Who
from engine.game.core.duel_formats import DuelFormat, find_format, format_with_key
from engine.game.core.live_battles import MessageRef
from engine.game.core.messages import Refusal
from engine.game.core.visits import record_visit
from engine.game.duels.entry import Entry, enter
from engine.game.duels.queue_entries import CALL, INVITATION, change, entries, remove, tell
from engine.game.duels.queue_pairing import look, look_soon
from engine.storage.tables.opponents import QueueEntryRow as QueueEntryRow
from engine.storage.tables.opponents import queue_entries
from engine.storage.tables.players import players


@dataclass(frozen=True, slots=True)
class Place:
    row: QueueEntryRow
    format: DuelFormat
    team: Entry | None
    """As it would fight now; None if they will draft."""
    hand: Fitted | None
    """None unless teams are built."""


class Invitation(NamedTuple):
    format: DuelFormat
    names: list[str]
    """Of those who wait, longest first."""


async def join(game: Game, who: Who, ref: MessageRef, format_name: str | None, *, invited: bool = False) -> Place:
    """A member waits in one format at a time. Joining the same one again keeps their place, and renews it."""
    async with game.player_scope(who, write=True) as scope:
        await scope.require_free()
        duel_format = await find_format(scope, format_name)
        waiting = await entries(scope, format_key=duel_format.key)
        if invited and not waiting:
            raise Refusal("queue_invitation_over")
        expires_at = scope.now + 60_000 * duel_format.rules.battle.queue_minutes
        if row := next((each for each in waiting if each.player_id == scope.player.id), None):
            row = await change(scope, row, expires_at=expires_at, any_rating=row.any_rating or invited)
        else:
            await withdraw(scope, "switched", player_id=scope.player.id)
            row = await scope.tx.insert(
                QueueEntryRow,
                queue_entries,
                server_id=who.server_id,
                player_id=scope.player.id,
                user_id=who.user_id,
                format_key=duel_format.key,
                any_rating=invited,
                joined_at=scope.now,
                expires_at=expires_at,
                channel_id=ref.channel_id,
                language=ref.language,
            )
        await record_visit(scope, "queue")
        await look_soon(scope)
        return await _place(scope, row)


async def called(game: Game, who: Who, entry_id: int) -> Place:
    """The place of a member who answers a call, for `present`."""
    async with game.player_scope(who) as scope:
        row = await _own(scope, entry_id)
        await scope.require_free()
        return await _place(scope, row)


async def present(game: Game, server_id: int, entry_id: int, screen: MessageRef) -> bool:
    """The member has just been shown this private screen. True if an invitation now needs posting."""
    async with game.scope(server_id, write=True) as scope:
        if not (found := await entries(scope, id=entry_id)):
            raise Refusal("queue_not_in")
        tell(scope, found[0], "moved")
        if found[0].asked_until:
            await notices.close(scope, CALL, entry_id, {"state": "answered"})
        shown = {name: value for name, value in vars(screen).items() if name != "private"}
        row = await change(scope, found[0], seen_at=scope.now, asked_until=None, **shown)
        await look(scope)
        if not (still := await entries(scope, id=entry_id)):
            return False
        if row.partner_id and still[0].partner_id == row.partner_id:
            tell(scope, row, "held")
        notice = await notices.find(scope, INVITATION, row.format_key)
        if notice and not notice.final:
            await notices.touch(scope, INVITATION, row.format_key)
            return False
        if still[0].partner_id:
            return False
        await notices.post(
            scope, INVITATION, row.format_key, row.channel_id, language=row.language, delay_ms=notices.REPLYING_MS
        )
        return True


async def leave(game: Game, who: Who, entry_id: int) -> None:
    async with game.player_scope(who, write=True) as scope:
        await remove(scope, await _own(scope, entry_id), "left")
        await look_soon(scope)


async def withdraw(scope: Scope, why: str, **matching: Any) -> None:
    """Take out the entries with these values: those of a member who is banned or deleted, or of a deleted format."""
    for each in await entries(scope, **matching):
        for row in await entries(scope, id=each.id):  # as it stands now that its partner may have gone
            await remove(scope, row, why)
        await look_soon(scope)


async def invitation(game: Game, server_id: int, format_key: str) -> Invitation | None:
    async with game.scope(server_id) as scope:
        waiting = select(players.c.name).join(queue_entries).where(players.c.server_id == server_id)
        waiting = waiting.where(queue_entries.c.format_key == format_key)
        names = await scope.tx.column(waiting.order_by(queue_entries.c.id))
        duel_format = format_with_key(scope, format_key)
        return Invitation(duel_format, names) if duel_format and names else None


async def call(game: Game, server_id: int, entry_id: int) -> tuple[QueueEntryRow, DuelFormat] | None:
    """None unless that entry is being asked."""
    async with game.scope(server_id) as scope:
        asked = [row for row in await entries(scope, id=entry_id) if row.asked_until]
        return (asked[0], await find_format(scope, asked[0].format_key)) if asked else None


async def place_of(game: Game, row: QueueEntryRow) -> Place:
    async with game.player_scope(Who(row.server_id, row.user_id)) as scope:
        return await _place(scope, row)


async def exported(scope: PlayerScope) -> list[dict[str, object]]:
    columns = queue_entries.c["format_key", "joined_at", "expires_at"]
    return await scope.tx.mappings(select(*columns).filter_by(player_id=scope.player.id))


async def _own(scope: PlayerScope, entry_id: int) -> QueueEntryRow:
    if not (found := await entries(scope, id=entry_id)):
        raise Refusal("queue_not_in")
    if found[0].player_id != scope.player.id:
        raise Refusal("queue_not_yours")
    return found[0]


async def _place(scope: PlayerScope, row: QueueEntryRow) -> Place:
    duel_format = await find_format(scope, row.format_key)
    rules = duel_format.rules
    team = None if rules.entry.drafted else await enter(scope, rules, strict=True)
    return Place(row, duel_format, team, await brought(scope, rules, strict=True))
