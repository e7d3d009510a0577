"""Quests, titles and frames."""

from collections import Counter

from engine.game.players.wardrobe import EARNED_TITLES
from engine.storage.tables import goals as goal_tables
from tests.support.invariants.reading import rows
from tests.support.schema import tables


async def quests_and_cosmetics_match_the_ledger(game):
    quests, cosmetics, ledger = await rows(game, goal_tables.quests, goal_tables.cosmetics, tables.ledger)
    paid = Counter((each.player_id, each.amount) for each in ledger if each.reason == "quest")
    assert paid == Counter((each.player_id, each.coins) for each in quests if each.paid), "not one payment a quest"
    charged = Counter(each.player_id for each in ledger if each.reason == "cosmetic")
    bought = Counter(each.player_id for each in cosmetics if each.name not in EARNED_TITLES)
    assert charged == bought, "not one charge a title or frame"
    worn = Counter((each.player_id, each.kind) for each in cosmetics if each.worn)
    assert set(worn.values()) <= {1}, "two are worn at once"
