"""The most used and the most winning species of a format, from totals kept as rated duels settle."""

from typing import NamedTuple

from sqlalchemy import select

from engine.combat.interface import Outcome
from engine.combat.setup import SIDES, Setup
from engine.game.core.context import Game, Scope
from engine.game.rankings.board_kinds import stored_as
from engine.game.rankings.score_counts import BoardKey
from engine.storage.tables.boards import SpeciesTallyRow as SpeciesTallyRow
from engine.storage.tables.boards import species_tallies as tallies
from engine.storage.transaction import Transaction

FEWEST_TEAMS = 5
"""A share of wins among fewer says too little to be ranked."""
_EVERY_TEAM = ""


class SpeciesBoard(NamedTuple):
    ranked: list[tuple[int, SpeciesTallyRow]]
    """Each with its rank."""
    teams: int

    @property
    def duels(self) -> int:
        return self.teams // len(SIDES)


async def count_teams(tx: Transaction, key: BoardKey, setup: Setup, outcome: Outcome) -> None:
    """A species counts once for a team, however many of it the team holds."""
    teams = [{_EVERY_TEAM, *(each.species for each in side.fighters)} for side in setup.sides]
    here = [tallies.c[name] == value for name, value in key._asdict().items()]
    fielded = set().union(*teams)
    known = await tx.column(select(tallies.c.species).where(*here, tallies.c.species.in_(fielded)))
    await tx.insert_all(tallies, [{"species": each, **key._asdict()} for each in fielded.difference(known)])
    for side, team in enumerate(teams):
        more = {"teams": tallies.c.teams + 1, "wins": tallies.c.wins + int(outcome.winner == side)}
        await tx.update(tallies, *here, tallies.c.species.in_(team), **more)


async def read(game: Game, server_id: int, kind: str, key: str, season: int | None = None) -> SpeciesBoard:
    """It reads one row for each species, however many duels there were."""
    async with game.scope(server_id) as scope:
        stored = stored_as(scope, kind, key, season)
        rows = await scope.tx.all(SpeciesTallyRow, select(tallies).filter_by(**stored._asdict()))

    def merit(row: SpeciesTallyRow) -> float:
        return row.teams if kind == "used" else row.wins / row.teams

    listed = [row for row in rows if row.species != _EVERY_TEAM and (kind == "used" or row.teams >= FEWEST_TEAMS)]
    listed.sort(key=lambda row: (-merit(row), -row.teams, row.species))
    ranks: dict[float, int] = {}
    ranked = [(ranks.setdefault(merit(row), place), row) for place, row in enumerate(listed, 1)]
    return SpeciesBoard(ranked, sum(row.teams for row in rows if row.species == _EVERY_TEAM))


async def drop(scope: Scope, board: str) -> None:
    await scope.tx.delete(tallies, tallies.c.server_id == scope.server.id, tallies.c.board == board)
