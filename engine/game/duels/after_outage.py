"""What matches and the queue get back after an outage."""

from typing import NamedTuple

from engine.game.core import notices
from engine.game.core.context import Game, Scope
from engine.game.core.outages import GRACE_MS, Outage
from engine.game.duels import match_store
from engine.game.duels.match_store import Match
from engine.game.duels.presence import CHECK_IN_MS
from engine.game.duels.queue_entries import CALL, change, entries, tell
from engine.game.duels.queue_pairing import ANSWER_MS
from engine.storage.tables.tournaments import matches

NEXT_GAME = "next_game"
"""The kind of notice that calls two members back to a series."""


class NextGame(NamedTuple):
    match: Match
    user_ids: list[int]


async def make_up_match(scope: Scope, outage: Outage, match: Match) -> bool:
    """Whether its players must be called: they have gone, or a check-in that would have held no longer does."""
    state, old = match.state, match.state.deadline
    if state.is_playing or not state.wait_ms:
        return False
    gone = outage.is_long or old <= outage.ended_at
    if gone:
        state.wait_ms = max(state.wait_ms, GRACE_MS)
    state.deadline = outage.moved(scope.now, old, state.wait_ms)
    await match_store.save(scope, match)
    await match_store.tell_tournament(scope, match)
    if gone and state.begun:
        await notices.post(
            scope, NEXT_GAME, match.id, state.terms.channel_id, language=state.terms.language, final=True
        )
    lapsed = not state.is_long and any(old < at + CHECK_IN_MS <= state.deadline for at in state.checked_in_at)
    return not state.begun and (gone or lapsed)


async def make_up_series(scope: Scope, outage: Outage) -> None:
    for match in await match_store.read(scope, matches.c.tournament_id.is_(None), ~matches.c.done):
        await make_up_match(scope, outage, match)


async def next_game(game: Game, server_id: int, match_id: int) -> NextGame | None:
    """None once it has begun, or never will."""
    async with game.scope(server_id) as scope:
        if not (match := await match_store.undecided(scope, match_id)) or match.state.is_playing:
            return None
        pair = [await scope.for_player_id(each) for each in match.player_ids if each]
        return NextGame(match, [each.player.user_id for each in pair])


async def make_up_queue(scope: Scope, outage: Outage) -> None:
    """After a long outage nobody is still waiting for a duel, so a place runs out as it would have."""
    for row in await entries(scope):
        if row.asked_until:
            await change(scope, row, asked_until=outage.moved(scope.now, row.asked_until, ANSWER_MS))
            await notices.touch(scope, CALL, row.id)
        if not outage.is_long:
            row = await change(scope, row, expires_at=row.expires_at + outage.length_ms)
            if not row.partner_id:
                tell(scope, row, "waiting")
