"""Quests are dealt by lot, so a test that needs certain ones puts them in place."""

from engine.game.core.weeks import week_of
from engine.storage.tables.goals import quests


async def deal(game, who, *kinds, goal=1):
    async with game.player_scope(who, write=True) as scope:
        for slot, kind in enumerate(kinds):
            terms = {"kind": kind, "goal": goal, "coins": scope.rules.goals.quest_coins}
            await scope.tx.put(quests, player_id=scope.player.id, week=week_of(scope), slot=slot, **terms)
