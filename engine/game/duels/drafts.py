"""A draft: each side brings or is dealt a hand, sees both, and picks its team in secret. Then the battle begins."""

import functools
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from pydantic import BaseModel
from sqlalchemy import select

from engine.analysis import builds, deals
from engine.combat import records
from engine.combat.dice import seed_from
from engine.combat.setup import Fighter, Setup, Side
from engine.content.rules.model import Rules
from engine.game.battles import store
from engine.game.core import notices
from engine.game.core.alarms import set_alarm
from engine.game.core.context import Game, Scope, Who
from engine.game.core.live_battles import BattleKind, BattleRecord, LiveBattle, MessageRef, Participant
from engine.game.core.messages import Refusal
from engine.game.core.outages import Outage
from engine.game.core.refusals import DraftOver
from engine.storage.tables.battles import engagements
from engine.storage.tables.duels import DraftRow, drafters, drafts
from engine.storage.tables.players import PlayerRow, players
from engine.versioning import Versions

log = logging.getLogger(__name__)

DRAFT = Versions("draft")
CALLED_OFF = "draft_called_off"
"""The notice that each of its messages gets if no battle takes them over."""


class Place(BaseModel):
    """One side's part in a draft."""

    player_id: int | None
    present: bool
    """False for the computer or an absent member, who get a sensible pick."""
    picks: list[int] = []
    """Indexes into the hand, in fighting order."""
    ready: bool = False
    panel: MessageRef | None = None


class State(BaseModel):
    count: int
    """How many creatures each side fields."""
    seconds: int
    ends_at: int
    places: list[Place]
    message_ref: MessageRef
    """The public message or, with one player, that player's own."""
    built: bool = False
    """The hands were built, so a pick that is made for a player must not go by the rival's moves."""


@dataclass(frozen=True, slots=True)
class Draft:
    id: int
    record: BattleRecord
    """The battle to come, with each whole hand as a side."""
    state: State

    def hand(self, seat: int) -> Sequence[Fighter]:
        return self.record.setup.sides[seat].fighters

    def wanted(self, seat: int) -> int:
        return min(self.state.count, len(self.hand(seat)))

    def panel(self, seat: int) -> MessageRef | None:
        return self.state.message_ref if self.record.is_solo else self.state.places[seat].panel


async def open_draft(
    scope: Scope,
    rules: Rules,
    kind: BattleKind,
    participants: Sequence[Participant],
    message_ref: MessageRef,
    built: Sequence[deals.Hand],
) -> Draft:
    """Its players are held until it ends. The rules are those of this moment. With no `built` hands, two are dealt."""
    await store.require_available(scope, participants)
    setup, entry, count = _with_hands(scope, rules, built), rules.entry, rules.team_size(rules.ruleset)
    state = State(
        count=count,
        seconds=entry.draft_seconds,
        ends_at=scope.now + 1000 * entry.draft_seconds,
        places=[Place(player_id=each.player_id, present=each.user_id is not None) for each in participants],
        message_ref=message_ref,
        built=bool(built),
    )
    row = await scope.tx.insert(
        DraftRow,
        drafts,
        server_id=scope.server.id,
        kind=kind.id,
        context=store.CONTEXT.stamp(kind.model_dump(mode="json")),
        setup=records.pack_setup(setup),
        state=DRAFT.stamp(state.model_dump(mode="json")),
    )
    for each in participants:
        if each.user_id:
            if await scope.tx.count(engagements, engagements.c.player_id == each.player_id):
                raise Refusal("rival_busy", name=each.name)
            await scope.tx.insert_all(drafters, [{"player_id": each.player_id, "draft_id": row.id}])
    draft = Draft(row.id, BattleRecord(0, scope.server.id, kind, setup, (*participants,)), state)
    await set_alarm(scope, scope.alarms.draft, draft.id, state.ends_at)
    if not message_ref.token:  # otherwise an interaction began it, and shows it
        _have_shown(scope, draft)
    return draft


def picked_for_both(scope: Scope, rules: Rules, built: Sequence[deals.Hand]) -> Setup:
    """The battle that follows a draft at which nobody is present."""
    setup, count = _with_hands(scope, rules, built), rules.team_size(rules.ruleset)
    teams = []
    for seat, (hand, rivals) in enumerate(permutations(side.fighters for side in setup.sides)):
        seen = builds.as_seen(scope.pack, rivals) if built else rivals
        picks = deals.sensible_pick(rules, hand, seen, count, seed_from(setup.seed, "pick", seat), [])
        teams.append(Side(tuple(hand[index] for index in picks)))
    return replace(setup, sides=(teams[0], teams[1]))


async def look(game: Game, server_id: int, draft_id: int) -> Draft:
    async with game.scope(server_id) as scope:
        return await _read(scope, draft_id)


async def battle_of(game: Game, who: Who) -> int | None:
    async with game.player_scope(who) as scope:
        return await scope.battle_id()


async def choose(game: Game, who: Who, draft_id: int, index: int, wanted: bool) -> Draft:
    """Add a creature after those picked, or take one out. A repeated press changes nothing."""
    async with game.scope(who.server_id, write=True) as scope:
        draft = await _read(scope, draft_id)
        seat = draft.record.seat_of(who.user_id)
        place = draft.state.places[seat]
        if index not in range(len(draft.hand(seat))):
            raise Refusal("stale")
        if not place.ready and wanted != (index in place.picks):
            if not wanted:
                place.picks.remove(index)
            elif len(place.picks) < draft.wanted(seat):
                place.picks.append(index)
            await _save(scope, draft)
        return draft


async def lock_in(game: Game, who: Who, draft_id: int) -> Draft | LiveBattle | None:
    """Ends the draft once every player has. None if that calls it off."""
    async with game.scope(who.server_id, write=True) as scope:
        draft = await _read(scope, draft_id)
        seat = draft.record.seat_of(who.user_id)
        draft.state.places[seat].picks, draft.state.places[seat].ready = _completed(scope, draft, seat), True
        if all(each.ready or not each.present for each in draft.state.places):
            return await _end(scope, draft)
        await _save(scope, draft)
        return draft


async def ring(scope: Scope, draft_id: str) -> None:
    """Its time is up, unless the alarm is early."""
    if not (draft := await _find(scope, int(draft_id))):
        return
    state = draft.state
    state.ends_at = min(state.ends_at, scope.now + 1000 * state.seconds)
    if state.ends_at <= scope.now:
        await time_out(scope, draft.id)
        return
    await _save(scope, draft)
    await set_alarm(scope, scope.alarms.draft, draft.id, state.ends_at)
    _have_shown(scope, draft)


async def make_up(scope: Scope, outage: Outage) -> None:
    for draft_id in await scope.tx.column(select(drafts.c.id).filter_by(server_id=scope.server.id)):
        draft = await _read(scope, draft_id)
        draft.state.ends_at = outage.moved(scope.now, draft.state.ends_at, 1000 * draft.state.seconds)
        await _save(scope, draft)
        await set_alarm(scope, scope.alarms.draft, draft_id, scope.now)  # which shows the new time


async def time_out(scope: Scope, draft_id: int) -> None:
    try:
        async with scope.tx.connection.begin_nested():
            await _end(scope, await _read(scope, draft_id))
    except Exception:  # it would fail at every ring, and nothing else frees its players
        log.exception("Draft %s hit a fault and is called off", draft_id)
        await call_off(scope, draft_id)


async def call_off(scope: Scope, draft_id: int) -> None:
    """Does nothing if it is over."""
    if not (draft := await _find(scope, draft_id)):
        return
    await scope.tx.delete(drafts, drafts.c.id == draft.id)
    await draft.record.kind.refund(scope, draft.record)
    for ref in (draft.state.message_ref, *(each.panel for each in draft.state.places)):
        if ref and (message_id := ref.message_id):
            await notices.post(
                scope,
                CALLED_OFF,
                message_id,
                ref.channel_id,
                data={"ref": vars(ref)},
                language=ref.language,
                final=True,
                message_id=message_id,
            )


async def shown(game: Game, server_id: int, draft_id: int, seat: int | None, ref: MessageRef) -> None:
    """Note where a seat's panel is or, with None, the public message. The battle will take both over."""
    async with game.scope(server_id, write=True) as scope:
        draft = await _read(scope, draft_id)
        if seat is None or draft.record.is_solo:
            draft.state.message_ref = ref
        else:
            draft.state.places[seat].panel = ref
        await _save(scope, draft)


def _have_shown(scope: Scope, draft: Draft) -> None:
    scope.tx.on_commit.extend(functools.partial(show, scope.server.id, draft.id) for show in scope.game.on_draft)


async def _end(scope: Scope, draft: Draft) -> LiveBattle | None:
    record, state = draft.record, draft.state
    if record.setup.past_version or any(each.user_id in scope.server.banned for each in record.participants):
        await call_off(scope, draft.id)
        return None
    await scope.tx.delete(drafts, drafts.c.id == draft.id)
    first, second = (
        Side(tuple(draft.hand(seat)[index] for index in _completed(scope, draft, seat))) for seat in (0, 1)
    )
    panels = {seat: each.panel for seat, each in enumerate(state.places) if each.panel}
    setup = replace(record.setup, sides=(first, second))
    return await store.start(scope, record.kind, setup, record.participants, state.message_ref, panels)


def _with_hands(scope: Scope, rules: Rules, built: Sequence[deals.Hand]) -> Setup:
    seed, size = scope.game.new_seed(), max(rules.team_size(rules.ruleset), rules.entry.hand_size)
    first, second = built or deals.deal(scope.pack, rules, seed, size=size, legendaries=rules.entry.legendaries)
    return rules.setup(rules.ruleset, seed, (Side(first), Side(second)))


def _completed(scope: Scope, draft: Draft, seat: int) -> list[int]:
    setup, picks = draft.record.setup, draft.state.places[seat].picks
    if setup.past_version:
        return picks
    rules = Rules.model_validate({"ruleset": setup.ruleset, setup.ruleset: setup.parameters.model_dump()})
    seed = seed_from(setup.seed, "pick", seat)
    seen = builds.as_seen(scope.pack, draft.hand(1 - seat)) if draft.state.built else draft.hand(1 - seat)
    return list(deals.sensible_pick(rules, draft.hand(seat), seen, draft.state.count, seed, picks))


async def _read(scope: Scope, draft_id: int) -> Draft:
    if not (draft := await _find(scope, draft_id)):
        raise DraftOver()
    return draft


async def _find(scope: Scope, draft_id: int) -> Draft | None:
    row = await scope.tx.first(DraftRow, select(drafts).filter_by(id=draft_id, server_id=scope.server.id))
    if not row:
        return None
    state = State.model_validate(DRAFT.upgrade(row.state))
    seated = select(players).where(players.c.id.in_([each.player_id or 0 for each in state.places]))
    found = {each.id: each for each in await scope.tx.all(PlayerRow, seated)}
    participants = tuple(
        Participant(player.id, player.user_id if place.present else None, player.name)
        if (player := found.get(place.player_id or 0))
        else Participant()
        for place in state.places
    )
    kind = store.read_kind(scope.game, row.kind, row.context)
    return Draft(row.id, BattleRecord(0, row.server_id, kind, records.unpack_setup(row.setup), participants), state)


async def _save(scope: Scope, draft: Draft) -> None:
    await scope.tx.update(drafts, drafts.c.id == draft.id, state=DRAFT.stamp(draft.state.model_dump(mode="json")))
