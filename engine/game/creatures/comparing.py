"""Two creatures side by side: one of the member's own, and another of theirs or of somebody else's."""

from dataclasses import dataclass

from sqlalchemy import select

from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.messages import Refusal
from engine.game.creatures.collection import find_in, visit
from engine.game.creatures.filters import merit
from engine.game.creatures.ownership import Creature, creatures_by_id, lineup, owned
from engine.storage.tables.creatures import creatures

KIN_OFFERED = 15


@dataclass(frozen=True, slots=True)
class Comparison:
    own: Creature
    other: Creature
    owner_name: str | None
    """Of `other`, if that is somebody else's."""
    choices: list[Creature]
    """The member's own, to put in place of `other` or, if that is somebody else's, of `own`."""


async def compare(game: Game, who: Who, own: str | None, other: str | None, owner: Who | None = None) -> Comparison:
    """The first of the choices stands in for the one that is left out."""
    async with game.player_scope(who) as scope:
        theirs = await visit(scope, owner)
        if theirs is not scope:
            if other:
                second = await find_in(scope, theirs, other)
            else:
                second = (await _worth_comparing(theirs, await find_in(scope, scope, own or "")))[0]
            choices = await _worth_comparing(scope, second)
            return Comparison(
                await find_in(scope, scope, own) if own else choices[0], second, theirs.player.name, choices
            )
        if not own:
            raise Refusal("stale")
        first = await find_in(scope, scope, own)
        if not (choices := await _worth_comparing(scope, first)):
            raise Refusal("nothing_to_compare")
        second = await find_in(scope, scope, other) if other else choices[0]
        if second.id == first.id:
            raise Refusal("compare_itself")
        return Comparison(first, second, None, choices)


async def _worth_comparing(scope: PlayerScope, creature: Creature) -> list[Creature]:
    """The best of its species, then the team, then the newest."""
    kin = select(creatures.c.id).filter_by(player_id=scope.player.id, species=creature.species.id)
    best = await scope.tx.column(kin.order_by(merit(creatures).desc()).limit(KIN_OFFERED))
    found = [*await creatures_by_id(scope, best), *await lineup(scope), *await owned(scope, limit=25)]
    return [*{each.id: each for each in found if each.id != creature.id}.values()][:25]
