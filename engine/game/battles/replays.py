"""Finished battles, read back from what was stored. Nothing here consults today's rules or pack."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Select, and_, func, select

from engine.combat import records
from engine.combat.events import Event, Kind
from engine.combat.tempo.parameters import TempoParameters
from engine.game.battles.store import read_record
from engine.game.core.context import Game, Who
from engine.game.core.live_battles import BattleRecord, Report
from engine.game.core.messages import Refusal
from engine.game.core.paging import PAGE_SIZE, Page, locate
from engine.storage.tables import battles, players, seats
from engine.storage.transaction import Record

DUEL_KINDS = ("duel", "ghost", "practice")
_NUMBER = re.compile(r"\s*#?(\d{1,15})(?:\s+·.*|\s*)")
"""`7`, `#7`, or a suggestion's whole label."""

Health = tuple[tuple[int, ...], ...]
"""HP by seat, then by slot."""


class Entry(NamedTuple):
    """A battle from one player's side."""

    id: int
    kind: str
    ruleset: str
    rated: bool
    result: str
    rival: str
    """Empty for the computer, or for a player who has deleted their account."""
    ended_at: int


@dataclass(frozen=True)
class Replay:
    record: BattleRecord
    report: Report
    revision: int
    events: list[Event]

    @cached_property
    def health(self) -> list[Health]:
        """After each event. A creature that never entered has the HP it ended with."""
        hp = [[each.hp for each in team] for team in self.report.vitals]
        for event in reversed(self.events):
            if event.kind is Kind.ENTER:
                hp[event.seat][event.slot] = event.hp
        timeline = []
        for event in self.events:
            if event.hp >= 0:
                hp[event.seat][event.slot] = event.hp
            timeline.append(tuple(map(tuple, hp)))
        return timeline

    def shares(self, seat: int) -> list[tuple[int, float]]:
        """(time, the share of a side's HP that is left) after each event."""
        full = sum(each.max_hp for each in self.report.vitals[seat])
        return [(event.at, min(1, sum(hp[seat]) / full)) for event, hp in zip(self.events, self.health, strict=True)]

    def guard_factor(self, index: int) -> float:
        """What the target's guard multiplied a hit by; 1 if it had none up."""
        hit, rules = self.events[index], self.record.setup.parameters
        if not isinstance(rules, TempoParameters):
            return 1
        stances = (Kind.GUARD, Kind.ENTER)  # a guard does not outlast a switch
        last = next(each for each in self.events[index::-1] if each.seat == hit.seat and each.kind in stances)
        attacker = self.record.setup.sides[1 - hit.seat].fighters[hit.by]
        move = next(each for each in attacker.moves if each.id == hit.ref)
        if last.kind is Kind.ENTER or hit.at >= last.at + int(1000 * rules.guard_seconds) or move.has("pierce"):
            return 1
        return rules.guard_windup_factor if move.windup_ms else rules.guard_factor


async def duels_of(game: Game, server_id: int, user_id: int, page: int) -> tuple[Who, Page[Entry]]:
    async with game.scope(server_id) as scope:
        if not (player := await scope.find_player(user_id)):
            raise Refusal("history_not_started")
        who = Who(server_id, user_id, player.name)
        query = _finished(who).where(battles.c.kind.in_(DUEL_KINDS))
        total = await scope.tx.value(select(func.count()).select_from(query.order_by(None).subquery()))
        page, skipped = locate(page, total)
        rows = await scope.tx.all(query.offset(skipped).limit(PAGE_SIZE))
        return who, Page([_entry(row) for row in rows], page, total)


async def recent(game: Game, who: Who, limit: int) -> list[Entry]:
    """Battles of every kind, newest first."""
    async with game.scope(who.server_id) as scope:
        return [_entry(row) for row in await scope.tx.all(_finished(who).limit(limit))]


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
        row = await scope.tx.first(select(battles).where(battles.c.id == battle_id, battles.c.server_id == server_id))
        if not row:
            raise Refusal("replay_unknown", number=battle_id)
        record = await read_record(scope.tx, row)
    if not record.report:
        raise Refusal("replay_unfinished", number=battle_id)
    if not row.history:
        raise Refusal("replay_void", number=battle_id)
    return Replay(record, record.report, row.revision, records.unpack_history(row.history)[1])


def _finished(who: Who) -> "Select[*tuple[Any, ...]]":
    """A seat has a result only if its owner was there and the battle counted."""
    other, rival = seats.alias("other"), players.alias("rival")
    joined = (
        seats.join(players)
        .join(battles, battles.c.id == seats.c.battle_id)
        .outerjoin(other, and_(other.c.battle_id == seats.c.battle_id, other.c.seat != seats.c.seat))
        .outerjoin(rival, rival.c.id == other.c.player_id)
    )
    return (
        select(*battles.c["id", "kind", "ruleset", "context", "ended_at"], seats.c.result, rival.c.name)
        .select_from(joined)
        .where(players.c.server_id == who.server_id, players.c.user_id == who.user_id, seats.c.result.is_not(None))
        .order_by(seats.c.battle_id.desc())
    )


def _entry(row: Record) -> Entry:
    rated = bool(row.context.get("rated"))
    return Entry(row.id, row.kind, row.ruleset, rated, row.result, row.name or "", row.ended_at)
