"""Achievements, read off what a player has done. One that has been seen earned is stored, and stays so."""

import contextlib
from typing import NamedTuple

from sqlalchemy import func, select

from engine.combat.interface import RunStyle
from engine.combat.registry import RULESETS
from engine.errors import Unavailable
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.duel_formats import duel_board
from engine.game.creatures.ownership import OWNED_A_RADIANT
from engine.game.economy.trading import finished_by
from engine.game.rankings.boards import ROOM_POINTS, tower_board
from engine.game.tower.floors import DELVE_ROOMS, ROUTE_FLOORS
from engine.storage.tables.battles import seats
from engine.storage.tables.boards import scores
from engine.storage.tables.creatures import codex, creatures
from engine.storage.tables.goals import achievements, quests
from engine.storage.tables.players import claims, ledger
from engine.storage.tables.tournaments import IS_FRIENDLY, entrants, tournaments
from engine.storage.tables.trades import trades

TIERS = {
    "catches": (50, 250, 500, 750, 1000, 2500),
    "level": (25, 50, 75, 100),
    "wins": (100, 500),
    "ladder": (10, 50, 200, 500),
    "entered": (1, 10),
    "cups": (1, 3, 10),
    "raids": (1, 4, 8, 12, 26),
    "quests": (3, 12, 24, 36, 78),
}
"""The goals of each series. A tier is stored as its series and goal, so never change one."""


class Achievement(NamedTuple):
    name: str
    progress: int
    goal: int
    series: str = ""
    """Empty unless it is one of several tiers."""
    stored: bool = False

    @property
    def earned(self) -> bool:
        return self.stored or self.progress >= self.goal


class _Board(NamedTuple):
    board: str
    best: int
    wins: int


async def read(game: Game, who: Who) -> list[Achievement]:
    async with game.player_scope(who) as scope:
        found = await achievements_of(scope)
    await keep_earned(game, who, found)
    return found


async def keep_earned(game: Game, member: Who, seen: list[Achievement]) -> None:
    """Call after a read. A larger pack or a deleted format can take away what an achievement was read from."""
    if any(each.earned and not each.stored for each in seen):
        with contextlib.suppress(Unavailable):  # the read has succeeded, and the next one tries again
            async with game.scope(member.server_id, write=True) as scope:
                if player := await scope.find_player(member.user_id):
                    own = scope.for_player(player)
                    await store_earned(own, await achievements_of(own))


async def store_earned(scope: PlayerScope, found: list[Achievement]) -> None:
    new = [each.name for each in found if each.earned and not each.stored]
    await scope.tx.insert_all(achievements, [{"player_id": scope.player.id, "name": name} for name in new])


async def achievements_of(scope: PlayerScope) -> list[Achievement]:
    tx, player, pack = scope.tx, scope.player, scope.pack
    by_board = select(
        scores.c.board, func.max(scores.c.score).label("best"), func.sum(scores.c.wins).label("wins")
    ).group_by(scores.c.board)
    boards = await tx.all(_Board, by_board.where(scores.c.player_id == player.id))

    def best(prefix: str) -> int:
        return max((row.best for row in boards if row.board.startswith(prefix)), default=0)

    known = pack.species.keys() & await tx.column(select(codex.c.species).filter_by(player_id=player.id))
    routes = [name for name, each in RULESETS.items() if each.run_style is RunStyle.WANDERER]
    wins = sum(row.wins for row in boards if row.board.startswith(duel_board("")))
    singles = [
        Achievement("first_catch", player.captures, 1),
        Achievement("first_win", wins, 1),
        Achievement("trader", await tx.count(trades, *finished_by(scope)), 1),
        Achievement("climber", best("tower:"), 10),
        Achievement("delver", best("delve:") // ROOM_POINTS, DELVE_ROOMS),
        Achievement("wanderer", max(best(tower_board(each)) for each in routes), ROUTE_FLOORS),
        Achievement("champion", wins, 25),
        Achievement("summit", best("ascent:"), 50),
        Achievement(
            "radiant", await tx.count(claims, claims.c.player_id == player.id, claims.c.key == OWNED_A_RADIANT), 1
        ),
        Achievement("naturalist", len(known), -(-len(pack.species) // 2)),
        Achievement("completist", len(known), len(pack.species)),
    ]
    counts = {"wins": wins, **await _counts(scope)}
    tiers = [Achievement(f"{name}_{goal}", counts[name], goal, name) for name, goals in TIERS.items() for goal in goals]
    stored = set(await tx.column(select(achievements.c.name).filter_by(player_id=player.id)))
    return [each._replace(stored=each.name in stored) for each in (*singles, *tiers)]


async def _counts(scope: PlayerScope) -> dict[str, int]:
    tx, player_id = scope.tx, scope.player.id
    won = select(func.count()).select_from(seats)
    won = won.where(seats.c.player_id == player_id, seats.c.result == "win", ~seats.c.ghost)
    placed = select(func.count()).select_from(entrants.join(tournaments))
    placed = placed.where(entrants.c.player_id == player_id, entrants.c.place.is_not(None), ~IS_FRIENDLY)
    return {
        "catches": scope.player.captures,
        "level": await tx.value(select(func.max(creatures.c.level)).filter_by(player_id=player_id)) or 0,
        "ladder": await tx.value(won.where(seats.c.kind == "ladder")),
        "entered": await tx.value(placed),
        "cups": await tx.value(placed.where(entrants.c.place == 1)),
        "raids": await tx.count(ledger, ledger.c.player_id == player_id, ledger.c.reason == "raid"),
        "quests": await tx.count(quests, quests.c.player_id == player_id, quests.c.paid),
    }
