"""What a twist may be. Each changes only a battle's setup, so a replay shows the numbers that were used.

The names are stored with battles: never change one. Their effects are worded in the catalogues, with these figures.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.combat.elements import Element, Matchup, matchup
from engine.combat.setup import Fighter
from engine.combat.stats import Stats
from engine.content.pack.model import Species

THRIVING, STRUGGLING = 1.3, 0.7
PAINTED = "painted"


class Temper(NamedTuple):
    """What a twist does to a wanderer's foe: two factors, and an addition to its attack."""

    hp: float = 1
    calm: float = 1
    attack: int = 0
    strikes: bool = False


@dataclass(frozen=True, slots=True)
class Twist:
    name: str
    family: str
    """Two of a family never meet, as they would undo each other or suit nobody."""
    fits: Callable[[Species], bool] = lambda species: False
    climber: Callable[[Stats, bool], Stats] = lambda stats, fits: stats
    foe: Callable[[Fighter], Fighter] = lambda fighter: fighter
    edge: float = 1
    """About how much more a fitting creature is worth, where its own stats do not show it."""
    temper: Temper = field(default_factory=Temper)
    parameters: Mapping[str, float] = field(default_factory=dict)


def _times(stats: Stats, **factors: float) -> Stats:
    return stats._replace(**{name: max(1, round(getattr(stats, name) * by)) for name, by in factors.items()})


def _thrive(stats: Stats, fits: bool) -> Stats:
    return _times(stats, hp=THRIVING, attack=THRIVING, sp_attack=THRIVING) if fits else _times(stats, hp=STRUGGLING)


def _haven(name: str, *elements: Element) -> Twist:
    return Twist(name, "element", lambda species: not set(elements).isdisjoint(species.elements), _thrive)


def _striking_with(name: str, stat: Callable[[Stats], int]) -> Twist:
    """One stat stands in for both attacks: half as much again for a kind in which it is the higher."""

    def fits(species: Species) -> bool:
        return stat(species.base) > max(species.base.attack, species.base.sp_attack)

    def climber(stats: Stats, fitting: bool) -> Stats:
        attack = 3 * stat(stats) // 2 if fitting else stat(stats)
        return stats._replace(attack=attack, sp_attack=attack)

    return Twist(name, "attack", fits, climber)


def painted(element: Element) -> Twist:
    return Twist(
        f"{PAINTED}:{element}",
        "element",
        lambda species: any(matchup(own, element) is Matchup.STRONG for own in species.elements),
        _thrive,
        foe=lambda foe: replace(foe, elements=(element,), stats=_times(foe.stats, hp=1.5)),
        edge=1.5,
    )


FOR_A_PARTY = (
    _haven("flood", Element.WATER, Element.FLYING),
    _haven("blackout", Element.FIRE, Element.ELECTRIC, Element.GHOST),
    _haven("rockfall", Element.ROCK, Element.EARTH, Element.STEEL),
    _haven("dream", Element.PSYCHIC, Element.NATURE, Element.ICE),
    painted(Element.FIRE),  # each stretch draws its own colour
    Twist(
        "armoury",
        "attack",
        lambda species: species.base.sp_attack > species.base.attack,
        foe=lambda foe: replace(foe, stats=_times(foe.stats, defense=3, sp_defense=0.5)),
        edge=2.5,
    ),
    _striking_with("gale", lambda stats: stats.speed),
    _striking_with("siege", lambda stats: max(stats.defense, stats.sp_defense)),
    Twist("siesta", "attack", lambda species: species.base.speed == min(species.base), _thrive),
    Twist("feast", "guests", lambda species: species.rarity == "common", _thrive),
    Twist("masquerade", "guests", lambda species: len(species.elements) > 1, _thrive),
)
FOR_A_WANDERER = (
    Twist("grudge", "heart", temper=Temper(hp=0.6, calm=0.25)),
    Twist("giants", "heart", temper=Temper(hp=2, calm=3)),
    Twist("orchard", "ground", temper=Temper(attack=1), parameters={"green_chance": 1.0}),
    Twist("mire", "ground", temper=Temper(hp=0.75), parameters={"speed": 1}),
    Twist("fencers", "blows", temper=Temper(attack=-1, strikes=True)),
    Twist("hail", "blows", temper=Temper(attack=-2), parameters={"inv_frames": 10}),
)
"""A species lends a wanderer no stats, so these call for another stance, or another way to dodge."""
