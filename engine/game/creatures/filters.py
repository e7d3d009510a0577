"""Which creatures to list: as SQL conditions, and in a form short enough for a button's id."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, FromClause, Select, cast, func, select

from engine.combat.elements import Element, Matchup, targets_of
from engine.combat.stats import MAX_IV, NATURES, QUALITY_TIERS
from engine.content.pack.model import RARITIES, Pack, Species
from engine.game.core.messages import Refusal
from engine.storage.tables.creatures import creatures

TIERS = {name: least for least, name in QUALITY_TIERS}
"""The least quality of each tier, best first."""
STATS_WITHOUT_IVS = 1000
"""A typical species' six stats at level 100, to which each IV adds one and which quality multiplies."""
_NUMBERS = 2**30
"""More than any creature's number."""

# A button's id holds places in these lists, so they only ever grow at the end.
_CHOICES: dict[str, Sequence[str]] = {
    "element": ("", *(each.value for each in Element)),
    "strong_against": ("", *(each.value for each in Element)),
    "rarity": ("", *RARITIES),
    "nature": ("", *NATURES),
    "min_quality": ("", *TIERS),
    "max_quality": ("", *TIERS),
}
_SWITCHES = ("favourites", "duplicates", "radiants")
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


@dataclass(frozen=True, slots=True)
class Filter:
    element: str = ""
    rarity: str = ""
    species: str = ""
    favourites: bool = False
    strong_against: str = ""
    duplicates: bool = False
    """All but the owner's best of each species."""
    radiants: bool = False
    nature: str = ""
    min_ivs: int = 0
    max_ivs: int = 100
    """Both in per cent, as a creature's screen shows it."""
    min_quality: str = ""
    max_quality: str = ""
    """Both are tiers."""

    @property
    def names_rolls(self) -> bool:
        return bool(self.min_ivs or self.max_ivs < 100 or self.min_quality or self.max_quality)

    def admits(self, species: Species) -> bool:
        return (
            self.element in ("", *species.elements)
            and self.rarity in ("", species.rarity)
            and self.species in ("", species.id)
            and (
                not self.strong_against
                or any(self.strong_against in targets_of(each, Matchup.STRONG) for each in species.elements)
            )
        )

    def conditions(
        self, pack: Pack, owner_id: int | None = None, table: FromClause = creatures
    ) -> list[ColumnElement[bool]]:
        """On `table`. With `owner_id`, a player's id, only that player's; `duplicates` needs it."""
        where = [] if owner_id is None else [table.c.player_id == owner_id]
        admitted = [species.id for species in pack.species.values() if self.admits(species)]
        if len(admitted) < len(pack.species):
            where.append(table.c.species.in_(admitted))
        if self.favourites:
            where.append(table.c.favourite)
        if self.radiants:
            where.append(table.c.radiant)
        if self.nature:
            where.append(table.c.nature == self.nature)
        if self.min_ivs:
            where.append(table.c.iv_total >= _least_iv_total(self.min_ivs))
        if self.max_ivs < 100:
            where.append(table.c.iv_total < _least_iv_total(self.max_ivs + 1))
        if self.min_quality:
            where.append(table.c.quality >= TIERS[self.min_quality])
        if self.max_quality and (better := [least for least in TIERS.values() if least > TIERS[self.max_quality]]):
            where.append(table.c.quality < min(better))
        if self.duplicates:
            assert owner_id is not None, "a creature is a duplicate only within one collection"
            where.append(is_duplicate(owner_id))
        return where

    def answered(self, answers: Mapping[str, str]) -> "Filter":
        """With what a form says in place of those fields. A blank answer filters nothing."""
        typed = re.fullmatch(r"\s*([0-9]{0,3})\s*%?\s*", answers.get("min_ivs", ""))
        if not typed or (min_ivs := int(typed[1] or 0)) > 100:
            raise Refusal("bad_iv_percent")
        chosen: dict[str, Any] = {name: answers[name] for name in _CHOICES if name in answers}
        if any(answer not in _CHOICES[name] for name, answer in chosen.items()):
            raise Refusal("stale")
        return replace(self, min_ivs=min_ivs, **chosen)

    @property
    def code(self) -> str:
        """Has no colon, and at most 12 characters besides the species' id. Empty if nothing is filtered."""
        if self == Filter():
            return ""
        places = "".join(_DIGITS[choices.index(getattr(self, name))] for name, choices in _CHOICES.items())
        switches = sum(getattr(self, name) << bit for bit, name in enumerate(_SWITCHES))
        return f"{places}{switches:x}{self.min_ivs:02x}{self.max_ivs:02x}.{self.species}"

    @classmethod
    def from_code(cls, code: str) -> "Filter":
        try:
            return cls._from_places(code) if code else cls()
        except (ValueError, IndexError):
            raise Refusal("stale") from None

    @classmethod
    def _from_places(cls, code: str) -> "Filter":
        head, species = code.split(".", 1)
        places, switches, min_ivs, max_ivs = head[:-5], int(head[-5], 16), int(head[-4:-2], 16), int(head[-2:], 16)
        chosen = {name: _CHOICES[name][_DIGITS.index(place)] for name, place in zip(_CHOICES, places, strict=True)}
        favourites, duplicates, radiants = (bool(switches >> bit & 1) for bit in range(len(_SWITCHES)))
        return cls(
            species=species,
            favourites=favourites,
            duplicates=duplicates,
            radiants=radiants,
            min_ivs=min_ivs,
            max_ivs=max_ivs,
            **chosen,
        )


def is_duplicate(owner_id: int, leaving: Collection[int] = ()) -> ColumnElement[bool]:
    """Of a creature of this player: whether another of its species is better, the ids in `leaving` aside."""
    return creatures.c.number.not_in(best_numbers(owner_id, leaving))


def best_numbers(owner_id: int, leaving: Collection[int] = ()) -> Select[Any]:
    """Selects the number of this player's best creature of each species, the ids in `leaving` aside."""
    kin = creatures.alias("kin")
    return _first_of_each_species(kin, merit(kin), owner_id, leaving)


def highest_numbers(owner_id: int, leaving: Collection[int] = ()) -> Select[Any]:
    """The same by level, and then by rolls."""
    kin = creatures.alias("kin")
    rank = (cast(kin.c.level, BigInteger) * 2**21 + roll_strength(kin)) * _NUMBERS - kin.c.number
    return _first_of_each_species(kin, rank, owner_id, leaving)


def _first_of_each_species(
    kin: FromClause, rank: ColumnElement[int], owner_id: int, leaving: Collection[int]
) -> Select[Any]:
    number = _NUMBERS - func.max(rank) % _NUMBERS
    best = select(number).where(kin.c.player_id == owner_id).group_by(kin.c.species)
    return best.where(kin.c.id.not_in(leaving)) if leaving else best


def roll_strength(table: FromClause) -> ColumnElement[int]:
    """IVs and quality, weighed as they raise stats."""
    strength: ColumnElement[int] = cast(table.c.quality, BigInteger) * (table.c.iv_total + STATS_WITHOUT_IVS)
    return strength


def merit(table: FromClause) -> ColumnElement[int]:
    """Rolls; then level; then the earlier catch. No two of one owner tie."""
    merit: ColumnElement[int] = (roll_strength(table) * 128 + table.c.level) * _NUMBERS - table.c.number
    return merit


def _least_iv_total(percent: int) -> int:
    return -(-percent * 6 * MAX_IV // 100)
