import random

import pytest

from engine.combat.stats import AVERAGE_ROLLS, NATURES
from engine.game.creatures import ownership
from engine.game.creatures.filters import Filter
from engine.game.market import browsing
from engine.game.market.browsing import Search
from engine.storage.tables.market import ListingRow, listings
from tests.support.playing import enrol


@pytest.mark.parametrize("few", [0, 12, 1000])
async def test_a_search_finds_the_same_whichever_index_it_uses(game, monkeypatch, few):
    monkeypatch.setattr(browsing, "FEW", few)
    monkeypatch.setattr(browsing, "FEW_AMONG_FILTERS", few)
    dice, who, rows = random.Random(1), await enrol(game, 1), []
    known, *unknown = list(game.pack.species.values())[::30]
    natures = list(NATURES)[:2]
    async with game.player_scope(who, write=True) as scope:
        owned = [await ownership.grant(scope, known, 5, AVERAGE_ROLLS) for _ in range(30)]
        for number, creature in enumerate(owned):
            goods = {
                "creature_id": creature.id,
                "species": dice.choice([known, *unknown]).id,
                "iv_total": dice.randrange(187),
                "nature": dice.choice(natures),
                "radiant": number % 3 == 0,
                "price": dice.randint(1, 20),
                "expires_at": scope.now + (1000 if number % 10 else -1),
            }
            same = {"server_id": who.server_id, "seller_id": scope.player.id, "ivs": "9 9 9 9 9 9", "fee": 1}
            rows.append(await scope.tx.insert(ListingRow, listings, level=5, quality=100, **same, **goods))
        rows = [row for row in rows if row.expires_at > scope.now]
    codex, element = (await browsing.browse(game, who)).known, known.elements[0]
    searches = {
        Search("cheapest", Filter(radiants=True)): lambda row: row.radiant,
        Search("cheapest", Filter(species=known.id)): lambda row: row.species == known.id,
        Search("cheapest", Filter(min_ivs=50), 5, 15): lambda row: row.iv_total >= 93 and 5 <= row.price <= 15,
        Search("cheapest", max_price=10, missing=True): lambda row: row.price <= 10 and row.species not in codex,
        Search("cheapest", Filter(element, nature=natures[0])): lambda row: (
            element in game.pack.species[row.species].elements and row.nature == natures[0]
        ),
    }
    for search, fits in searches.items():
        expected = [row.id for row in sorted(filter(fits, rows), key=lambda row: (row.price, row.id))]
        found = (await browsing.browse(game, who, search)).listings
        assert expected
        assert ([each.id for each in found.items], found.total) == (expected[: browsing.PAGE_SIZE], len(expected))
