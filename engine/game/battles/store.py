"""How a battle of any kind is stored, from its first moment to its report."""

import dataclasses
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import select

from engine.combat import records
from engine.combat.interface import Outcome
from engine.combat.kernel import Battle
from engine.combat.setup import Setup, Side
from engine.game.core.context import Game, PlayerScope, Scope
from engine.game.core.live_battles import RECENT_EVENTS, VOID, BattleRecord, LiveBattle, MessageRef, Report, Seat
from engine.game.core.messages import Note, Refusal
from engine.game.creatures.ownership import Creature, lineup
from engine.storage.tables import battles, checkpoints, engagements, players, seats
from engine.storage.transaction import Record, Transaction

Settler = Callable[[Scope, BattleRecord, Battle], Awaitable[list[Note]]]
"""Pays out what a finished battle of one kind has earned, inside the transaction that ends it."""


class Entrant(NamedTuple):
    seat: Seat
    side: Side


def entrant(scope: PlayerScope, members: Sequence[Creature], *, duel: bool = False) -> Entrant:
    player = scope.player
    ids, nicknames = tuple(each.id for each in members), tuple(each.nickname for each in members)
    fighters = (each.fighter(scope.pack, scope.rules.duel_level(each.level) if duel else None) for each in members)
    return Entrant(Seat(player.id, player.user_id, player.name, ids, nicknames), Side(tuple(fighters)))


async def fielded(scope: PlayerScope, ruleset: str, *, lenient: bool = False) -> list[Creature]:
    """The part of the team that a battle has room for. `lenient` lets a team that is all banned fight anyway."""
    team = await lineup(scope)
    allowed = [member for member in team if member.species.id not in scope.rules.battle.banned_species]
    members = (allowed or (team if lenient else []))[: scope.rules.team_size(ruleset)]
    if not members:
        raise Refusal("empty_team", name=scope.player.name)
    return members


async def start(
    scope: Scope, kind: str, setup: Setup, places: tuple[Seat, Seat], message_ref: MessageRef, **context: Any
) -> LiveBattle:
    battle = Battle(setup, keep=RECENT_EVENTS)  # first, so that a battle that cannot start locks nobody
    row = await scope.tx.insert(
        battles,
        server_id=scope.server.id,
        kind=kind,
        ruleset=setup.ruleset,
        started_at=scope.now,
        revision=scope.server.revision,
        setup=records.pack_setup(setup),
        context=context,
    )
    for number, seat in enumerate(places):
        if seat.player_id is None:
            continue
        key = {"battle_id": row.id, "player_id": seat.player_id}
        ghost = seat.user_id is None
        team = {"creature_ids": seat.creature_ids, "nicknames": seat.nicknames}
        await scope.tx.insert_all(seats, [{**key, **team, "seat": number, "ghost": ghost}])
        if not ghost and not await scope.tx.insert_new(engagements, **key):
            raise Refusal("rival_busy", name=seat.name)
    await scope.tx.insert_all(checkpoints, [{"battle_id": row.id, **dataclasses.asdict(message_ref)}])
    live = LiveBattle(BattleRecord(row.id, scope.server.id, kind, setup, places, context), battle, message_ref)

    def begin() -> None:
        live.origin = scope.game.clock.steady()
        scope.game.live[row.id] = live

    scope.tx.on_commit.append(begin)
    return live


async def conclude(scope: Scope, record: BattleRecord, battle: Battle | None, settler: Settler) -> None:
    """Record the result, pay for it and free the players, once. With no battle, the result is void."""
    tx, this = scope.tx, battles.c.id == record.id
    if await tx.update(battles, this, battles.c.ended_at.is_(None), ended_at=scope.now):
        await tx.delete(engagements, engagements.c.battle_id == record.id)
        report, history = Report(outcome=Outcome(0, None, VOID)), None
        if battle:
            report = await _settle(scope, record, battle, settler)
            whole = Battle.replay(record.setup, battle.commands, battle.now)
            history = records.pack_history(whole.commands, whole.events)
        await tx.update(battles, this, report=report.model_dump(mode="json"), history=history)
    else:
        stored = await tx.value(select(battles.c.report).where(this))
        report = Report.model_validate(stored) if stored else Report(outcome=Outcome(0, None, VOID))
    tx.on_commit.append(lambda: setattr(record, "report", report))


async def amend(scope: Scope, record: BattleRecord, **changes: Any) -> None:
    """Change a battle's context: in the database now, and in memory once that is committed."""
    context = record.context | changes
    await scope.tx.update(battles, battles.c.id == record.id, context=context)
    scope.tx.on_commit.append(lambda: setattr(record, "context", context))


async def find_record(scope: Scope, battle_id: int) -> BattleRecord:
    live = scope.game.live.get(battle_id)
    if live and live.record.server_id == scope.server.id:
        return live.record
    row = await scope.tx.first(select(battles).where(battles.c.id == battle_id, battles.c.server_id == scope.server.id))
    if not row:
        raise Refusal("no_battle")
    return await read_record(scope.tx, row)


async def look_up(game: Game, server_id: int, battle_id: int) -> BattleRecord:
    async with game.scope(server_id) as scope:
        return await find_record(scope, battle_id)


async def read_record(tx: Transaction, row: Record) -> BattleRecord:
    places = [Seat(), Seat()]
    for seat in await tx.all(
        select(seats, players.c.user_id, players.c.name).join(players).where(seats.c.battle_id == row.id)
    ):
        user_id = None if seat.ghost else seat.user_id
        places[seat.seat] = Seat(seat.player_id, user_id, seat.name, (*seat.creature_ids,), (*seat.nicknames,))
    report = Report.model_validate(row.report) if row.report else None
    setup = records.unpack_setup(row.setup)
    return BattleRecord(row.id, row.server_id, row.kind, setup, (places[0], places[1]), row.context, report)


def result_for(seat: int, outcome: Outcome) -> str:
    return "draw" if outcome.winner is None else "win" if outcome.winner == seat else "loss"


async def _settle(scope: Scope, record: BattleRecord, battle: Battle, settler: Settler) -> Report:
    outcome = battle.finish()
    for number, seat in enumerate(record.seats):
        if seat.user_id is not None:
            here = (seats.c.battle_id == record.id, seats.c.seat == number)
            await scope.tx.update(seats, *here, result=result_for(number, outcome))
    vitals = [list(battle.vitals(seat)) for seat in (0, 1)]
    return Report(outcome=outcome, vitals=vitals, notes=await settler(scope, record, battle))
