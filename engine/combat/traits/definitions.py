"""Every trait: at which moment it does what to whom, and how much under each ruleset."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

MOST_TIMES = 3
"""A battle, for a trait whose moment can come again."""
RHYTHM_HITS = {"tempo": 4, "formation": 2}
TRAIT_RULESETS = ("tempo", "formation")
REF_PREFIX = "trait."
"""With a trait's id, the source of a heal or a shield. The dot keeps it apart from a pack's moves."""


class When(Enum):
    ENTERS = auto()
    """For the first time."""
    RHYTHM = auto()
    """It has landed `RHYTHM_HITS` more hits."""
    UNLEASHES = auto()
    """Its wind-up (tempo) or its skill (formation) goes off."""
    STRUCK = auto()
    """By a wind-up (tempo) or a skill (formation)."""
    WOUNDED = auto()
    """A hit leaves it below half its HP. Once."""
    DOOMED = auto()
    """A move would knock it out, and leaves it 1 HP instead. Once."""
    FALLS = auto()
    TRIUMPHS = auto()
    """It knocks a foe out."""


class Deed(Enum):
    """A heal or a shield is sized in percent of the receiver's HP, and the rest in seconds."""

    HEAL = auto()
    SHIELD = auto()
    HASTEN = auto()
    DELAY = auto()
    BURN = auto()
    PARALYSE = auto()
    LULL = auto()


class Whom(Enum):
    """Only those in the ring, so under tempo always one of two creatures."""

    SELF = auto()
    NEEDIEST = auto()
    TEAM = auto()
    FOE = auto()
    FOES = auto()


class Trait(NamedTuple):
    when: When
    deed: Deed
    whom: Whom
    tempo: float
    formation: float

    def size(self, ruleset: str) -> float:
        size: float = getattr(self, ruleset)
        return size


TRAITS: Mapping[str, Trait] = {
    "foresight": Trait(When.ENTERS, Deed.SHIELD, Whom.SELF, tempo=20, formation=30),
    "startle": Trait(When.ENTERS, Deed.DELAY, Whom.FOES, tempo=3, formation=1),
    "drumbeat": Trait(When.RHYTHM, Deed.HASTEN, Whom.TEAM, tempo=2, formation=0.8),
    "layers": Trait(When.RHYTHM, Deed.SHIELD, Whom.SELF, tempo=7, formation=25),
    "nibble": Trait(When.RHYTHM, Deed.HEAL, Whom.SELF, tempo=7, formation=18),
    "tangle": Trait(When.RHYTHM, Deed.DELAY, Whom.FOE, tempo=1.4, formation=4.5),
    "embers": Trait(When.RHYTHM, Deed.BURN, Whom.FOE, tempo=20, formation=10),
    "encore": Trait(When.UNLEASHES, Deed.HASTEN, Whom.SELF, tempo=4, formation=2.2),
    "kindness": Trait(When.UNLEASHES, Deed.HEAL, Whom.NEEDIEST, tempo=7, formation=8),
    "live_coat": Trait(When.STRUCK, Deed.PARALYSE, Whom.FOE, tempo=20, formation=30),
    "unbothered": Trait(When.STRUCK, Deed.HEAL, Whom.SELF, tempo=7, formation=20),
    "no_hurry": Trait(When.STRUCK, Deed.DELAY, Whom.FOES, tempo=3, formation=1),
    "curl_up": Trait(When.WOUNDED, Deed.SHIELD, Whom.SELF, tempo=25, formation=55),
    "packed_lunch": Trait(When.WOUNDED, Deed.HEAL, Whom.TEAM, tempo=16, formation=25),
    "jumpy": Trait(When.WOUNDED, Deed.DELAY, Whom.FOES, tempo=5.5, formation=2.5),
    "bedtime": Trait(When.WOUNDED, Deed.LULL, Whom.FOE, tempo=6, formation=15),
    "play_dead": Trait(When.DOOMED, Deed.HEAL, Whom.SELF, tempo=15, formation=10),
    "parting_gift": Trait(When.FALLS, Deed.SHIELD, Whom.TEAM, tempo=28, formation=35),
    "haunt": Trait(When.FALLS, Deed.DELAY, Whom.FOES, tempo=5, formation=4),
    "victory_lap": Trait(When.TRIUMPHS, Deed.HEAL, Whom.TEAM, tempo=45, formation=35),
}
"""Packs and stored battles hold these ids: never rename one. A change of size is a change to its ruleset."""
