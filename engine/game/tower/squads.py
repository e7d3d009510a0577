"""Who climbs under a twist: the team, or a squad from the whole collection. A squad leaves the team as it is."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import func, select

from engine.combat.stats import stats_at
from engine.content.pack.model import Pack
from engine.game.battles.entrants import fielded
from engine.game.core.context import PlayerScope
from engine.game.creatures.filters import roll_strength
from engine.game.creatures.ownership import LISTED, Creature, owned
from engine.game.tower.state import State
from engine.game.tower.styles import style_of
from engine.game.tower.twist_kinds import Twist
from engine.game.tower.twists import climber_stats, fits_any
from engine.storage.tables.creatures import creatures


class Choice(NamedTuple):
    climbers: list[Creature]
    squad: list[Creature]
    """The best for the twists, if they are not the team."""
    is_squad: bool = False
    level: int = 0
    """At which those that fit fight."""


async def choose(scope: PlayerScope, state: State, *, lenient: bool = False) -> Choice:
    team, style = await fielded(scope, state.ruleset, lenient=lenient), style_of(state)
    if not (stretch := style.stretch(scope, state, state.floor)) or not style.team_fights:
        return Choice(team, [])
    pack, twists, banned = scope.pack, stretch.twists, scope.rules.battle.banned_species
    stable = [*team, *await _best_of_each_species(scope)]
    level = max(each.level for each in stable)
    stable = [_raised(pack, twists, each, level, banned) for each in stable]
    team, others = stable[: len(team)], [each for each in stable if fits_any(twists, each.species)]
    allowed = [each for each in (*team, *others) if each.species.id not in banned]
    squad = best_for(twists, allowed, scope.rules.team_size(state.ruleset))
    if {each.id for each in squad} <= {each.id for each in team}:
        squad = []
    is_squad = bool(squad) and state.squad_for == stretch.first
    return Choice([_with_moves(pack, each) for each in (squad if is_squad else team)], squad, is_squad, level)


def best_for(twists: Sequence[Twist], candidates: Sequence[Creature], size: int) -> list[Creature]:
    """One of each species: the strongest as the twists leave them."""

    def worth(creature: Creature) -> float:
        species = creature.species
        stats = climber_stats(twists, species, stats_at(species.base, creature.level, creature.rolls))
        edge = math.prod(each.edge for each in twists if each.fits(species))
        might = max(stats.attack, stats.sp_attack) * (stats.defense + stats.sp_defense)
        return edge * stats.hp * math.pow(might, 0.6)

    best: dict[str, Creature] = {}
    for each in sorted(candidates, key=worth, reverse=True):
        best.setdefault(each.species.id, each)
    return list(best.values())[:size]


def _raised(pack: Pack, twists: Sequence[Twist], creature: Creature, level: int, banned: Sequence[str]) -> Creature:
    """Only a team earns experience, so no other creature could keep up unless a twist raised it."""
    form = pack.form_at(creature.species, level) if level > creature.level else creature.species
    for species in (form, creature.species):
        if species.id not in banned and fits_any(twists, species) and level > creature.level:
            moves, orders = (creature.moves, creature.orders) if creature.moves_chosen else ((), ())
            return replace(creature, species=species, level=level, moves=moves, orders=orders)
    return creature


def _with_moves(pack: Pack, creature: Creature) -> Creature:
    if creature.moves:
        return creature
    moves = pack.default_moves(creature.species, creature.level)
    return replace(creature, moves=(*moves,), orders=(*pack.default_orders(creature.species, moves),))


async def _best_of_each_species(scope: PlayerScope) -> list[Creature]:
    order = (creatures.c.level.desc(), roll_strength(creatures).desc(), creatures.c.id)
    place = func.row_number().over(partition_by=creatures.c.species, order_by=order).label("place")
    ranked = select(creatures.c.id, place).where(creatures.c.player_id == scope.player.id, ~LISTED).subquery()
    return await owned(scope, creatures.c.id.in_(await scope.tx.column(select(ranked.c.id).filter_by(place=1))))
