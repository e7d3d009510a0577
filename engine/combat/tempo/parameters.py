"""The numbers of tempo. The first group's defaults are the source game's; the rest are house rules."""

from pydantic import Field

from engine.combat.setup import Parameters


class TempoParameters(Parameters):
    damage_scale: float = Field(0.34, ge=0.01, le=10)
    stab: float = Field(1.5, ge=1, le=5)
    strong: float = Field(2.0, ge=1, le=10)
    weak: float = Field(0.5, ge=0.01, le=1)
    scratch: float = Field(0.0, ge=0, le=1)
    critical: float = Field(1.5, ge=1, le=5)
    critical_chance: float = Field(0.06, ge=0, le=1)
    burn_factor: float = Field(0.5, ge=0.01, le=1)
    lowest_roll: float = Field(0.85, ge=0.1, le=1)
    global_cooldown_seconds: float = Field(1.0, ge=0.5, le=5)

    team_size: int = Field(3, ge=1, le=5)
    keen_chance: float = Field(0.25, ge=0, le=1)
    stage_seconds: float = Field(15, ge=1, le=120)
    status_seconds: float = Field(10, ge=1, le=120)
    stun_seconds: float = Field(3, ge=0.5, le=15)
    immunity_seconds: float = Field(12, ge=1, le=120)
    burn_percent: float = Field(1, ge=0.1, le=20)
    poison_percent: float = Field(2, ge=0.1, le=20)
    paralysis_slowdown: float = Field(1.4, ge=1, le=4)
    confusion_chance: float = Field(0.25, ge=0.01, le=1)
    heals_per_battle: int = Field(2, ge=1, le=20)
    guard_seconds: float = Field(4, ge=1, le=15)
    guard_cooldown_seconds: float = Field(9, ge=1, le=120)
    guard_factor: float = Field(0.75, ge=0.01, le=1)
    guard_windup_factor: float = Field(0.2, ge=0.01, le=1)
    guard_pause_seconds: float = Field(3, ge=0.5, le=15)
    guard_break_stages: int = Field(1, ge=0, le=6)
    windup_bonus_percent: int = Field(75, ge=0, le=300)
    interrupt_cooldown_seconds: float = Field(12, ge=1, le=120)
    switch_cooldown_seconds: float = Field(12, ge=1, le=120)
