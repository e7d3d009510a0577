"""Finished battles, read back from what was stored. Nothing here consults today's rules or pack."""

import math
import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

from sqlalchemy import Select, func, select

from engine.combat import records
from engine.combat.events import Event, Kind
from engine.combat.kernel import Command
from engine.combat.moments import Moment, moments
from engine.combat.setup import SIDES
from engine.game.battles.store import read_kind, read_record
from engine.game.core.context import Game, Scope, Who
from engine.game.core.live_battles import BattleKind, BattleRecord, Report
from engine.game.core.messages import Refusal
from engine.game.core.paging import PAGE_SIZE, Page, last_page, locate, page_of
from engine.storage.tables.battles import BattleRow, battles, seats
from engine.storage.tables.players import players
from engine.versioning import Json

EVENTS_A_PAGE = 60
"""As many as fit a message when none is folded."""
_NUMBER = re.compile(r"\s*#?(\d{1,15})(?:\s+·.*|\s*)")
"""`7`, `#7`, or a suggestion's whole label."""

Health = tuple[tuple[int, ...], ...]
"""HP by side, then by slot."""


class Entry(NamedTuple):
    """A battle from one player's side."""

    id: int
    kind: BattleKind
    ruleset: str
    result: str
    rival: str
    """Empty for the computer, or for a player who has deleted their account."""
    ended_at: int


class _Fought(NamedTuple):
    id: int
    kind: str
    ruleset: str
    context: Json
    ended_at: int
    result: str
    rival: str | None


class Pruned(Refusal):
    """The replay is gone. It carries the result, for a caller that can show that instead."""

    def __init__(self, record: BattleRecord, report: Report) -> None:
        super().__init__("replay_pruned", number=record.id)
        self.record, self.report = record, report


@dataclass(frozen=True)
class Replay:
    record: BattleRecord
    report: Report
    revision: int
    events: list[Event]
    commands: list[Command] = field(default_factory=list)
    during: str = ""
    """The server's event that lay over that revision, by its name."""

    @cached_property
    def health(self) -> list[Health]:
        """After each event. A creature that never entered has the HP it ended with."""
        hp = [[each.hp for each in team] for team in self.report.vitals]
        for event in reversed(self.events):
            if event.kind is Kind.ENTER:
                hp[event.side][event.slot] = event.hp
        timeline = []
        for event in self.events:
            if event.hp >= 0:
                hp[event.side][event.slot] = event.hp
            timeline.append(tuple(map(tuple, hp)))
        return timeline

    @cached_property
    def moments(self) -> list[Moment]:
        max_hp, review = [[each.max_hp for each in team] for team in self.report.vitals], self.report.review
        return moments(self.events, max_hp, self.report.outcome, review.deciding if review else None)

    @cached_property
    def listed(self) -> range:
        """The events that the pages hold. Whole teams entering at once would fill the first, and are shown anyway."""
        opening = sum(1 for _ in takewhile(lambda each: each.kind is Kind.ENTER, self.events))
        return range(opening if len(SIDES) < opening < len(self.events) else 0, len(self.events))

    def page(self, number: int) -> Page[int]:
        """Pages are about equally long."""
        return page_of(self.listed, number, self._page_size)

    def page_holding(self, index: int) -> int:
        return max(0, index - self.listed.start) // self._page_size + 1

    @property
    def _page_size(self) -> int:
        return max(1, math.ceil(len(self.listed) / last_page(len(self.listed), EVENTS_A_PAGE)))


async def duels_of(game: Game, server_id: int, user_id: int, page: int) -> tuple[Who, Page[Entry]]:
    async with game.scope(server_id) as scope:
        if not (player := await scope.find_player(user_id)):
            raise Refusal("history_not_started")
        who = Who(server_id, user_id, player.name)
        query = _finished(who).where(seats.c.kind.in_([name for name, kind in game.kinds.items() if kind.is_duel]))
        total = await scope.tx.value(select(func.count()).select_from(query.order_by(None).subquery()))
        page, skipped = locate(page, total)
        rows = await scope.tx.all(_Fought, query.offset(skipped).limit(PAGE_SIZE))
        return who, Page([_entry(game, row) for row in rows], page, total)


async def recent(game: Game, who: Who, limit: int) -> list[Entry]:
    """Battles of every kind, newest first."""
    async with game.scope(who.server_id) as scope:
        return [_entry(game, row) for row in await scope.tx.all(_Fought, _finished(who).limit(limit))]


async def number_meant(game: Game, who: Who, typed: str | None) -> int:
    """With nothing typed, the member's latest battle."""
    if typed is None:
        if latest := await recent(game, who, 1):
            return latest[0].id
        raise Refusal("replay_none")
    if numbered := _NUMBER.fullmatch(typed):
        return int(numbered[1])
    raise Refusal("replay_number", query=typed)


async def open_replay(game: Game, server_id: int, battle_id: int) -> Replay:
    async with game.scope(server_id) as scope:
        return await read_replay(scope, battle_id)


async def read_replay(scope: Scope, battle_id: int) -> Replay:
    row = await scope.tx.first(BattleRow, select(battles).filter_by(id=battle_id, server_id=scope.server.id))
    if not row:
        raise Refusal("replay_unknown", number=battle_id)
    record = await read_record(scope, row)
    if not record.report:
        raise Refusal("replay_unfinished", number=battle_id)
    if row.history is None:
        raise Refusal("replay_void", number=battle_id)
    if not row.history:
        raise Pruned(record, record.report)
    commands, events = records.unpack_history(row.history)
    return Replay(record, record.report, row.revision, events, commands, row.during)


def _finished(who: Who) -> "Select[*tuple[Any, ...]]":
    """A seat has a result only if the battle counted for its owner."""
    other, rival = seats.alias("other"), players.alias("rival")
    facing = (other.c.battle_id == seats.c.battle_id, other.c.side != seats.c.side)
    first_rival = select(rival.c.name).select_from(other.join(rival)).where(*facing).order_by(other.c.seat).limit(1)
    return (
        select(*battles.c["id", "kind", "ruleset", "context", "ended_at"], seats.c.result)
        .add_columns(first_rival.correlate(seats).scalar_subquery().label("rival"))
        .select_from(seats.join(players).join(battles, battles.c.id == seats.c.battle_id))
        .where(players.c.server_id == who.server_id, players.c.user_id == who.user_id, seats.c.result.is_not(None))
        .order_by(seats.c.battle_id.desc())
    )


def _entry(game: Game, row: _Fought) -> Entry:
    return Entry(row.id, read_kind(game, row.kind, row.context), row.ruleset, row.result, row.rival or "", row.ended_at)
