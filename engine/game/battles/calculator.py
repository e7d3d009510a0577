"""The damage one creature would do to another under a server's rules, as the events a battle would emit."""

from dataclasses import replace
from typing import NamedTuple

from engine.combat.estimates import Estimate
from engine.combat.registry import RULESETS
from engine.combat.setup import Setup, Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.model import Species
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.creatures import ownership
from engine.game.creatures.ownership import Creature


class Calculation(NamedTuple):
    setup: Setup
    revision: int
    names: tuple[str, str]
    estimate: Estimate


async def estimate(
    game: Game, who: Who, attacker: str, defender: str, move: str | None, ruleset: str | None, level: int | None
) -> Calculation:
    """`move` is an id. With no level, creatures stand as in a duel, and a species matches the creature it faces."""
    async with game.scope(who.server_id) as scope:
        pair = await _identify(scope, who, attacker), await _identify(scope, who, defender)
    rules, pack = scope.rules, scope.pack
    if move in rules.battle.banned_moves:
        raise Refusal("calc_banned", move=move)
    owned = [rules.duel_level(each.level) for each in pair if isinstance(each, Creature)]
    first, second = (
        each.fighter(pack, level or rules.duel_level(each.level))
        if isinstance(each, Creature)
        else pack.fighter(each, level or (owned[0] if owned else rules.battle.level_cap), AVERAGE_ROLLS)
        for each in pair
    )
    if move:
        first = replace(first, moves=(pack.moves[move],), orders=(0,))
    setup = rules.setup(ruleset or rules.ruleset, 0, (Side((first,)), Side((second,))))
    (own, foe), rules_of = setup.sides, RULESETS[setup.ruleset]
    if move and not rules_of.uses_growth:
        raise Refusal("calc_no_moves")
    found = rules_of.estimate(own, foe, setup.parameters)
    if not (blows := found.blows) or (move and blows[0].high.ref != move):
        raise Refusal("calc_harmless", move=move or own.fighters[0].moves[0].id, ruleset=setup.ruleset)
    names = pair[0].name, pair[1].name
    return Calculation(setup, scope.server.revision, names, found)


async def _identify(scope: Scope, who: Who, typed: str) -> Creature | Species:
    """A species' name means the species, even to someone who owns one: theirs goes by number or nickname."""
    pack, player = scope.pack, await scope.find_player(who.user_id)
    species = pack.species_by_name.find(typed)
    mine = await ownership.search(scope.for_player(player), typed, limit=4, strict=True) if player else []
    mine = [each for each in mine if each.species.id not in species]
    if len(mine) == 1:
        return mine[0]
    if mine:
        raise Refusal("which_creature", options=", ".join(f"#{each.number} {each.name}" for each in mine))
    if len(species) == 1:
        return pack.species[species[0]]
    if near := species or pack.species_by_name.search(typed, 3):
        raise Refusal("did_you_mean", query=typed, options=", ".join(pack.species[each].name for each in near[:3]))
    raise Refusal("unknown_name", query=typed)
