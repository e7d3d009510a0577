"""The damage one creature would do to another under a server's rules, as the events a battle would emit."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.combat.estimates import AT_REST, Conditions, Estimate
from engine.combat.events import Event
from engine.combat.explanations import Hit
from engine.combat.registry import RULESETS
from engine.combat.setup import Fighter, Setup, Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.model import Species
from engine.content.rules.forms import grown_fighter
from engine.content.rules.model import Rules
from engine.game.battles.replays import Replay
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.creatures import ownership
from engine.game.creatures.ownership import Creature


class Calculation(NamedTuple):
    setup: Setup
    revision: int
    names: tuple[str, str]
    estimate: Estimate
    average: tuple[bool, bool] = (False, False)
    """Whether each is only a species, with average rolls."""
    conditions: Conditions = AT_REST
    disguised: bool = False
    """The attacker is another member's, and has the usual moves in place of its own."""
    duel_rules: Rules | None = None
    """Set if a member's creature stands as in a duel under these."""
    source: tuple[Setup, Sequence[Event]] | None = None
    """For a hit that was dealt: its battle, and the events before it."""
    during: str = ""
    """The server's event that lies over that revision, by its name."""


async def estimate(
    game: Game,
    who: Who,
    attacker: str,
    defender: str,
    move: str | None,
    ruleset: str | None,
    level: int | None,
    owners: tuple[Who | None, Who | None] = (None, None),
    conditions: Conditions = AT_REST,
) -> Calculation:
    """`move` is an id. With no level, creatures stand as in a duel, and a species matches the creature it faces."""
    async with game.scope(who.server_id) as scope:
        pair = [
            await (_owned_by(scope, owner, typed) if owner else _identify(scope, who, typed))
            for owner, typed in zip(owners, (attacker, defender), strict=True)
        ]
    rules, pack = scope.rules, scope.pack
    if disguised := bool(owners[0] and owners[0].user_id != who.user_id):
        pair[0] = pair[0].disguised(pack) if isinstance(pair[0], Creature) else pair[0]
    if move in rules.battle.banned_moves:
        raise Refusal("calc_banned", move=move)
    duel_level = next(
        (rules.duel_level(each.level) for each in pair if isinstance(each, Creature)), rules.battle.level_cap
    )

    def fighter(each: Creature | Species) -> Fighter:
        if isinstance(each, Creature):
            return replace(each, level=level).fighter(pack) if level else each.duellist(pack, rules)
        if level:
            return pack.fighter(each, level, AVERAGE_ROLLS)
        return grown_fighter(pack, rules, each, duel_level, AVERAGE_ROLLS)

    first, second = map(fighter, pair)
    if move:
        first = replace(first, moves=(pack.moves[move],), orders=(0,))
    setup = rules.setup(ruleset or rules.ruleset, 0, (Side((first,)), Side((second,))))
    (own, foe), rules_of = setup.sides, RULESETS[setup.ruleset]
    if move and not rules_of.uses_growth:
        raise Refusal("calc_no_moves")
    found = rules_of.estimate(own, foe, setup.parameters, conditions)
    if not (blows := found.blows) or (move and blows[0].high.ref != move):
        raise Refusal("calc_harmless", move=move or own.fighters[0].moves[0].id, ruleset=setup.ruleset)
    names = pair[0].name, pair[1].name
    average = isinstance(pair[0], Species), isinstance(pair[1], Species)
    return Calculation(
        setup,
        scope.server.revision,
        names,
        found,
        average,
        conditions,
        disguised and not move,
        None if level or all(average) else rules,
        during=scope.server.battle_event(setup.ruleset),
    )


def can_reroll(replay: Replay, index: int) -> bool:
    """Today's arithmetic says nothing about a battle fought under an earlier version."""
    setup = replay.record.setup
    is_hit = 0 <= index < len(replay.events) and replay.events[index].terms
    return bool(is_hit and RULESETS[setup.ruleset].reroll and not setup.past_version)


def of_hit(replay: Replay, index: int) -> Calculation:
    """The range of a hit that was dealt, from what its battle stored. Creatures are named by species id."""
    setup = replay.record.setup
    reroll = RULESETS[setup.ruleset].reroll
    if not reroll or not can_reroll(replay, index):
        raise Refusal("stale")
    event, earlier = replay.events[index], replay.events[:index]
    hit = Hit(event, earlier, setup.sides, setup.parameters.model_dump())
    found = Estimate(replay.report.vitals[event.side][event.slot].max_hp, [reroll(hit, setup.parameters)])
    pair = replace(setup, sides=(Side((hit.attacker,)), Side((hit.target,))))
    names = hit.attacker.species, hit.target.species
    return Calculation(pair, replay.revision, names, found, source=(setup, earlier), during=replay.during)


async def _owned_by(scope: Scope, owner: Who, typed: str) -> Creature:
    """Here a species' name means that member's creature of the species."""
    found = await ownership.search(await scope.for_member(owner), typed, limit=4, strict=True)
    if not found:
        raise Refusal("calc_not_theirs", name=owner.name, query=typed)
    if len(found) > 1:
        raise Refusal("which_creature", options=", ".join(f"#{each.number} {each.name}" for each in found))
    return found[0]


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
