"""What a run is. All of this is rewound by a load, so nothing permanent belongs here."""

from typing import Literal

from pydantic import BaseModel, Field, ValidationInfo, field_validator

from engine.combat.mercy import gear, stats
from engine.combat.mercy.kit import Soul
from engine.versioning import Versioned, Versions

BAG_SIZE = 8
RunKind = Literal["tower", "delve"]


class Place(BaseModel):
    """Wounds belong to a place in the party: whoever steps into it takes them on."""

    creature_id: int
    health: float = 1.0
    status: str = ""


class Wanderer(BaseModel):
    """The fighter of a mercy run, and the choices it has made."""

    exp: int = 0
    hp: int = stats.max_hp(1)
    weapon: str = "twig"
    armour: str = "old_shirt"
    stance: Literal["fight", "spare"] = "spare"
    kills: list[int] = [0, 0, 0, 0]
    """Ordinary encounters, by zone."""
    slain: list[str] = []
    spared: list[str] = []
    ending: str = ""

    @field_validator("weapon", "armour")
    @classmethod
    def _known(cls, piece: str, info: ValidationInfo) -> str:
        """A piece that the game no longer has gives way to the plainest, rather than end the run."""
        pieces, piece = gear.WEAPONS if info.field_name == "weapon" else gear.ARMOURS, gear.RENAMED.get(piece, piece)
        return piece if piece in pieces else next(iter(pieces))

    @property
    def lv(self) -> int:
        return stats.lv_for(self.exp)

    @property
    def max_hp(self) -> int:
        return stats.max_hp(self.lv)

    @property
    def is_rested(self) -> bool:
        """An inn could add nothing."""
        return self.hp >= stats.inn_hp(self.lv)

    @property
    def all_kills(self) -> int:
        return sum(self.kills) + len(self.slain)

    def soul(self, items: list[str]) -> Soul:
        return Soul(lv=self.lv, hp=self.hp, weapon=self.weapon, armour=self.armour, items=(*items,), stance=self.stance)


class State(Versioned):
    stored_as = Versions("run")

    kind: RunKind
    ruleset: str
    period: int
    """The season of a climb; the day of a delve."""
    floor: int = 1
    """The next one to fight."""
    party: list[Place] = Field(default_factory=list)
    wanderer: Wanderer | None = None
    gold: int = 0
    items: list[str] = Field(default_factory=list)
    boons: list[str] = Field(default_factory=list)
    boon_due: bool = False
    over: bool = False
    squad_for: int = 0
    """The first floor of the twist for which a squad climbs in place of the team."""

    @field_validator("items")
    @classmethod
    def _renamed(cls, items: list[str]) -> list[str]:
        return [gear.RENAMED.get(item, item) for item in items]

    @property
    def health(self) -> float:
        if self.wanderer:
            return self.wanderer.hp / self.wanderer.max_hp
        if not self.party:  # nobody has fought yet
            return 1.0
        return sum(place.health for place in self.party) / len(self.party)
