"""A tournament as it is stored, with its entrants and matches."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import ColumnElement, func, select

from engine.game.core import notices
from engine.game.core.context import DAY_MS, Scope
from engine.game.core.messages import Refusal
from engine.game.duels import match_store
from engine.game.duels.match_store import FrozenFormat, Match, Round
from engine.game.tournaments import pairing
from engine.game.tournaments.pairing import System
from engine.game.tournaments.results import Result
from engine.storage.tables.players import players
from engine.storage.tables.tournaments import TournamentRow, entrants, matches, tournaments
from engine.versioning import Json, Versions

PLAN = Versions("tournament plan")
FEWEST, MOST, MOST_IN_A_FRIENDLY = 3, pairing.MOST, 16
OPEN, RUNNING, DONE, CANCELLED, TOO_FEW = "open", "running", "done", "cancelled", "too_few"
NO_CHANNEL, LAPSED = "no_channel", "lapsed"
BRACKET, CALL, PODIUM = "tournament", "round", "podium"
FINAL_FILM = "final_film"
"""The kinds of its notices."""
UNFINISHED = tournaments.c.status.in_((OPEN, RUNNING))
AT_ONCE_MS = 3 * 60_000
"""How long a round that is played at once waits for check-ins."""
REDRAW_MS = 2000
FRIENDLY_SIGN_UP_MS = 3 * DAY_MS
NUMBER = re.compile(r"\s*#(\d{1,15})\s*")
"""How a suggestion names a tournament, and so what none may be called."""


class Plan(BaseModel):
    duel_format: FrozenFormat
    """Frozen again at the start."""
    system: System
    best_of: int
    round_hours: int
    """0: played at once."""
    prize: int
    weekly: tuple[int, int] | None
    """The day and hour at which it starts again, in the server's time zone."""
    channel_id: int
    language: str
    day: int = 0
    """That of its start, which fixes the loans."""
    call_at: int = 0
    """When a weekly cup's sign-up is to be called out before its start; 0 once it has been."""
    roll_ends_at: int = 0
    """Once its last match is over: until when the prizes wait to hear who has left the server."""
    friendly: bool = False
    """A member's, which counts for no board, quest or achievement."""
    host_id: int = 0
    """The user who runs a friendly; 0 once they have deleted their account."""
    opened_at: int = 0
    """Of a friendly."""

    @property
    def lapses_at(self) -> int:
        """When a friendly that waits for its host gives up its place."""
        return self.opened_at + FRIENDLY_SIGN_UP_MS

    @property
    def most(self) -> int:
        return min(pairing.METHODS[self.system].most, MOST_IN_A_FRIENDLY if self.friendly else MOST)

    @property
    def is_league(self) -> bool:
        return self.system == "round_robin"

    @property
    def any_order(self) -> bool:
        """Then all its matches open at the start, with one deadline."""
        return self.is_league and self.round_hours > 0

    @property
    def knocks_out(self) -> bool:
        return pairing.METHODS[self.system].knocks_out

    @property
    def wait_ms(self) -> int:
        return 3_600_000 * self.round_hours or AT_ONCE_MS


@dataclass(slots=True)
class Tournament:
    id: int
    name: str
    status: str
    round: int
    starts_at: int | None
    plan: Plan

    @property
    def channel_id(self) -> int:
        return self.plan.channel_id

    @property
    def is_over(self) -> bool:
        return self.status not in (OPEN, RUNNING)


class Entrant(NamedTuple):
    id: int
    player_id: int | None
    user_id: int | None
    name: str
    """Empty for a deleted account."""
    creature_ids: list[int]
    seed: int
    out: str
    place: int | None
    prize: int
    turned_up: bool
    built_team: Json | None
    stays: bool


@dataclass(frozen=True, slots=True)
class Bracket:
    tournament: Tournament
    entrants: Sequence[Entrant]
    """By seed or, before the start, as they joined."""
    matches: Sequence[Match]
    """By round, and then in their order in the bracket."""

    @property
    def rounds(self) -> int:
        return pairing.rounds_for(self.tournament.plan.system, len(self.entrants))

    @property
    def out(self) -> set[int]:
        return {each.seed for each in self.entrants if each.out}

    @property
    def placeable(self) -> list[Entrant]:
        return [each for each in self.entrants if each.turned_up and not each.out]

    @property
    def results(self) -> list[Result]:
        return [_result(each) for each in self.matches if each.state.ending]

    def round_numbered(self, number: int) -> Round:
        plan = self.tournament.plan
        return Round(number=number, last=self.rounds, knocks_out=plan.knocks_out, any_order=plan.any_order)

    def in_round(self, number: int) -> list[Match]:
        return [each for each in self.matches if each.round == number]

    def entrant_of(self, user_id: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user_id == user_id), None)

    def seeded(self, seed: int) -> Entrant | None:
        return self.entrants[seed - 1] if seed else None

    def matches_of(self, entrant: Entrant) -> list[Match]:
        return [each for each in self.matches if entrant.seed in each.state.seeds]

    def is_still_in(self, entrant: Entrant) -> bool:
        lost = any(entrant.seed in each.seeds and each.winner != entrant.seed for each in self.results)
        return not entrant.out and not (lost and self.tournament.plan.knocks_out)


def require_unfinished(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refusal("tournament_over", name=tournament.name)


async def insert(scope: Scope, name: str, starts_at: int | None, plan: Plan) -> Tournament:
    values = {"name": name, "status": OPEN, "starts_at": starts_at, "plan": _packed(plan)}
    return _tournament(await scope.tx.insert(TournamentRow, tournaments, server_id=scope.server.id, **values))


async def save(scope: Scope, tournament: Tournament) -> None:
    values = {"status": tournament.status, "round": tournament.round, "starts_at": tournament.starts_at}
    await scope.tx.update(tournaments, tournaments.c.id == tournament.id, **values, plan=_packed(tournament.plan))
    await redraw(scope, tournament.id)


async def redraw(scope: Scope, tournament_id: int) -> None:
    await notices.touch(scope, BRACKET, tournament_id, REDRAW_MS)


async def newest(scope: Scope, *where: ColumnElement[bool], limit: int = 25) -> list[Tournament]:
    """The unfinished ones first."""
    here = select(tournaments).where(tournaments.c.server_id == scope.server.id, *where)
    rows = await scope.tx.all(TournamentRow, here.order_by(~UNFINISHED, tournaments.c.id.desc()).limit(limit))
    return [*map(_tournament, rows)]


async def read(scope: Scope, tournament_id: int) -> Bracket:
    if not (found := await newest(scope, tournaments.c.id == tournament_id)):
        raise Refusal("no_such_tournament")
    named = select(entrants, players.c.user_id, func.coalesce(players.c.name, "").label("name")).outerjoin(players)
    field = named.where(entrants.c.tournament_id == tournament_id).order_by(entrants.c.seed, entrants.c.id)
    played = await match_store.read(scope, matches.c.tournament_id == tournament_id)
    return Bracket(found[0], await scope.tx.all(Entrant, field), sorted(played, key=lambda m: (m.round, m.state.slot)))


def _result(match: Match) -> Result:
    state = match.state
    winner = 0 if state.winner is None else state.seeds[state.winner]
    wins, walkover = (state.wins[0], state.wins[1]), state.ending in ("walkover", "empty")
    return Result(match.round, state.seeds, wins, winner, state.ending == "drawn", walkover)


def _packed(plan: Plan) -> Json:
    return PLAN.stamp(plan.model_dump(mode="json"))


def _tournament(row: TournamentRow) -> Tournament:
    return Tournament(
        row.id, row.name, row.status, row.round, row.starts_at, Plan.model_validate(PLAN.upgrade(row.plan))
    )
