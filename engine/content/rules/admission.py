"""Which species may enter a duel format, and whether those are enough to play it."""

from typing import Literal, NamedTuple

from engine.content.pack.model import Pack, Species
from engine.content.rules.model import Rules, Stage

Limit = Literal["element", "rarity", "stage"]


class Room(NamedTuple):
    able: int
    needed: int

    @property
    def missing(self) -> int:
        return max(0, self.needed - self.able)


def stage_of(pack: Pack, species: Species) -> Stage:
    """One that never evolves is a final form, so that no legend enters a cup of first forms."""
    return "final" if not species.evolves_to else "middle" if species.id in pack.evolves_from else "first"


def barring_rule(pack: Pack, rules: Rules, species: Species) -> Literal["banned"] | Limit | None:
    """It holds for a creature, and for any form that it would fight as."""
    return "banned" if species.id in rules.battle.banned_species else _broken_limit(pack, rules, species)


def admitted(pack: Pack, rules: Rules) -> list[Species]:
    return [each for each in pack.species.values() if not barring_rule(pack, rules, each)]


def is_grown(pack: Pack, rules: Rules, species: Species) -> bool:
    """Whether it is the last of its line within the format's limits."""
    if not (species.evolves_to and rules.entry.is_limited):
        return not species.evolves_to
    line = pack.line_of(species)
    return all(_broken_limit(pack, rules, each) for each in line[line.index(species) + 1 :])


def grown_forms(pack: Pack, rules: Rules) -> list[Species]:
    """With no limits, the final forms that are not banned."""
    return [each for each in admitted(pack, rules) if is_grown(pack, rules, each)]


def room(pack: Pack, rules: Rules) -> Room:
    """For a team, the hand that both players may build, or two dealt hands. Only a builder may repeat a line."""
    entry, size = rules.entry, rules.team_size(rules.ruleset)
    hands = 2 if entry.creatures == "draft" else 1
    able = admitted(pack, rules)
    if entry.creatures != "built":
        able = [*{pack.line_of(each)[0].id: each for each in able}.values()]
    spare_legends = max(0, sum(each.rarity == "legendary" for each in able) - hands * entry.legendaries)
    return Room(len(able) - spare_legends, hands * (max(size, entry.hand_size) if entry.drafted else size))


def _broken_limit(pack: Pack, rules: Rules, species: Species) -> Limit | None:
    entry = rules.entry
    if entry.elements and not any(each in entry.elements for each in species.elements):
        return "element"
    if entry.rarities and species.rarity not in entry.rarities:
        return "rarity"
    if entry.stages and stage_of(pack, species) not in entry.stages:
        return "stage"
    return None
