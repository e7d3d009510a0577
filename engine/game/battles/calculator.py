"""The damage one creature would do to another under a server's rules, as the events a battle would emit."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from engine.combat.events import Event, Kind
from engine.combat.formation import formula as formation
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.skills import SkillKind, skill_of
from engine.combat.formation.state import Team
from engine.combat.mercy import stats as mercy
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.state import Party
from engine.combat.setup import Fighter, Parameters, Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.combat.tempo import formula as tempo
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.state import Slot
from engine.content.pack.model import Species
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.creatures import ownership
from engine.game.creatures.ownership import Creature


class Blow(NamedTuple):
    """One way to attack, at its worst and best luck."""

    low: Event
    high: Event
    critical: Event | None = None
    hits: int = 1


class Estimate(NamedTuple):
    ruleset: str
    parameters: Parameters
    revision: int
    fighters: tuple[Fighter, Fighter]
    names: tuple[str, str]
    target_hp: int
    blows: list[Blow]


async def estimate(
    game: Game, who: Who, attacker: str, defender: str, move: str | None, ruleset: str | None, level: int | None
) -> Estimate:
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
    (own, foe), parameters = setup.sides, setup.parameters
    if isinstance(parameters, TempoParameters):
        hp, blows = _tempo(own.fighters[0], second, parameters)
    elif isinstance(parameters, FormationParameters):
        hp, blows = _formation(own, foe, parameters)
    else:
        assert isinstance(parameters, MercyParameters)
        if move:
            raise Refusal("calc_no_moves")
        hp, blows = _mercy(own, foe, parameters)
    if not blows or (move and blows[0].high.ref != move):
        raise Refusal("calc_harmless", move=move or own.fighters[0].moves[0].id, ruleset=setup.ruleset)
    names = pair[0].name, pair[1].name
    return Estimate(setup.ruleset, parameters, scope.server.revision, (first, second), names, hp, blows)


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


def _event(kind: Kind, ref: str, amount: int, terms: tuple[float, ...], edge: float = 1) -> Event:
    return Event(0, kind, 1, 0, ref, amount, by=0, edge=edge, terms=terms)


def _spread(hit: Callable[[float, float], Event], low: float, high: float, critical: float | None, hits: int) -> Blow:
    return Blow(hit(low, 1), hit(high, 1), hit(high, critical) if critical else None, hits)


def _tempo(attacker: Fighter, target: Fighter, rules: TempoParameters) -> tuple[int, list[Blow]]:
    def blow(slot: Slot) -> Blow:
        edge = tempo.effectiveness(slot.move.element, target.elements, rules)
        attack, defense = attacker.stats[slot.attack_stat], target.stats[slot.defense_stat]

        def hit(roll: float, critical: float) -> Event:
            terms = tempo.Terms(attacker.level, slot.move.power, attack, defense, slot.stab, critical, 1, roll)
            return _event(Kind.HIT, slot.move.id, tempo.damage(terms, edge, rules.damage_scale), terms, edge)

        lowest = round(rules.lowest_roll * 1000) / 1000
        return _spread(hit, lowest, 1, rules.critical if slot.critical_chance else None, slot.hits)

    blows = [blow(Slot(move, attacker, rules)) for move in attacker.moves if move.power]
    return target.stats.hp, sorted(blows, key=lambda each: -each.high.amount * each.hits)


def _formation(own: Side, foe: Side, rules: FormationParameters) -> tuple[int, list[Blow]]:
    ours, theirs = Team(0, own, 1, rules), Team(1, foe, 1, rules)
    attacker, target = ours.creatures[0], theirs.creatures[0]
    edge = formation.type_multiplier(
        attacker.fighter.elements, target.fighter.elements, rules, ours.bonds, theirs.bonds
    )
    defense, spread = target.fighter.stats[attacker.defense_stat], round(1000 * rules.variance)

    def blow(move: str, power: float) -> Blow:
        def hit(roll: float, critical: float) -> Event:
            terms = formation.Terms(attacker.attack, defense, critical, roll, round(power, 4))
            return _event(Kind.HIT, move, formation.damage(terms, edge), terms, edge)

        return _spread(hit, 1000 - spread, 1000 + spread, rules.critical if rules.critical_chance else None, 1)

    skill = skill_of(attacker.fighter)
    if skill.kind in (SkillKind.HEAL, SkillKind.SHIELD):
        return target.max_hp, [blow("", 1)]
    power = {SkillKind.STRIKE: rules.strike_power, SkillKind.SWEEP: rules.sweep_power}.get(skill.kind, 1)
    return target.max_hp, [blow(skill.move, power * skill.weight), blow("", 1)]


def _mercy(own: Side, foe: Side, rules: MercyParameters) -> tuple[int, list[Blow]]:
    attacker, target = Party(0, own, rules), Party(1, foe, rules)

    def fight(roll: int, aim: float) -> Event:
        amount = mercy.damage_dealt(attacker.at, target.df, roll, aim)
        return _event(Kind.HIT if amount > 0 else Kind.MISS, "", amount, (attacker.at, target.df, roll, aim))

    def bullet(hp: int) -> Event:
        terms = (attacker.attack, mercy.hp_bonus(hp), target.df)
        return _event(Kind.BULLET, "", mercy.damage_taken(attacker.attack, hp, target.df), terms)

    fights = Blow(fight(0, 1), fight(2, mercy.aim_for(0, rules.best_aim)))
    return target.max_hp, [fights, Blow(bullet(1), bullet(target.max_hp))]
