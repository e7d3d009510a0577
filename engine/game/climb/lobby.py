"""A run between floors, as its player sees it."""

from dataclasses import dataclass

from sqlalchemy import select

from engine.game import battles, scoring
from engine.game.climb import boons
from engine.game.climb.floors import Floor
from engine.game.climb.party import muster
from engine.game.climb.progress import next_floor, reward_key
from engine.game.climb.runs import Run
from engine.game.climb.snapshots import read_saves
from engine.game.creatures import Creature
from engine.game.game import DAY_MS, Turn
from engine.game.notes import Note
from engine.storage.tables import claims


@dataclass(frozen=True, slots=True)
class Lobby:
    run: Run
    climber: str
    members: list[Creature]
    floor: Floor
    boons: list[str]
    cleared_before: bool
    best: int
    last_save: int | None
    next_day_at: int
    notes: list[Note]


async def was_cleared(turn: Turn, run: Run, floor: int) -> bool:
    key = reward_key(run.state, floor)
    return bool(await turn.tx.value(select(claims.c.key).filter_by(player_id=turn.player.id, key=key)))


async def lobby_of(turn: Turn, run: Run, notes: list[Note] | None = None) -> Lobby:
    state = run.state
    members = await battles.fielded(turn, state.ruleset, lenient=True)
    muster(state, members)
    own_saves = [each for each in await read_saves(turn) if each.run_id == run.id] if state.over else []
    return Lobby(
        run=run,
        climber=turn.player.name,
        members=members,
        floor=next_floor(turn, run),
        boons=boons.on_offer(turn.server.secret, state) if state.boon_due else [],
        cleared_before=state.kind == "tower" and await was_cleared(turn, run, state.floor),
        best=await scoring.best_score(turn, scoring.tower_board(state.ruleset), turn.server.season),
        last_save=max(own_saves, key=lambda each: each.saved_at).slot if own_saves else None,
        next_day_at=(turn.day + 1) * DAY_MS,
        notes=notes or [],
    )
