"""What a run is. All of this is rewound by a load, so nothing permanent belongs here."""

from typing import Literal

from pydantic import BaseModel

from engine.combat.mercy import stats
from engine.combat.mercy.kit import Soul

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

    @property
    def lv(self) -> int:
        return stats.lv_for(self.exp)

    @property
    def max_hp(self) -> int:
        return stats.max_hp(self.lv)

    @property
    def all_kills(self) -> int:
        return sum(self.kills) + len(self.slain)

    def soul(self, items: list[str]) -> Soul:
        return Soul(lv=self.lv, hp=self.hp, weapon=self.weapon, armour=self.armour, items=(*items,), stance=self.stance)


class State(BaseModel):
    format: Literal[1] = 1
    kind: RunKind
    ruleset: str
    period: int
    """The season of a climb; the day of a delve."""
    floor: int = 1
    """The next one to fight."""
    party: list[Place] = []
    wanderer: Wanderer | None = None
    gold: int = 0
    items: list[str] = []
    boons: list[str] = []
    boon_due: bool = False
    over: bool = False

    @property
    def health(self) -> float:
        if self.wanderer:
            return self.wanderer.hp / self.wanderer.max_hp
        return sum(place.health for place in self.party) / max(1, len(self.party))
