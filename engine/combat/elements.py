"""The twelve elements and how each fares against the others. Rulesets give the multipliers."""

from enum import StrEnum


class Element(StrEnum):
    FIRE = "fire"
    NATURE = "nature"
    ELECTRIC = "electric"
    FLYING = "flying"
    NORMAL = "normal"
    PSYCHIC = "psychic"
    GHOST = "ghost"
    EARTH = "earth"
    ROCK = "rock"
    WATER = "water"
    ICE = "ice"
    STEEL = "steel"


class Matchup(StrEnum):
    STRONG = "strong"
    NEUTRAL = "neutral"
    WEAK = "weak"
    SCRATCH = "scratch"


_ROWS = {  # attacker: (strong against, weak against, barely scratches)
    "fire": ("nature ice steel", "fire rock water", ""),
    "nature": ("rock water", "fire nature flying", ""),
    "electric": ("flying water steel", "electric", "earth"),
    "flying": ("nature earth", "fire flying rock", ""),
    "normal": ("", "rock", "ghost"),
    "psychic": ("ghost", "psychic", "steel"),
    "ghost": ("psychic ghost", "normal", "steel"),
    "earth": ("fire electric steel", "earth", "flying ghost"),
    "rock": ("fire flying", "rock steel", ""),
    "water": ("fire rock steel", "nature water ice", ""),
    "ice": ("nature flying steel", "fire ice", ""),
    "steel": ("normal psychic rock ice", "nature flying steel", "ghost"),
}
_CHART = {
    (attacker, target): kind
    for attacker, row in _ROWS.items()
    for kind, targets in zip((Matchup.STRONG, Matchup.WEAK, Matchup.SCRATCH), row, strict=True)
    for target in targets.split()
}


def matchup(attacker: Element, target: Element) -> Matchup:
    return _CHART.get((attacker, target), Matchup.NEUTRAL)


def targets_of(attacker: Element, kind: Matchup) -> list[Element]:
    return [target for target in Element if matchup(attacker, target) is kind]


def attackers_of(target: Element, kind: Matchup) -> list[Element]:
    return [attacker for attacker in Element if matchup(attacker, target) is kind]
