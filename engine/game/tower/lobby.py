"""A run between floors, as its player sees it."""

from dataclasses import dataclass

from sqlalchemy import select

from engine.combat.setup import Fighter
from engine.game.battles.entrants import entrant
from engine.game.core.carryovers import carried
from engine.game.core.context import DAY_MS, PlayerScope
from engine.game.core.messages import Note
from engine.game.creatures.ownership import Creature
from engine.game.rankings import best_scores
from engine.game.rankings.boards import delve_board, tower_board
from engine.game.rankings.score_counts import BoardKey, players_on
from engine.game.tower import boons, squads
from engine.game.tower.floors import Floor
from engine.game.tower.mercy_route import on_route
from engine.game.tower.party import muster
from engine.game.tower.pay import reward_key
from engine.game.tower.runs import Run, current_run
from engine.game.tower.snapshots import SAVE_POINT, Save, read_saves
from engine.game.tower.state import State
from engine.game.tower.styles import style_of
from engine.game.tower.twists import LENGTH, Stretch
from engine.storage.tables.players import claims


@dataclass(frozen=True, slots=True)
class Lobby:
    run: Run
    climber: str
    members: list[Creature]
    """Empty when the whole team is banned."""
    duellists: tuple[Fighter, ...]
    """The members as they fight in a delve, where levels count."""
    choice: squads.Choice
    floor: Floor
    stretch: Stretch | None
    next_stretch: Stretch | None
    """Told once it is the next, or as near as the next would be."""
    in_opening: bool
    boons: list[str]
    wares: dict[str, int]
    cleared_before: bool
    best: int
    ways_back: list[Save]
    """What a fallen climb may load: its SAVE point, then its latest other save."""
    old_season: bool
    next_delve_at: int | None
    place: int | None
    """Of a finished delve, on the board of its own day."""
    notes: list[Note]


async def was_cleared(scope: PlayerScope, run: Run, floor: int) -> bool:
    key = reward_key(run.state, floor)
    return bool(await scope.tx.value(select(claims.c.key).filter_by(player_id=scope.player.id, key=key)))


def next_delve_at(scope: PlayerScope, delve: State) -> int | None:
    """None if one is open now. A delve dated later than tomorrow was made by a wrong clock, and blocks nothing."""
    return (delve.period + 1) * DAY_MS if 0 <= delve.period - scope.day <= 1 else None


def delve_key(day: int) -> str:
    return f"delve:{day}"


async def delve_opens_at(scope: PlayerScope) -> int | None:
    """None while today's try is unused, by this account and by one that its member deleted."""
    if (run := await current_run(scope, "delve")) and (when := next_delve_at(scope, run.state)):
        return when
    return (scope.day + 1) * DAY_MS if await carried(scope, delve_key(scope.day)) else None


async def lobby_of(scope: PlayerScope, run: Run, notes: list[Note] | None = None) -> Lobby:
    state = run.state
    choice = await squads.choose(scope, state, lenient=True)
    members = [each for each in choice.climbers if each.species.id not in scope.rules.battle.banned_species]
    style = style_of(state)
    muster(state, members)
    delve = state.kind == "delve"
    return Lobby(
        run=run,
        climber=scope.player.name,
        members=members,
        duellists=entrant(scope, members, duel=True).side.fighters if delve and style.team_fights else (),
        choice=choice,
        floor=style.floor(scope, run),
        stretch=style.stretch(scope, state, state.floor),
        next_stretch=None if on_route(state) else style.stretch(scope, state, state.floor + LENGTH),
        in_opening=style.in_opening(state),
        boons=boons.on_offer(scope.server.secret, state, style.boons) if state.boon_due else [],
        wares=style.wares(state),
        cleared_before=state.kind == "tower" and await was_cleared(scope, run, state.floor),
        best=await best_scores.best_score(scope, tower_board(state.ruleset), scope.server.season),
        ways_back=await _ways_back(scope, run) if state.over else [],
        old_season=not delve and state.period != scope.server.season,
        next_delve_at=next_delve_at(scope, state) if delve else None,
        place=await _place(scope, state) if delve and state.over else None,
        notes=notes or [],
    )


async def _ways_back(scope: PlayerScope, run: Run) -> list[Save]:
    if run.loads >= scope.rules.saves.loads_per_run:
        return []
    own = sorted((each for each in await read_saves(scope) if each.run_id == run.id), key=lambda each: -each.saved_at)
    return [each for each in own if each.slot == SAVE_POINT] + [each for each in own if each.slot != SAVE_POINT][:1]


async def _place(scope: PlayerScope, delve: State) -> int | None:
    board = BoardKey(scope.server.id, delve_board(delve.ruleset), delve.period)
    score = await best_scores.best_score(scope, board.board, board.season)
    return 1 + (await players_on(scope.tx, board, above=score))[1] if score else None
