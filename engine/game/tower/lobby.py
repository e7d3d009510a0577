"""A run between floors, as its player sees it."""

from dataclasses import dataclass

from sqlalchemy import select

from engine.game.battles.entrants import fielded
from engine.game.core.context import DAY_MS, PlayerScope
from engine.game.core.messages import Note
from engine.game.creatures.ownership import Creature
from engine.game.rankings import best_scores
from engine.game.rankings.boards import (
    tower_board,
)
from engine.game.tower import boons
from engine.game.tower.floors import Floor
from engine.game.tower.party import muster
from engine.game.tower.progress import reward_key
from engine.game.tower.runs import Run
from engine.game.tower.snapshots import read_saves
from engine.game.tower.styles import style_of
from engine.storage.tables import claims


@dataclass(frozen=True, slots=True)
class Lobby:
    run: Run
    climber: str
    members: list[Creature]
    floor: Floor
    boons: list[str]
    wares: dict[str, int]
    cleared_before: bool
    best: int
    last_save: int | None
    next_day_at: int
    notes: list[Note]


async def was_cleared(scope: PlayerScope, run: Run, floor: int) -> bool:
    key = reward_key(run.state, floor)
    return bool(await scope.tx.value(select(claims.c.key).filter_by(player_id=scope.player.id, key=key)))


async def lobby_of(scope: PlayerScope, run: Run, notes: list[Note] | None = None) -> Lobby:
    state = run.state
    members = await fielded(scope, state.ruleset, lenient=True)
    style = style_of(state)
    muster(state, members)
    own_saves = [each for each in await read_saves(scope) if each.run_id == run.id] if state.over else []
    return Lobby(
        run=run,
        climber=scope.player.name,
        members=members,
        floor=style.floor(scope, run),
        boons=boons.on_offer(scope.server.secret, state, style.boons) if state.boon_due else [],
        wares=style.wares(state),
        cleared_before=state.kind == "tower" and await was_cleared(scope, run, state.floor),
        best=await best_scores.best_score(scope, tower_board(state.ruleset), scope.server.season),
        last_save=max(own_saves, key=lambda each: each.saved_at).slot if own_saves else None,
        next_day_at=(scope.day + 1) * DAY_MS,
        notes=notes or [],
    )
