"""The limits that an account has used, which its deletion must not reset."""

from collections.abc import AsyncIterator

from sqlalchemy import select

from engine.combat.registry import RULESETS
from engine.game.core import activity
from engine.game.core.carryovers import KEPT_DAYS, Carryover, carry
from engine.game.core.context import DAY_MS, PlayerScope
from engine.game.core.probation import EnergyLeft, start_probation
from engine.game.core.weeks import week_of, week_start
from engine.game.duels import duel_xp
from engine.game.economy import releasing, wallet
from engine.game.economy.energy import energy_of
from engine.game.goals import quests
from engine.game.raids import rewards
from engine.game.tournaments import friendlies
from engine.game.tower.lobby import delve_key, delve_opens_at
from engine.game.tower.pay import floors_key
from engine.storage.tables.players import ledger


async def carry_limits(scope: PlayerScope) -> None:
    """Probation lasts a day, and so covers the daily limits on tonics, rated duels and ladder tries."""
    energy = energy_of(scope)
    await start_probation(scope, scope.player.user_id, EnergyLeft(energy.amount, energy.counted_to))
    await activity.carry_mark(scope)
    async for used in _used(scope):
        if used.amount:
            await carry(scope, used)


async def _used(scope: PlayerScope) -> AsyncIterator[Carryover]:
    day, week, season = scope.day, week_of(scope), scope.server.season
    tomorrow, next_week = (day + 1) * DAY_MS, week_start(week + 1)
    rewarded = ledger.c.player_id == scope.player.id, ledger.c.reason.in_((*wallet.CARRIED_REWARDS, "floor"))
    paid = set(await scope.tx.column(select(ledger.c.key).where(*rewarded)))
    yield Carryover(f"daily:{day}", int(f"daily:{day}" in paid), tomorrow)
    yield Carryover(delve_key(day), int(await delve_opens_at(scope) is not None), tomorrow)
    yield Carryover(releasing.key_of(day), await releasing.paid_today(scope), tomorrow)
    yield Carryover(duel_xp.key_of(day), await duel_xp.paid_today(scope), tomorrow)
    yield Carryover(friendlies.key_of(day), await friendlies.opened_today(scope), tomorrow)
    yield Carryover(rewards.key_of(week), int(rewards.key_of(week) in paid), next_week)
    for quest in (await quests.stored(scope)).quests:
        yield Carryover(quests.key_of(week, quest.slot), int(quest.paid), next_week)
    for ruleset in RULESETS:
        key = floors_key(season, ruleset)
        floors = (int(each.rpartition(":")[2]) for each in paid if each.startswith(f"{key}:"))
        yield Carryover(key, max(floors, default=0), scope.now + KEPT_DAYS * DAY_MS, season)
