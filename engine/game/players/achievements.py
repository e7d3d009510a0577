"""Achievements, read off what a player has done. Nothing is stored, so none can be missed or earned twice."""

from typing import NamedTuple

from sqlalchemy import func, select

from engine.combat.interface import RunStyle
from engine.combat.registry import RULESETS
from engine.game.core.context import PlayerScope
from engine.game.core.duel_formats import duel_board
from engine.game.creatures.ownership import OWNED_A_RADIANT
from engine.game.economy.trading import finished_by
from engine.game.rankings.boards import (
    ROOM_POINTS,
    tower_board,
)
from engine.game.tower.floors import DELVE_ROOMS, ROUTE_FLOORS
from engine.storage.tables import claims, codex, scores, trades


class Achievement(NamedTuple):
    name: str
    progress: int
    goal: int

    @property
    def earned(self) -> bool:
        return self.progress >= self.goal


class _Board(NamedTuple):
    board: str
    best: int
    wins: int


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
    return [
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
