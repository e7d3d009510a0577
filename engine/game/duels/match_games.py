"""One game of a match, and what its result does to the match."""

from engine.combat.kernel import FORFEIT, Battle
from engine.game.battles import store
from engine.game.core.context import Scope
from engine.game.core.duel_formats import duel_board, format_with_key
from engine.game.core.live_battles import BattleRecord
from engine.game.core.messages import Note, note
from engine.game.duels import drafts, match_store, ratings
from engine.game.duels.kinds import InFormat
from engine.game.duels.match_store import SPARE_GAMES, Ending, Match, Round, State
from engine.storage.tables.tournaments import entrants, matches

BREAK_MS = 20_000
NEXT_GAME = "match.next"
STOPPED = "match.stopped"


class MatchGame(InFormat):
    id = "match"
    is_public = True
    counts_for_absent = True

    match_id: int
    number: int
    best_of: int
    rated: bool
    tournament_id: int | None
    title: str
    round: Round | None = None

    @property
    def label(self) -> str:
        return "tournament" if self.tournament_id else "rated_series" if self.rated else "series"

    async def begun(self, scope: Scope, record: BattleRecord) -> None:
        if match := await match_store.undecided(scope, self.match_id):
            match.state.draft_id, match.state.battle_id = 0, record.id
            await match_store.save(scope, match)

    async def refund(self, scope: Scope, record: BattleRecord) -> list[Note]:
        """Says why it was stopped, if that is because its match is over."""
        found = await match_store.read(scope, matches.c.id == self.match_id)
        if found and not found[0].state.ending:
            return []
        winner = found[0].state.winner if found else None
        return [note(STOPPED), note("match.dropped") if winner is None else note("match.won.walkover", seat=winner)]

    async def score(self, scope: Scope, record: BattleRecord, battle: Battle) -> list[Note]:
        match, outcome = await match_store.undecided(scope, self.match_id), battle.finish()
        if not match or match.state.battle_id != record.id:
            return [note("match.no_longer_counts")]
        state = match.state
        for seat in {each.seat for each in battle.commands}.intersection(record.steered):
            await turn_up(scope, match, seat)
        state.games.append(record.id)
        if outcome.winner is not None:
            state.wins[outcome.winner] += 1
        decided: tuple[int | None, Ending] | None = (
            (outcome.winner, "forfeit") if outcome.reason == FORFEIT else decision(state)
        )
        if not decided:
            await take_a_break(scope, match)
            return [_score(state), note(NEXT_GAME, number=len(state.games) + 1, when=state.deadline)]
        winner, ending = decided
        await match_store.finish(scope, match, winner, ending, seen=bool(record.steered))
        notes = [_score(state)] * (self.best_of > 1 and ending != "forfeit")
        notes.append(note("match.drawn") if winner is None else note(f"match.won.{ending}", seat=winner))
        if self.rated and format_with_key(scope, self.format_key):
            board, result = duel_board(self.format_key), outcome._replace(winner=winner)
            notes += await ratings.rate(scope, board, record, result, after_a_game=len(state.games) > 1)
        elif self.rated:
            notes.append(note("format.deleted_meanwhile"))
            await return_turn(scope, match)
        return notes


def decision(state: State) -> tuple[int | None, Ending] | None:
    """The winning side and how, or None while there is more to play."""
    first, second = state.wins
    if max(state.wins) <= state.terms.best_of // 2 and state.begun < state.terms.best_of + SPARE_GAMES:
        return None
    if first != second:
        return int(second > first), "played"
    return (None, "drawn") if state.terms.may_draw else (state.seeds.index(min(state.seeds)), "seed")


async def take_a_break(scope: Scope, match: Match) -> None:
    state = match.state
    state.draft_id = state.battle_id = 0
    state.checked_in_at, state.wait_ms = [0, 0], BREAK_MS * state.attended
    state.deadline = scope.now + state.wait_ms
    await match_store.look_again(scope, match, state.deadline)
    await match_store.tell_tournament(scope, match)


async def stop_game(scope: Scope, match: Match) -> None:
    """Frees the players of a match that has been decided or dropped in the middle of a game or its draft."""
    if match.state.draft_id:
        await drafts.call_off(scope, match.state.draft_id)
    if match.state.battle_id:
        await store.conclude(scope, await store.find_record(scope, match.state.battle_id), None, called_off=True)


async def turn_up(scope: Scope, match: Match, side: int) -> None:
    """A tournament places only those who have."""
    if match.tournament_id:
        theirs = entrants.c.tournament_id == match.tournament_id, entrants.c.player_id == match.player_ids[side]
        await scope.tx.update(entrants, *theirs, turned_up=True)


async def return_turn(scope: Scope, match: Match) -> None:
    """A rated series that changes no rating does not use up one of the pair's rated duels."""
    first, second = match.player_ids
    if match.state.terms.rated and first and second:
        await ratings.return_turn(scope, (first, second))


def _score(state: State) -> Note:
    leader = int(state.wins[1] > state.wins[0])
    key = "match.level" if state.wins[0] == state.wins[1] else "match.ahead"
    return note(key, seat=leader, most=max(state.wins), fewest=min(state.wins))
