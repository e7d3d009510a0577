"""Energy for captures. It refills with time alone, so a script earns no more than a person."""

from typing import NamedTuple

from engine.game.core.alarms import clear_alarm, set_alarm
from engine.game.core.context import PlayerScope
from engine.game.core.messages import Refusal
from engine.game.core.refusals import NoEnergy
from engine.storage.tables.goals import reminders

REMINDER = "energy"


class Energy(NamedTuple):
    amount: int
    limit: int
    counted_to: int
    """The time up to which refills are in `amount`."""
    next_at: int


def energy_of(scope: PlayerScope) -> Energy:
    rules, player = scope.rules.capture, scope.player
    period = rules.energy_minutes * 60_000
    refills = max(0, scope.now - player.energy_at) // period
    amount = min(rules.max_energy, player.energy + refills)
    counted_to = scope.now if amount == rules.max_energy else player.energy_at + refills * period
    return Energy(amount, rules.max_energy, counted_to, counted_to + period)


async def spend_energy(scope: PlayerScope) -> Energy:
    energy = energy_of(scope)
    if not energy.amount:
        raise NoEnergy(energy.next_at)
    await scope.change(energy=energy.amount - 1, energy_at=energy.counted_to)
    await time_reminder(scope)
    return energy_of(scope)


async def restore_energy(scope: PlayerScope, amount: int) -> int:
    """Returns how much of it there was room for."""
    energy = energy_of(scope)
    if energy.amount == energy.limit:
        raise Refusal("energy_full")
    gained = min(amount, energy.limit - energy.amount)
    await scope.change(energy=energy.amount + gained, energy_at=energy.counted_to)
    await time_reminder(scope)
    return gained


async def return_energy(scope: PlayerScope) -> Energy:
    """For a capture that was called off."""
    energy = energy_of(scope)
    await scope.change(energy=min(energy.limit, energy.amount + 1), energy_at=energy.counted_to)
    await time_reminder(scope)
    return energy_of(scope)


async def time_reminder(scope: PlayerScope) -> None:
    """For a member who wants one. A bar that they have just filled themselves needs none."""
    if await scope.tx.count(reminders, reminders.c.player_id == scope.player.id, reminders.c.kind == REMINDER):
        energy = energy_of(scope)
        if missing := energy.limit - energy.amount:
            full_at = energy.counted_to + missing * scope.rules.capture.energy_minutes * 60_000
            await set_alarm(scope, scope.alarms.energy_reminder, scope.player.id, full_at)
        else:
            await clear_alarm(scope, scope.alarms.energy_reminder, scope.player.id)
