"""One member's standing at a glance."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select

from engine.combat.rulesets import RULESETS
from engine.game.achievements import Achievement, achievements_of
from engine.game.creatures import Creature, lineup
from engine.game.duels import rival_of
from engine.game.energy import Energy, energy_of
from engine.game.game import Game, Turn, Who
from engine.game.ratings import duel_board
from engine.game.scoring import tower_board
from engine.storage.tables import codex, creatures, ledger, scores

RECENT_ENTRIES = 5


class Rating(NamedTuple):
    score: int
    wins: int
    losses: int
    draws: int


class Entry(NamedTuple):
    amount: int
    reason: str
    at: int


@dataclass(frozen=True, slots=True)
class Profile:
    coins: int
    energy: Energy
    team: list[Creature]
    creatures: int
    species: int
    ratings: dict[str, Rating]
    floors: dict[str, int]
    """Like `ratings`, by ruleset and for this season."""
    achievements: list[Achievement]
    ledger: list[Entry]
    """Newest first; empty on somebody else's profile."""


async def read(game: Game, who: Who, member: Who | None = None) -> Profile:
    async with game.turn(who) as caller:
        turn = await rival_of(caller, member) if member else caller
        tx, player = turn.tx, turn.player
        rows = await tx.all(select(scores).filter_by(player_id=player.id, season=turn.server.season))
        boards = {row.board: row for row in rows}
        return Profile(
            coins=player.coins,
            energy=energy_of(turn),
            team=await lineup(turn),
            creatures=await tx.count(creatures, creatures.c.player_id == player.id),
            species=await tx.count(codex, codex.c.player_id == player.id),
            ratings={
                ruleset: Rating(row.score, row.wins, row.losses, row.draws)
                for ruleset in RULESETS
                if (row := boards.get(duel_board(ruleset)))
            },
            floors={ruleset: row.score for ruleset in RULESETS if (row := boards.get(tower_board(ruleset)))},
            achievements=await achievements_of(turn),
            ledger=await _recent(turn) if player.id == caller.player.id else [],
        )


async def _recent(turn: Turn) -> list[Entry]:
    query = select(ledger).filter_by(player_id=turn.player.id).order_by(ledger.c.id.desc()).limit(RECENT_ENTRIES)
    return [Entry(row.amount, row.reason, row.at) for row in await turn.tx.all(query)]
