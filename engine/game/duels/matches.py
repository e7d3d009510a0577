"""How a match goes from one game to the next: check-ins, deadlines and walkovers. Its alarm makes every step."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from engine.game.core.alarms import set_alarm
from engine.game.core.context import Game, PlayerScope, Scope, Who
from engine.game.core.duel_formats import DuelFormat
from engine.game.core.live_battles import MessageRef
from engine.game.core.messages import Refusal
from engine.game.duels import match_games, match_store, presence, ratings, starting
from engine.game.duels.drafts import Draft
from engine.game.duels.match_games import MatchGame
from engine.game.duels.match_store import Ending, FrozenFormat, Match, State, Terms
from engine.game.duels.starting import Begun, Contender
from engine.storage.tables.battles import battles
from engine.storage.tables.duels import drafts
from engine.storage.tables.players import players

ANSWER_MS = 1000
"""A panel follows the answer to a check-in, so the game waits for that."""
BUSY_MS = 3000
WATCH_MS = 10_000
"""How often a game is looked at, because one that is voided reports to nobody."""


class CheckIn(NamedTuple):
    match: Match
    rival: str
    rival_is_here: bool
    rival_is_free: bool
    lapses_at: int
    is_free: bool
    called_rival: bool


async def begin_series(
    duel_format: DuelFormat, pair: Sequence[Contender], rated: bool, best_of: int, message_ref: MessageRef, day: int
) -> Begun:
    """It counts as one rated duel."""
    first, second = (each.scope for each in pair)
    terms = Terms(
        duel_format=FrozenFormat.of(duel_format),
        best_of=best_of,
        strict=rated,
        rated=rated and await ratings.take_turn(first, second),
        channel_id=message_ref.channel_id,
        language=message_ref.language,
        day=day,
    )
    teams = [[*(each.creature_ids or ())] for each in pair]
    state = State(terms=terms, teams=teams, built=[each.built for each in pair], attended=True)
    match = await match_store.insert(first, state, (first.player.id, second.player.id))
    return await _play_live(first, match, pair, message_ref)


async def await_players(scope: Scope, match: Match) -> None:
    """It is played once both have checked in, or at its deadline."""
    await set_alarm(scope, scope.alarms.match, match.id, match.state.deadline)
    if match.state.is_long:  # in a shorter round, its own ping is still fresh
        await set_alarm(scope, scope.alarms.match_reminder, match.id, match_store.reminder_at(scope, match.state))


async def check_in(game: Game, who: Who, *, match_id: int = 0, tournament_id: int = 0) -> CheckIn:
    async with game.player_scope(who, write=True) as scope:  # it stands even if they are refused as busy
        match = await _own_match(scope, match_id, tournament_id)
        await match_games.turn_up(scope, match, match.player_ids.index(scope.player.id))
    async with game.player_scope(who, write=True) as scope:
        match = await _own_match(scope, match_id, tournament_id)
        if not match.state.is_long:
            await scope.require_free(match.id)
        side, state = match.player_ids.index(scope.player.id), match.state
        if state.is_playing:
            raise Refusal("match_under_way")
        if not (rival := await _still_playing_here(scope, match, match.player_ids[1 - side])):
            raise Refusal("rival_withdrawn")
        here, state.checked_in_at[side] = presence.who_is_here(scope, state), scope.now
        barred = _is_banned(rival)
        called = state.is_long and not (here[1 - side] or barred) and await presence.call_rival(scope, match, side)
        if here[side]:  # its alarm stays, or pressing every second would hold the match up
            await match_store.save(scope, match)
        else:
            await match_store.look_again(scope, match, scope.now + ANSWER_MS)
        lapses_at = scope.now + presence.lasts_ms(state)
        free, rival_is_free = await scope.is_free(match.id), await rival.is_free(match.id)
    if barred:  # once the check-in is stored, because it counts at the deadline
        raise Refusal("rival_sits_out", name=rival.player.name)
    return CheckIn(match, rival.player.name, here[1 - side], rival_is_free, lapses_at, free, called)


async def stop_waiting(game: Game, who: Who, match_id: int) -> bool:
    """False once it has begun. The check-in is aged and not erased, so that it still counts at the deadline."""
    async with game.player_scope(who, write=True) as scope:
        match = await _own_match(scope, match_id, 0)
        side, state = match.player_ids.index(scope.player.id), match.state
        if not state.is_long:
            return False
        state.checked_in_at[side] = min(state.checked_in_at[side], scope.now - presence.HERE_MS)
        await match_store.save(scope, match)
        return True


async def advance(scope: Scope, subject: str) -> None:
    if not (match := await match_store.undecided(scope, int(subject))):
        return None
    state = match.state
    if state.is_playing:
        return await _watch(scope, match)
    first, second = [await _still_playing_here(scope, match, each) for each in match.player_ids]
    if not (first and second):
        return await concede(scope, match, [side for side, each in enumerate((first, second)) if not each])
    if (deadline := min(state.deadline, scope.now + state.wait_ms)) != state.deadline:  # a clock was set back
        state.deadline = deadline
        await match_store.tell_tournament(scope, match)
    here = presence.who_is_here(scope, state)
    free = [not _is_banned(each) and await each.is_free(match.id) for each in (first, second)]
    if scope.now < deadline and not all([*here, *free]):
        return await match_store.look_again(scope, match, min(deadline, scope.now + BUSY_MS) if all(here) else deadline)
    if state.is_long and not all([*here, *free]):
        if state.checked_in_at.count(0) == 1:
            return await concede(scope, match, [state.checked_in_at.index(0)])
        here = [False, False]  # neither steers against one who has walked away
    # Whoever is free gets a seat even if they have not checked in, so that a latecomer can take the controls.
    state.attended |= any(here)
    pair = [
        Contender(each, state.attended and free[side], state.teams[side], state.built[side])
        for side, each in enumerate((first, second))
    ]
    terms = state.terms
    if any(each.present for each in pair):
        await _play_live(scope, match, pair, MessageRef(terms.channel_id, token_at=scope.now, language=terms.language))
    else:
        kind = await _count_game(scope, match)
        await starting.resolve_unseen(terms.duel_format.thawed(), kind, pair, strict=terms.strict, day=terms.day)
    return None


async def concede(scope: Scope, match: Match, sides: Sequence[int]) -> None:
    """A game under way is stopped, and counts for nothing."""
    state = match.state
    ending: Ending = "empty" if len(sides) > 1 else "walkover"
    state.winner, state.ending = None if ending == "empty" else 1 - sides[0], ending
    await match_store.save(scope, match)  # the stopped game's last screen goes by it
    await match_games.stop_game(scope, match)
    await match_games.return_turn(scope, match)
    await match_store.finish(scope, match, state.winner, ending)


async def concede_all(scope: Scope, player_id: int, tournament_id: int) -> None:
    for match in await match_store.undecided_of(scope, player_id):
        if match.tournament_id == tournament_id:
            await concede(scope, match, [match.player_ids.index(player_id)])


async def names_of(game: Game, server_id: int, player_ids: Sequence[int | None]) -> list[str]:
    """Empty for a deleted account."""
    async with game.scope(server_id) as scope:
        return [await scope.tx.value(select(players.c.name).filter_by(id=each or 0)) or "" for each in player_ids]


async def _own_match(scope: PlayerScope, match_id: int, tournament_id: int) -> Match:
    for match in await match_store.undecided_of(scope, scope.player.id):
        if match_id == match.id or tournament_id == match.tournament_id:
            return match
    raise Refusal("no_match_waiting" if tournament_id else "match_not_yours")


async def _watch(scope: Scope, match: Match) -> None:
    tx, state = scope.tx, match.state
    drafting = await tx.count(drafts, drafts.c.id == state.draft_id)
    if drafting or await tx.count(battles, battles.c.id == state.battle_id, battles.c.ended_at.is_(None)):
        await match_store.look_again(scope, match, scope.now + WATCH_MS)
    elif decided := match_games.decision(state):
        await match_games.return_turn(scope, match)
        await match_store.finish(scope, match, *decided)
    else:
        await match_games.take_a_break(scope, match)


async def _play_live(scope: Scope, match: Match, pair: Sequence[Contender], message_ref: MessageRef) -> Begun:
    kind, state, terms = await _count_game(scope, match), match.state, match.state.terms
    begun = await starting.begin(
        terms.duel_format.thawed(), kind, pair, message_ref, strict=terms.strict, day=terms.day
    )
    state.draft_id, state.battle_id = (begun.id, 0) if isinstance(begun, Draft) else (0, begun.record.id)
    await match_store.look_again(scope, match, scope.now + WATCH_MS)
    await match_store.tell_tournament(scope, match)
    return begun


async def _count_game(scope: Scope, match: Match) -> MatchGame:
    state, terms = match.state, match.state.terms
    state.begun += 1
    await match_store.save(scope, match)
    return MatchGame(
        format_key=terms.duel_format.key,
        format_name=terms.duel_format.name,
        match_id=match.id,
        number=len(state.games) + 1,
        best_of=terms.best_of,
        rated=terms.rated,
        tournament_id=match.tournament_id,
        title=terms.title,
        round=terms.round,
    )


async def _still_playing_here(scope: Scope, match: Match, player_id: int | None) -> PlayerScope | None:
    """A match that is played in any order waits out a ban: one that is too long has conceded it already."""
    found = await scope.for_player_id(player_id) if player_id else None
    waits = (round := match.state.terms.round) and round.any_order
    return None if not found or (_is_banned(found) and not waits) else found


def _is_banned(own: PlayerScope) -> bool:
    return own.player.user_id in own.server.banned
