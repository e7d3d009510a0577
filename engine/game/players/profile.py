"""One member's standing at a glance."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import func, select

from engine.combat.registry import RULESETS
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.duel_formats import all_formats
from engine.game.creatures.ownership import Creature, lineup
from engine.game.economy.energy import Energy, energy_of
from engine.game.economy.looks import look_of
from engine.game.players.achievements import Achievement, achievements_of, keep_earned
from engine.game.rankings.boards import ladder_board, tower_board
from engine.game.rankings.leaderboards import rank_of
from engine.game.rankings.rating_history import trend
from engine.game.rankings.score_counts import BoardKey
from engine.storage.tables.boards import ScoreRow, scores
from engine.storage.tables.creatures import codex, creatures
from engine.storage.tables.players import ledger
from engine.storage.tables.seasons import season_places
from engine.storage.tables.tournaments import IS_FRIENDLY, entrants, tournaments

RECENT_ENTRIES = 5
_CUPS_WON = select(func.count()).select_from(entrants.join(tournaments)).where(entrants.c.place == 1, ~IS_FRIENDLY)


class Rating(NamedTuple):
    name: str
    """Its format's."""
    score: int
    wins: int
    losses: int
    draws: int
    rank: int | None
    duels_missing: int
    trend: list[int]


class Entry(NamedTuple):
    amount: int
    reason: str
    at: int


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    title: str
    coins: int
    energy: Energy
    team: list[Creature]
    creatures: int
    species: int
    ratings: dict[str, Rating]
    """By format's key, for this season."""
    floors: dict[str, int]
    """By ruleset and for this season."""
    ladders: dict[str, tuple[str, int]]
    """By format's key, for this season: its name, and their points."""
    cups: int
    seasons_won: int
    achievements: list[Achievement]
    ledger: list[Entry]
    """Newest first; empty on somebody else's profile."""


async def read(game: Game, who: Who, member: Who | None = None) -> Profile:
    async with game.player_scope(who) as caller:
        scope = await caller.for_member(member) if member else caller
        tx, player = scope.tx, scope.player
        rows = await tx.all(ScoreRow, select(scores).filter_by(player_id=player.id, season=scope.server.season))
        boards = {row.board: row for row in rows}
        shown = Profile(
            name=who.name if player.id == caller.player.id else player.name,
            title=(await look_of(scope, player.user_id)).title,
            coins=player.coins,
            energy=energy_of(scope),
            team=await lineup(scope),
            creatures=await tx.count(creatures, creatures.c.player_id == player.id),
            species=await tx.count(codex, codex.c.player_id == player.id),
            ratings={
                each.key: await _rating(scope, each.name, row)
                for each in await all_formats(scope)
                if (row := boards.get(each.board))
            },
            floors={ruleset: row.score for ruleset in RULESETS if (row := boards.get(tower_board(ruleset)))},
            ladders={
                each.key: (each.name, row.score)
                for each in await all_formats(scope)
                if (row := boards.get(ladder_board(each.key)))
            },
            cups=await tx.value(_CUPS_WON.where(entrants.c.player_id == player.id)),
            seasons_won=await tx.count(
                season_places, season_places.c.player_id == player.id, season_places.c.place == 1
            ),
            achievements=await achievements_of(scope),
            ledger=await _recent(scope) if player.id == caller.player.id else [],
        )
    await keep_earned(game, member or who, shown.achievements)
    return shown


async def _rating(scope: PlayerScope, name: str, row: ScoreRow) -> Rating:
    rank = await rank_of(scope, BoardKey(row.server_id, row.board, row.season), scope.player.user_id)
    record = row.wins, row.losses, row.draws
    return Rating(name, row.score, *record, rank, row.duels_missing, await trend(scope, row.board))


async def _recent(scope: PlayerScope) -> list[Entry]:
    # An index holds the ids, so only the rows that are shown are opened.
    ids = select(ledger.c.id).filter_by(player_id=scope.player.id).order_by(ledger.c.id.desc()).limit(RECENT_ENTRIES)
    return await scope.tx.all(Entry, select(ledger).where(ledger.c.id.in_(ids)).order_by(ledger.c.id.desc()))
