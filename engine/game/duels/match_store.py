"""A match as it is stored: one game or several between two members, for a challenge or in a tournament."""

import json
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import ColumnElement, or_, select

from engine.content.rules.stored import pack_rules, unpack_rules
from engine.game.core import notices
from engine.game.core.alarms import clear_alarm, set_alarm
from engine.game.core.context import PlayerScope, Scope
from engine.game.core.duel_formats import DuelFormat
from engine.game.core.stored_formats import StoredFormat
from engine.storage.tables.tournaments import MatchRow, matches
from engine.versioning import Json, Versions

MATCH = Versions("match")
BEST_OF = (1, 3, 5)
SPARE_GAMES = 2
"""How many drawn or voided games are played again."""
SERIES = "series"
"""The notice of a series that ended unseen."""

Ending = Literal["played", "forfeit", "walkover", "bye", "seed", "drawn", "empty"]


class FrozenFormat(BaseModel):
    """A duel format as it stood, whatever admins change or delete afterwards."""

    key: str
    name: str
    rules: Json

    @staticmethod
    def of(duel_format: DuelFormat) -> "FrozenFormat":
        return FrozenFormat(key=duel_format.key, name=duel_format.name, rules=pack_rules(duel_format.rules))

    def thawed(self) -> DuelFormat:
        return DuelFormat(self.key, self.name, unpack_rules(json.dumps(self.rules)).rules, StoredFormat())


class Round(BaseModel):
    """Where a match is in its tournament."""

    number: int
    last: int
    knocks_out: bool
    any_order: bool
    """Then its number means nothing to its players."""


class Terms(BaseModel):
    duel_format: FrozenFormat
    best_of: int
    strict: bool
    rated: bool = False
    title: str = ""
    """Its tournament's name."""
    round: Round | None = None
    may_draw: bool = True
    channel_id: int
    language: str
    day: int
    """Whose loans it uses."""


class State(BaseModel):
    terms: Terms
    teams: list[list[int]]
    built: list[Json | None] = [None, None]
    """For a format with built teams."""
    seeds: tuple[int, int] = (0, 0)
    slot: int = 0
    """Its place in its round."""
    wins: list[int] = [0, 0]
    begun: int = 0
    """Games, whether or not they counted."""
    games: list[int] = []
    """The battles that counted."""
    draft_id: int = 0
    battle_id: int = 0
    deadline: int = 0
    wait_ms: int = 0
    checked_in_at: list[int] = [0, 0]
    called_at: list[int] = [0, 0]
    """When each side last had its rival pinged."""
    attended: bool = False
    """Somebody has turned up, so its games are fought live."""
    winner: int | None = None
    ending: Ending | None = None

    @property
    def is_long(self) -> bool:
        """Whether it waits hours for its first game, so that its players have to find each other."""
        return self.wait_ms >= 3_600_000 and not self.begun

    @property
    def is_playing(self) -> bool:
        return bool(self.draft_id or self.battle_id)


@dataclass(frozen=True, slots=True)
class Match:
    id: int
    tournament_id: int | None
    round: int
    player_ids: tuple[int | None, int | None]
    state: State


async def insert(
    scope: Scope,
    state: State,
    player_ids: tuple[int | None, int | None],
    tournament_id: int | None = None,
    round: int = 0,
) -> Match:
    players = {"first_id": player_ids[0], "second_id": player_ids[1]}
    place = {"server_id": scope.server.id, "tournament_id": tournament_id, "round": round}
    return _match(await scope.tx.insert(MatchRow, matches, **place, **players, state=_packed(state)))


async def read(scope: Scope, *where: ColumnElement[bool]) -> list[Match]:
    """Oldest first."""
    here = select(matches).where(matches.c.server_id == scope.server.id, *where).order_by(matches.c.id)
    return [*map(_match, await scope.tx.all(MatchRow, here))]


async def undecided(scope: Scope, match_id: int) -> Match | None:
    return next(iter(await read(scope, matches.c.id == match_id, ~matches.c.done)), None)


async def undecided_of(scope: Scope, player_id: int) -> list[Match]:
    return await read(scope, or_(matches.c.first_id == player_id, matches.c.second_id == player_id), ~matches.c.done)


async def exported(scope: PlayerScope) -> list[Json]:
    """Without the rivals. Byes and walkovers are here alone, since they have no battle."""
    player_id, told = scope.player.id, []
    for match in await read(scope, or_(matches.c.first_id == player_id, matches.c.second_id == player_id)):
        side, state = match.player_ids.index(player_id), match.state
        place = {"tournament": match.tournament_id, "round": match.round, "battles": state.games}
        score = {"games_won": state.wins[side], "games_lost": state.wins[1 - side]}
        told.append({**place, **score, "ending": state.ending, "won": state.winner == side})
    return told


async def save(scope: Scope, match: Match) -> None:
    await scope.tx.update(matches, matches.c.id == match.id, state=_packed(match.state), done=bool(match.state.ending))


async def look_again(scope: Scope, match: Match, at: int) -> None:
    await save(scope, match)
    await set_alarm(scope, scope.alarms.match, match.id, at)


def reminder_at(scope: Scope, state: State) -> int:
    return state.deadline - 60_000 * scope.rules.goals.match_reminder_minutes


async def tell_tournament(scope: Scope, match: Match) -> None:
    if match.tournament_id:
        await set_alarm(scope, scope.alarms.tournament, match.tournament_id, scope.now)


async def finish(scope: Scope, match: Match, winner: int | None, ending: Ending, *, seen: bool = False) -> None:
    """`seen`: a game's result screen will tell its players."""
    state = match.state
    state.winner, state.ending = winner, ending
    for alarm in (scope.alarms.match, scope.alarms.match_reminder):
        await clear_alarm(scope, alarm, match.id)
    if match.tournament_id:
        await save(scope, match)
        return await tell_tournament(scope, match)
    await scope.tx.delete(matches, matches.c.id == match.id)
    if not seen:
        told = {"players": match.player_ids, "wins": state.wins, "winner": winner, "ending": ending}
        await notices.post(
            scope, SERIES, match.id, state.terms.channel_id, data=told, language=state.terms.language, final=True
        )
    return None


def _packed(state: State) -> Json:
    return MATCH.stamp(state.model_dump(mode="json"))


def _match(row: MatchRow) -> Match:
    state = State.model_validate(MATCH.upgrade(row.state))
    return Match(row.id, row.tournament_id, row.round, (row.first_id, row.second_id), state)
