"""What admins have put right."""

from collections import Counter

from engine.game.rankings.rating_math import START
from engine.storage.tables.corrections import corrections
from engine.storage.tables.market import past_listings
from engine.storage.tables.ratings import rating_changes
from tests.support.invariants.reading import rows
from tests.support.schema import tables


async def reversals_return_only_what_was_paid(game):
    ledger, trades, past, told = await rows(game, tables.ledger, tables.trades, past_listings, corrections)
    for trade in trades:
        assert 0 <= trade.returned_coins <= abs(trade.offers[0]["coins"] - trade.offers[1]["coins"]), trade
    assert all(0 <= sale.returned_coins <= sale.price for sale in past), "a sale paid back more than its price"
    moved = [each for each in ledger if each.reason in ("reversal", "taken")]
    back = [each.amount for each in moved if each.reason == "reversal"]
    assert sum(back) == sum(sale.fee for sale in past if sale.returned_coins), "a reversal made or lost coins"
    assert sum(each for each in back if each > 0) == sum(deal.returned_coins for deal in (*trades, *past))
    heard = Counter((each.player_id, each.amount) for each in told if each.unit == "coins")
    assert heard == Counter((each.player_id, each.amount) for each in moved), "coins moved, and nobody was told"


async def ratings_follow_their_history(game):
    """Holds for a database begun since every change is recorded."""
    history, scores = await rows(game, rating_changes, tables.scores)
    ratings, wins = {}, Counter()
    for each in sorted((each for each in history if each.board.startswith("duel:")), key=lambda each: each.id):
        key = each.player_id, each.board.removeprefix("duel:"), each.season
        ratings[key] = ratings.get(key, START) + each.change
        wins[key] += each.won
        assert each.rating == ratings[key], f"{each} does not follow from those before it"

    def board(kind):
        listed = (each for each in scores if each.board.startswith(kind))
        return {(each.player_id, each.board.removeprefix(kind), each.season): each.score for each in listed}

    assert (board("duel:"), board("wins:")) == (ratings, +wins), "a board differs from its duels"
