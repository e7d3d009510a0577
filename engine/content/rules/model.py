"""Every parameter a server plays by. One revision of these is immutable."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from pydantic import ConfigDict, Field, model_validator

from engine.combat.elements import Element
from engine.combat.moves import SCUFFLE
from engine.combat.registry import DEFAULT_RULESET, RULESETS
from engine.combat.setup import Fighter, Parameters, Setup, Side
from engine.versioning import Versions

RULES_FILE = Versions("rules file")
"""A step gets the file's keys and values, as typed, under "entries"."""
FORMAT_FILE = Versions("duel format file", (lambda file: file | {"whole_lists": True},))
"""In format 1, a list of bans replaced the server's."""
FORMAT = RULES_FILE.version
MAX_TEAM = 5
MAX_HAND = 8
MAX_SLOTS = 10
MAX_PRICE = 1_000_000_000
SOLO_SECONDS = 300
"""The time limit of a wild fight, and of one on the mercy route."""

Rarity = Literal["common", "uncommon", "rare", "legendary"]
Stage = Literal["first", "middle", "final"]
FORMAT_ONLY = ("entry.elements", "entry.rarities", "entry.stages")
"""A server's own rules also govern the wild, the tower and raids, which have no such limits."""

RENAMED: dict[str, str] = {}
"""Former dotted keys, to their present ones. A ruleset lists its own."""


class BattleRules(Parameters):
    time_cap_seconds: int = Field(300, ge=20, le=840)
    level_cap: int = Field(50, ge=1, le=100)
    equal_levels: bool = True
    traits: bool = True
    challenge_seconds: int = Field(120, ge=10, le=840)
    rated_per_pair: int = Field(3, ge=1, le=100)
    queue_minutes: int = Field(30, ge=3, le=240)
    ladder_tries: int = Field(5, ge=1, le=50)
    banned_species: tuple[str, ...] = ()
    banned_moves: tuple[str, ...] = ()


class EntryRules(Parameters):
    """What a duellist may bring. `one_of_each` and `legendaries` bind rated play, and all play in a made format."""

    creatures: Literal["own", "loaned", "draft", "built"] = "own"
    elements: tuple[Element, ...] = ()
    rarities: tuple[Rarity, ...] = ()
    stages: tuple[Stage, ...] = ()
    evened_rolls: bool = False
    rolls_percent: int = Field(20, ge=0, le=100)
    evolution_percent: float = Field(0.5, ge=0, le=25)
    loan_percent: float = Field(2.5, ge=0, le=50)
    one_of_each: bool = True
    legendaries: int = Field(1, ge=0, le=MAX_TEAM)
    hand_size: int = Field(6, ge=2, le=MAX_HAND)
    draft_seconds: int = Field(30, ge=10, le=240)

    @property
    def is_limited(self) -> bool:
        return bool(self.elements or self.rarities or self.stages)

    @property
    def drafted(self) -> bool:
        """Whether teams are picked from hands, which are dealt or built."""
        return self.creatures in ("draft", "built")

    @property
    def rolls_weight(self) -> int:
        """In percent."""
        return 0 if self.evened_rolls else self.rolls_percent


class CaptureRules(Parameters):
    max_energy: int = Field(10, ge=1, le=100)
    energy_minutes: int = Field(30, ge=1, le=1440)
    throws: int = Field(3, ge=1, le=10)
    full_health_odds: float = Field(0.2, ge=0.01, le=1)
    worn_out_odds: float = Field(0.75, ge=0.01, le=1)
    status_bonus: float = Field(1.2, ge=1, le=5)
    radiant_chance: float = Field(0.01, ge=0, le=1)
    collection_limit: int = Field(5000, ge=6, le=5000)
    hunt_common: int = Field(6, ge=1, le=1000)
    hunt_uncommon: int = Field(12, ge=1, le=1000)
    hunt_rare: int = Field(30, ge=1, le=1000)
    hunt_legendary: int = Field(140, ge=1, le=1000)
    featured_element: Literal[
        "none", "fire", "nature", "electric", "flying", "normal", "psychic",
        "ghost", "earth", "rock", "water", "ice", "steel",
    ] = "none"  # fmt: skip
    featured_species: tuple[str, ...] = ()
    featured_percent: int = Field(30, ge=1, le=100)


class TowerRules(Parameters):
    floor_seconds: int = Field(120, ge=20, le=840)
    foe_health: float = Field(0.6, ge=0.1, le=5)
    growth: float = Field(1.05, ge=1.01, le=2)
    recovery_percent: int = Field(12, ge=0, le=100)


class RewardRules(Parameters):
    xp_factor: float = Field(1, ge=0.1, le=20)
    xp_duels_a_day: int = Field(5, ge=0, le=100)
    capture_coins: int = Field(10, ge=1, le=100_000)
    release_coins: int = Field(2, ge=0, le=100_000)
    release_coins_a_day: int = Field(500, ge=1, le=1_000_000)
    floor_coins: int = Field(15, ge=1, le=100_000)
    delve_coins: int = Field(20, ge=1, le=100_000)
    daily_coins: int = Field(100, ge=1, le=100_000)
    season_first_coins: int = Field(1000, ge=0, le=100_000)
    season_second_coins: int = Field(500, ge=0, le=100_000)
    season_third_coins: int = Field(250, ge=0, le=100_000)
    price_factor: float = Field(1, ge=0.1, le=20)


class GoalRules(Parameters):
    weekly_quests: int = Field(3, ge=0, le=5)
    quest_battles: int = Field(3, ge=1, le=10)
    quest_coins: int = Field(150, ge=1, le=100_000)
    title_coins: int = Field(300, ge=1, le=100_000)
    frame_coins: int = Field(500, ge=1, le=100_000)
    match_reminder_minutes: int = Field(10, ge=2, le=10)


class SaveRules(Parameters):
    slots: int = Field(3, ge=1, le=MAX_SLOTS)
    loads_per_run: int = Field(999, ge=0, le=999)


class SocialRules(Parameters):
    trading: bool = True
    new_account_days: int = Field(14, ge=0, le=365)
    public_solo: bool = False
    announcements: bool = True
    spawn_minutes: int = Field(45, ge=5, le=1440)
    claim_seconds: int = Field(60, ge=15, le=240)


class RaidRules(Parameters):
    level: int = Field(50, ge=5, le=100)
    boss_health: float = Field(1, ge=0.1, le=5)
    boss_power: float = Field(1, ge=0.1, le=5)
    evening: float = Field(1, ge=0, le=1)
    warning_seconds: float = Field(7, ge=5, le=15)
    rest_seconds: float = Field(5, ge=3, le=10)
    stagger_seconds: float = Field(5, ge=0, le=8)
    mend_percent: float = Field(12, ge=0, le=50)
    fury_percent: float = Field(10, ge=0, le=100)
    fewest_members: int = Field(2, ge=1, le=MAX_TEAM)
    lobby_minutes: int = Field(10, ge=1, le=120)
    coins: int = Field(150, ge=0, le=100_000)
    xp_wins: int = Field(5, ge=1, le=100)
    capture_chance: float = Field(0.5, ge=0, le=1)


class MarketRules(Parameters):
    open: bool = True
    fee_percent: int = Field(10, ge=0, le=90)
    listing_hours: int = Field(72, ge=1, le=720)
    listings: int = Field(20, ge=1, le=100)
    max_price: int = Field(1_000_000, ge=1, le=MAX_PRICE)


class Rules(Parameters):
    """Beside these sections it has one for each ruleset, which `of` gives."""

    model_config = ConfigDict(extra="allow")

    ruleset: str = DEFAULT_RULESET
    battle: BattleRules = BattleRules()
    entry: EntryRules = EntryRules()
    capture: CaptureRules = CaptureRules()
    tower: TowerRules = TowerRules()
    rewards: RewardRules = RewardRules()
    goals: GoalRules = GoalRules()
    saves: SaveRules = SaveRules()
    social: SocialRules = SocialRules()
    market: MarketRules = MarketRules()
    raid: RaidRules = RaidRules()

    @model_validator(mode="before")
    @classmethod
    def _with_rulesets(cls, data: dict[str, object]) -> dict[str, object]:
        if unknown := data.keys() - {*cls.model_fields, *RULESETS}:
            raise ValueError(f"no such section: {', '.join(sorted(unknown))}")
        if data.get("ruleset", DEFAULT_RULESET) not in list(RULESETS):
            raise ValueError(f"no such ruleset: {data['ruleset']}")
        return data | {name: each.parameters.model_validate(data.get(name, {})) for name, each in RULESETS.items()}

    def of(self, ruleset: str) -> Parameters:
        parameters: Parameters = getattr(self, ruleset)
        return parameters

    def team_size(self, ruleset: str) -> int:
        """A ruleset without the parameter has one fighter a side."""
        return int(getattr(self.of(ruleset), "team_size", 1))

    def duel_level(self, level: int) -> int:
        return self.battle.level_cap if self.battle.equal_levels else min(level, self.battle.level_cap)

    def setup(self, ruleset: str, seed: int, sides: tuple[Side, Side], timeout_winner: int | None = None) -> Setup:
        if banned := self.battle.banned_moves:
            sides = _disarmed(sides[0], banned), _disarmed(sides[1], banned)
        if not self.battle.traits:
            sides = _without_traits(sides[0]), _without_traits(sides[1])
        return Setup(ruleset, self.of(ruleset), seed, sides, 1000 * self.battle.time_cap_seconds, timeout_winner)

    def solo_setup(self, ruleset: str, seed: int, sides: tuple[Side, Side], seconds: int = SOLO_SECONDS) -> Setup:
        """A player against the game, which wins on time. The duels' cap has no say here."""
        return replace(self.setup(ruleset, seed, sides, timeout_winner=1), time_cap_ms=1000 * seconds)


def _without_traits(side: Side) -> Side:
    return replace(side, fighters=tuple(replace(each, trait="") for each in side.fighters))


def _disarmed(side: Side, banned: Collection[str]) -> Side:
    def disarm(fighter: Fighter) -> Fighter:
        moves = [move for move in fighter.moves if move.id not in banned]
        if len(moves) == len(fighter.moves):
            return fighter
        orders = [fighter.moves[index] for index in fighter.orders if fighter.moves[index] in moves]
        if not any(move.power for move in moves):
            moves, orders = [*moves, SCUFFLE], [*orders, SCUFFLE]
        return replace(fighter, moves=(*moves,), orders=tuple(map(moves.index, orders or moves)))

    return replace(side, fighters=tuple(map(disarm, side.fighters)))
