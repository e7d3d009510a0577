"""The house numbers of mercy. The source game's are in `stats`, and are not for tuning."""

from pydantic import Field

from engine.combat.setup import Parameters


class MercyParameters(Parameters):
    duel_lv: int = Field(12, ge=1, le=20)
    duel_attack: int = Field(7, ge=1, le=99)
    exchange_seconds: float = Field(8, ge=4, le=30)
    best_aim: float = Field(2.2, ge=1, le=5)
    speed: int = Field(2, ge=1, le=4)
    inv_frames: int = Field(30, ge=1, le=90)
    calm_percent: int = Field(22, ge=1, le=200)
    break_lanes: int = Field(1, ge=0, le=4)
    answer_factor: float = Field(2, ge=1, le=5)
    green_chance: float = Field(0.3, ge=0, le=1)
    green_heal: int = Field(3, ge=1, le=99)
    slow_chance: float = Field(0.15, ge=0, le=1)
