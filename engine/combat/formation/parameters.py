"""The numbers of formation. The first group's defaults are the source game's; the rest are house rules."""

from pydantic import Field

from engine.combat.setup import Parameters


class FormationParameters(Parameters):
    strong: float = Field(2.5, ge=1, le=10)
    weak: float = Field(0.5, ge=0.01, le=1)
    scratch: float = Field(0.1, ge=0.01, le=1)
    both_strong: float = Field(4.0, ge=1, le=20)
    both_weak: float = Field(0.2, ge=0.01, le=1)
    dual_nature_share: float = Field(0.5, ge=0, le=1)
    triad_factor: float = Field(1.12, ge=1, le=3)
    rainbow_factor: float = Field(0.8, ge=0.1, le=1)

    team_size: int = Field(5, ge=1, le=5)
    triad_size: int = Field(3, ge=2, le=5)
    critical: float = Field(1.5, ge=1, le=5)
    critical_chance: float = Field(0.06, ge=0, le=1)
    variance: float = Field(0.1, ge=0, le=0.9)
    hp_scale: float = Field(3, ge=0.5, le=20)
    front_row: int = Field(2, ge=1, le=5)
    cover_factor: float = Field(0.7, ge=0.05, le=1)
    focus_factor: float = Field(1.1, ge=1, le=3)
    attack_seconds: float = Field(4.5, ge=1, le=10)
    speed_weight: float = Field(0.5, ge=0, le=1)
    charge_seconds: float = Field(7, ge=4, le=120)
    crowding_percent: float = Field(30, ge=0, le=100)
    hold_seconds: float = Field(12, ge=0, le=30)
    windup_seconds: float = Field(5, ge=1, le=15)
    guard_seconds: float = Field(10, ge=1, le=60)
    guard_factor: float = Field(0.2, ge=0.05, le=1)
    recoil_factor: float = Field(1, ge=0, le=2)
    overcharge_percent: float = Field(10, ge=0, le=25)
    overcharge_seconds: float = Field(10, ge=1, le=30)
    follow_up_factor: float = Field(1.5, ge=1, le=5)
    strike_power: float = Field(7.5, ge=1, le=20)
    sweep_power: float = Field(2.3, ge=0.1, le=5)
    stun_power: float = Field(1.3, ge=0.1, le=10)
    weaken_power: float = Field(4.6, ge=0.1, le=20)
    heal_percent: float = Field(15, ge=1, le=100)
    heals_per_battle: int = Field(3, ge=1, le=20)
    shield_percent: float = Field(20, ge=1, le=100)
    stun_seconds: float = Field(3, ge=0.5, le=15)
    weaken_seconds: float = Field(8, ge=1, le=60)
    weaken_factor: float = Field(0.65, ge=0.1, le=1)
