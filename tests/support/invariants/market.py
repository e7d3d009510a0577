"""Listings, and the coins that sales moved."""

from collections import Counter

from engine.storage.tables.battles import engagements
from engine.storage.tables.market import listings, past_listings
from engine.storage.tables.opponents import ladder_teams
from tests.support.invariants.reading import rows
from tests.support.schema import tables

GOODS = ("species", "level", "ivs", "quality", "nature", "radiant")


async def listed_creatures_are_out_of_play(game):
    listed, past, creatures, *places = await rows(
        game, listings, past_listings, tables.creatures, tables.lineups, ladder_teams
    )
    creatures = {each.id: each for each in creatures}
    fielded = {(each.player_id, each.creature_id) for table in places for each in table}
    # One who gave up a raid is free while it plays on.
    engaged = {(each.player_id, each.battle_id) for each in (await rows(game, engagements))[0]}
    for live in game.live.values():
        if not live.record.report:
            steered = (each for each in live.record.participants if (each.player_id, live.record.id) in engaged)
            fielded |= {(each.player_id, creature) for each in steered for creature in each.creature_ids}
    for each in listed:
        creature = creatures[each.creature_id]
        assert creature.player_id == each.seller_id, f"listing {each.id} is of someone else's creature"
        assert all(getattr(each, name) == getattr(creature, name) for name in GOODS), f"listing {each.id} is untrue"
        assert (each.seller_id, each.creature_id) not in fielded, f"listing {each.id} is of a fielded creature"
    assert not {each.id for each in listed} & {each.id for each in past}, "a listing that ended is still up"


async def sales_are_paid_once(game):
    past, ledger = await rows(game, past_listings, tables.ledger)
    due = Counter()
    for sale in (each for each in past if each.sold):
        due[sale.buyer_id, "market_buy", -sale.price] += 1
        due[sale.seller_id, "market_sale", sale.price] += 1
        due[sale.seller_id, "market_fee", -sale.fee] += bool(sale.fee)
    paid = Counter((each.player_id, each.reason, each.amount) for each in ledger if each.reason.startswith("market"))
    assert paid == due, f"the market paid {paid}, but {due} was due"
