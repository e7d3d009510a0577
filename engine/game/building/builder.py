"""The team builder. Each change is saved at once, and makes its team the one in use."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from engine.analysis import builds
from engine.analysis.builds import SIZE, Build, Swap
from engine.combat.moves import MAX_MOVES
from engine.combat.stats import NATURES
from engine.content.rules.model import Rules
from engine.game.building import codes
from engine.game.building.store import given_team, home_format, pack_team, rows_of, seed_of, unpack_team
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.duel_formats import DuelFormat
from engine.game.core.messages import Note, Refusal, note
from engine.game.creatures.names import tidy_name
from engine.storage.tables.built_teams import BuiltTeamRow, built_teams

MAX_TEAMS = 20


class Listed(NamedTuple):
    id: int
    number: int
    name: str
    species: list[str]


@dataclass(frozen=True, slots=True)
class Bench:
    """One team, open for changes."""

    team: Listed
    builds: Sequence[Build]
    """With stand-ins for what the pack no longer has."""
    swaps: Sequence[Swap]
    """What a rated duel in `format` would change."""
    format: DuelFormat
    every: Sequence[Listed]
    """The member's teams, the one in use first."""
    typed: str
    """Its code as it was typed, if that was not all understood."""
    notes: Sequence[Note] = ()


async def look(game: Game, who: Who, team_id: int = 0) -> Bench:
    """With no id, the one in use. A member who has none is given one."""
    async with game.player_scope(who, write=True) as scope:
        if team_id or await rows_of(scope):
            return await _bench(scope, team_id)
        await _add(scope, given_team(scope))
        return await _bench(scope, notes=[note("build.given")])


async def start_another(game: Game, who: Who, copy_of: int = 0) -> Bench:
    async with game.player_scope(who, write=True) as scope:
        team = unpack_team((await _row(scope, copy_of)).team) if copy_of else []
        await _add(scope, team or builds.completed(scope.pack, home_format(scope).rules, (), game.new_seed()))
        return await _bench(scope, notes=[note("build.copied" if copy_of else "build.given")])


async def from_code(game: Game, who: Who, code: str, team_id: int = 0) -> Bench:
    """It replaces the team with that id. With none it is a new team, unless the member has the very same."""
    if len(code) > codes.LONGEST_CODE:
        raise Refusal("code_too_long", limit=codes.LONGEST_CODE)
    async with game.player_scope(who, write=True) as scope:
        rules = home_format(scope).rules
        listed, notes = codes.read(scope.pack, code, rules.battle.banned_moves)
        if not listed:
            raise Refusal("code_unread")
        team, typed = builds.completed(scope.pack, rules, listed, seed_of(scope)), code if notes else ""
        same = (row.id for row in await rows_of(scope) if unpack_team(row.team) == team)
        if team_id := team_id or next(same, 0):
            await _save(scope, team_id, team=pack_team(team), typed=typed)
        else:
            await _add(scope, team, typed)
        filled = [note("build.filled", count=SIZE - len(listed))] * (len(listed) < SIZE)
        return await _bench(scope, notes=[*filled, *notes])


async def use(game: Game, who: Who, team_id: int) -> Bench:
    async with game.player_scope(who, write=True) as scope:
        await _save(scope, team_id)
        return await _bench(scope)


async def rename(game: Game, who: Who, team_id: int, name: str) -> Bench:
    async with game.player_scope(who, write=True) as scope:
        await _save(scope, team_id, name=tidy_name(name))
        return await _bench(scope)


async def delete(game: Game, who: Who, team_id: int) -> None:
    async with game.player_scope(who, write=True) as scope:
        await scope.tx.delete(built_teams, built_teams.c.id == (await _row(scope, team_id)).id)


async def set_species(game: Game, who: Who, team_id: int, place: int, species_id: str) -> Bench:
    """One that is in the team already changes places, and keeps its moves."""
    async with game.player_scope(who, write=True) as scope:
        team = unpack_team((await _row(scope, team_id)).team)
        if place not in range(SIZE) or species_id not in scope.pack.species:
            raise Refusal("stale")
        if team[place].species != species_id:
            if (other := next((at for at, each in enumerate(team) if each.species == species_id), None)) is not None:
                team[place], team[other] = team[other], team[place]
            else:
                banned = home_format(scope).rules.battle.banned_moves
                team[place] = builds.suggested(scope.pack, scope.pack.species[species_id], banned)
        await _save(scope, team_id, team=pack_team(team), typed="")
        return await _bench(scope)


async def train(
    game: Game, who: Who, team_id: int, place: int, species_id: str, moves: Sequence[str] = (), nature: str = ""
) -> Bench:
    """Sets the moves or the nature of the creature in a place, if it is still of that species."""
    async with game.player_scope(who, write=True) as scope:
        pack, row = scope.pack, await _row(scope, team_id)
        team, shown = unpack_team(row.team), _mended(scope, row)
        if place not in range(SIZE) or shown[place].species != species_id or (nature and nature not in NATURES):
            raise Refusal("stale")
        if len(moves) > MAX_MOVES or not {*moves} <= {*builds.learnable(pack.species[species_id])}:
            raise Refusal("stale")
        if moves and not any(pack.moves[move].power for move in moves):
            raise Refusal("build_needs_attack")
        kept = team[place] if team[place].species == species_id else shown[place]
        team[place] = Build(species_id, (*moves,) or kept.moves, nature or kept.nature)
        await _save(scope, team_id, team=pack_team(team), typed="")
        return await _bench(scope)


async def _row(scope: PlayerScope, team_id: int) -> BuiltTeamRow:
    for row in await rows_of(scope):
        if team_id in (0, row.id):
            return row
    raise Refusal("built_team_gone")


async def _add(scope: PlayerScope, team: Sequence[Build], typed: str = "") -> None:
    rows = await rows_of(scope)
    if len(rows) >= MAX_TEAMS:
        raise Refusal("too_many_built_teams", limit=MAX_TEAMS)
    number = next(each for each in count(1) if all(row.number != each for row in rows))
    values = {"number": number, "name": "", "turn": rows[0].turn + 1 if rows else 1, "typed": typed}
    await scope.tx.insert(BuiltTeamRow, built_teams, player_id=scope.player.id, team=pack_team(team), **values)


async def _save(scope: PlayerScope, team_id: int, **values: Any) -> None:
    row, in_use = await _row(scope, team_id), await _row(scope, 0)
    await scope.tx.update(built_teams, built_teams.c.id == row.id, turn=in_use.turn + 1, **values)


def _mended(scope: PlayerScope, row: BuiltTeamRow) -> Sequence[Build]:
    return builds.fitted(scope.pack, Rules(), unpack_team(row.team), seed_of(scope), strict=False, size=SIZE).builds


async def _bench(scope: PlayerScope, team_id: int = 0, notes: Sequence[Note] = ()) -> Bench:
    def listed(row: BuiltTeamRow) -> Listed:
        return Listed(row.id, row.number, row.name, [each.species for each in unpack_team(row.team)])

    row, home = await _row(scope, team_id), home_format(scope)
    size = home.rules.entry.hand_size
    rated = builds.fitted(scope.pack, home.rules, unpack_team(row.team), seed_of(scope), strict=True, size=size)
    every = [*map(listed, await rows_of(scope))]
    return Bench(listed(row), _mended(scope, row), rated.swaps, home, every, row.typed, notes)
