"""Trades, sales and rated duels, made through the use cases."""

from engine.game import battle_loop
from engine.game.admin.records.deals import SALE, TRADE, DealId
from engine.game.duels import challenges
from engine.game.economy import trading
from engine.game.market import buying, selling
from tests.support.playing import message_ref, play_out


async def trade(game, giver, taker, creature=None, coins=None, paid=None):
    """`paid` is what the taker gives for it."""
    await trading.open_trade(game, giver, taker, creature and f"#{creature.number}", coins)
    offer = await trading.open_trade(game, taker, giver, None, paid)
    for each in (giver, taker):
        await trading.confirm(game, each, offer.id, offer.version)
    return DealId(TRADE, offer.id)


async def put_up(game, seller, creature, price):
    quote = await selling.quote(game, seller, f"#{creature.number}", price)
    return await selling.sell(game, seller, creature.number, price, quote.fee)


async def sale(game, seller, buyer, creature, price):
    listing = await put_up(game, seller, creature, price)
    await buying.buy(game, buyer, listing.id)
    return DealId(SALE, listing.id)


async def beat(game, winner, loser):
    """In a rated duel that the loser gives up. A day passes, for the next to be rated."""
    offer = await challenges.challenge(game, winner, loser)
    live = await challenges.accept(game, loser, offer.id, message_ref())
    battle_loop.press(game, live, loser.user_id, 1, "forfeit")
    await play_out(game, live)
    game.clock.skip(86_400)
