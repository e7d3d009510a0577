"""How a battle of any kind is stored, from its first moment to its report."""

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select

from engine.combat import records
from engine.combat.interface import Outcome
from engine.combat.kernel import BELL, Battle
from engine.combat.review import Review, review
from engine.combat.setup import SIDES, Setup
from engine.combat.simulation import play
from engine.game.battles.first_battles import is_first
from engine.game.core import activity, notices
from engine.game.core.context import Game, PlayerScope, Scope
from engine.game.core.live_battles import (
    CALLED_OFF,
    RECENT_EVENTS,
    VOID,
    BattleKind,
    BattleRecord,
    LiveBattle,
    MessageRef,
    Participant,
    Report,
)
from engine.game.core.messages import Refusal
from engine.storage.tables.battles import BattleRow, battles, checkpoints, engagements, seats
from engine.storage.tables.duels import drafters
from engine.storage.tables.players import players
from engine.versioning import Json, Versions

log = logging.getLogger(__name__)


def _without_provisional_ratings(report: Json) -> Json:
    """Format 1 also had notes on limits and states of ratings that are no more."""
    gone = ("rating.limit.", "rating.provisional_note", "rating.back")
    notes = report.get("notes", ())
    kept = [(key.removesuffix("_provisional"), values) for key, values in notes if not key.startswith(gone)]
    return report | {"notes": kept}


CONTEXT, REPORT = Versions("battle context"), Versions("battle report", (_without_provisional_ratings,))
_DRAFTING = select(drafters.c.player_id).where(drafters.c.player_id.in_(bindparam("players", expanding=True)))
_STAGE_OFF = select(players.c.id).where(players.c.id.in_(bindparam("players", expanding=True)), ~players.c.stage)


class _Seated(NamedTuple):
    seat: int
    player_id: int
    user_id: int
    name: str
    creature_ids: list[int]
    nicknames: list[str]
    ghost: bool


async def start(
    scope: Scope,
    kind: BattleKind,
    setup: Setup,
    participants: Sequence[Participant],
    message_ref: MessageRef,
    panels: Mapping[int, MessageRef] | None = None,
) -> LiveBattle:
    """Every battle begins here. One participant for each of the setup's seats.

    `panels` are a draft's messages, to take over. Without them, the interaction whose token it has must open it.
    """
    await require_available(scope, participants)
    battle = Battle(setup, keep=RECENT_EVENTS)  # first, so that a battle that cannot start locks nobody
    record = await _insert(scope, kind, setup, participants)
    if message_ref.message_id and not message_ref.private:
        await notices.give_up_message(scope, message_ref.channel_id, message_ref.message_id)
    live = LiveBattle(record, battle, message_ref, dict(panels or {}), stage_off=await stage_off(scope, record))
    live.is_first = await is_first(scope, record)
    stored_panels = {str(seat): vars(each) for seat, each in live.panels.items()}
    await scope.tx.insert_all(checkpoints, [{"battle_id": record.id, **vars(message_ref), "panels": stored_panels}])

    def begin() -> None:
        live.origin = scope.game.clock.steady()
        scope.game.live[record.id] = live
        if panels is not None or not message_ref.token:
            for show in scope.game.on_battle:
                show(live)

    scope.tx.on_commit.append(begin)
    return live


async def stage_off(scope: Scope, record: BattleRecord) -> set[int]:
    seats_of = {record.participants[seat].player_id: seat for seat in record.steered}
    return {seats_of[each] for each in await scope.tx.column(_STAGE_OFF, players=[*seats_of])}


async def resolve_unseen(scope: Scope, kind: BattleKind, setup: Setup, participants: Sequence[Participant]) -> None:
    """Fight a whole battle that nobody steers, on standing orders. It leaves a result and a replay."""
    await conclude(scope, await _insert(scope, kind, setup, participants), play(setup))


async def _insert(scope: Scope, kind: BattleKind, setup: Setup, participants: Sequence[Participant]) -> BattleRecord:
    row = await scope.tx.insert(
        BattleRow,
        battles,
        server_id=scope.server.id,
        kind=kind.id,
        ruleset=setup.ruleset,
        started_at=scope.now,
        revision=scope.server.revision,
        during=scope.server.battle_event(setup.ruleset),
        setup=records.pack_setup(setup),
        context=CONTEXT.stamp(kind.model_dump(mode="json")),
    )
    for number, (seat, each) in enumerate(zip(setup.seats, participants, strict=True)):
        if each.player_id is None:
            continue
        key = {"battle_id": row.id, "player_id": each.player_id}
        ghost = each.user_id is None
        team = {"creature_ids": each.creature_ids, "nicknames": each.nicknames}
        place = {"seat": number, "side": seat.side, "ghost": ghost, "kind": kind.id, "ruleset": setup.ruleset}
        await scope.tx.insert_all(seats, [{**key, **team, **place}])
        if not ghost and not await scope.tx.insert_new(engagements, **key):
            raise Refusal("rival_busy", name=each.name)
    record = BattleRecord(row.id, scope.server.id, kind, setup, (*participants,))
    await kind.begun(scope, record)
    return record


async def require_available(scope: Scope, participants: Sequence[Participant]) -> None:
    """Nobody who will steer is banned or in a draft."""
    steering = [each for each in participants if each.user_id]
    drafting = await scope.tx.column(_DRAFTING, players=[each.player_id for each in steering])
    for each in steering:
        if each.user_id in scope.server.banned:
            raise Refusal("rival_banned", name=each.name)
        if each.player_id in drafting:
            raise Refusal("rival_busy", name=each.name)


async def conclude(scope: Scope, record: BattleRecord, battle: Battle | None, *, called_off: bool = False) -> None:
    """Record the result, pay for it and free the players, once. With no battle, it counts for nothing."""
    tx, this = scope.tx, battles.c.id == record.id
    report, history = Report(outcome=Outcome(0, None, CALLED_OFF if called_off else VOID)), None
    if await tx.update(battles, this, battles.c.ended_at.is_(None), ended_at=scope.now):
        await tx.delete(engagements, engagements.c.battle_id == record.id)
        if battle:
            report = await _settle(scope, record, battle)
            await _count_players(scope, record, battle)
            whole = Battle.replay(record.setup, battle.commands, battle.now)
            history = records.pack_history(whole.commands, whole.events)
            report.review = _review(record, whole)
        elif called_off:
            report.notes = await record.kind.refund(scope, record)
        await tx.update(battles, this, report=REPORT.stamp(report.model_dump(mode="json")), history=history)
    elif stored := await tx.value(select(battles.c.report).where(this)):
        report = Report.model_validate(REPORT.upgrade(stored))
    tx.on_commit.append(lambda: setattr(record, "report", report))


async def amend(scope: Scope, record: BattleRecord, kind: BattleKind) -> None:
    """Put a changed copy in place of a battle's kind: in the database now, and in memory once that is committed."""
    await scope.tx.update(battles, battles.c.id == record.id, context=CONTEXT.stamp(kind.model_dump(mode="json")))
    scope.tx.on_commit.append(lambda: setattr(record, "kind", kind))


async def restock(scope: PlayerScope) -> None:
    """Let the battle that the player is in, if any, offer what they have just bought."""
    if battle_id := await scope.battle_id():
        record = await find_record(scope, battle_id)
        await record.kind.restock(scope, record)


async def find_record(scope: Scope, battle_id: int) -> BattleRecord:
    live = scope.game.live.get(battle_id)
    if live and live.record.server_id == scope.server.id:
        return live.record
    row = await scope.tx.first(BattleRow, select(battles).filter_by(id=battle_id, server_id=scope.server.id))
    if not row:
        raise Refusal("no_battle")
    return await read_record(scope, row)


async def look_up(game: Game, server_id: int, battle_id: int) -> BattleRecord:
    async with game.scope(server_id) as scope:
        return await find_record(scope, battle_id)


async def read_record(scope: Scope, row: BattleRow) -> BattleRecord:
    setup = records.unpack_setup(row.setup)
    participants = [Participant()] * len(setup.seats)
    seated = select(seats, players.c.user_id, players.c.name).join(players).where(seats.c.battle_id == row.id)
    for each in await scope.tx.all(_Seated, seated):
        user_id = None if each.ghost else each.user_id
        participants[each.seat] = Participant(
            each.player_id, user_id, each.name, (*each.creature_ids,), (*each.nicknames,)
        )
    report = Report.model_validate(REPORT.upgrade(row.report)) if row.report else None
    return BattleRecord(
        row.id, row.server_id, read_kind(scope.game, row.kind, row.context), setup, (*participants,), report
    )


def read_kind(game: Game, kind: str, context: Json) -> BattleKind:
    return game.kinds[kind].model_validate(CONTEXT.upgrade(context))


def result_for(side: int, outcome: Outcome) -> str:
    return "draw" if outcome.winner is None else "win" if outcome.winner == side else "loss"


async def _settle(scope: Scope, record: BattleRecord, battle: Battle) -> Report:
    outcome = battle.finish()
    for seat in range(len(record.participants)) if record.kind.counts_for_absent else record.steered:
        here = (seats.c.battle_id == record.id, seats.c.seat == seat)
        await scope.tx.update(seats, *here, result=result_for(record.side_of(seat), outcome))
    vitals = [list(battle.vitals(side)) for side in SIDES]
    return Report(outcome=outcome, vitals=vitals, notes=await record.kind.settle(scope, record, battle))


async def _count_players(scope: Scope, record: BattleRecord, battle: Battle) -> None:
    """A match also seats a member who never came, so there it takes a press."""
    pressed = {each.seat for each in battle.commands if each.action != BELL}
    step = activity.Steps.DUELLED if record.kind.is_duel else activity.Steps.STARTED
    for seat in record.steered:
        if (player_id := record.participants[seat].player_id) and (record.kind.id != "match" or seat in pressed):
            await activity.count_player(scope, player_id, step)


def _review(record: BattleRecord, whole: Battle) -> Review | None:
    """A bug in it costs the explanation, and not the result."""
    try:
        return review(whole, {record.side_of(seat) for seat in record.steered})
    except Exception:
        log.exception("Battle %s cannot be reviewed", record.id)
        return None
