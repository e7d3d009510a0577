"""Who is at a match. In a long round a player says so whenever they like, and that calls the rival."""

from typing import NamedTuple

from engine.game.core import notices
from engine.game.core.context import Game, Scope
from engine.game.duels import match_store
from engine.game.duels.match_store import Match, State

CHECK_IN_MS = 10 * 60_000
"""A check-in lapses before its token does, so that the panel can still be sent."""
HERE_MS = 3 * 60_000
"""In a long round: for how long after saying so a player can be trusted not to have walked away."""
CALL_EVERY_MS = 3_600_000
RIVAL_CALL = "rival_call"
"""The kind of the notice."""


class RivalCall(NamedTuple):
    match: Match
    caller: str
    called_at: int
    user_id: int


def lasts_ms(state: State) -> int:
    return HERE_MS if state.is_long else CHECK_IN_MS


def who_is_here(scope: Scope, state: State) -> list[bool]:
    return [abs(scope.now - at) < lasts_ms(state) for at in state.checked_in_at]


async def call_rival(scope: Scope, match: Match, side: int) -> bool:
    """Once an hour, or again once the rival has answered. The caller saves the match."""
    state, terms = match.state, match.state.terms
    last = state.called_at[side]
    if abs(scope.now - last) < CALL_EVERY_MS and state.checked_in_at[1 - side] <= last:
        return False
    state.called_at[side] = scope.now
    await notices.post(scope, RIVAL_CALL, f"{match.id}:{side}", terms.channel_id, language=terms.language, final=True)
    return True


async def still_due(game: Game, notice: notices.NoticeRow) -> RivalCall | None:
    """None once the match has begun or is over, or the rival has answered."""
    match_id, side = map(int, notice.subject.split(":"))
    async with game.scope(notice.server_id) as scope:
        match = await match_store.undecided(scope, match_id)
        if not match or match.state.begun or who_is_here(scope, match.state)[1 - side]:
            return None
        caller_id, rival_id = match.player_ids[side], match.player_ids[1 - side]
        if not (caller_id and rival_id):
            return None
        caller, rival = await scope.for_player_id(caller_id), await scope.for_player_id(rival_id)
        return RivalCall(match, caller.player.name, match.state.called_at[side], rival.player.user_id)
