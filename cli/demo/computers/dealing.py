"""Computer members deal: each has a creature for sale, buys what a person lists cheaply, and answers a trade."""

from collections.abc import Sequence

from sqlalchemy import select

from cli.demo.computers.computer import Computer, Seen
from cli.demo.members import Member, Shown
from cogs.ui.screens.economy.trade import COIN_STEPS
from engine.content.pack.model import Species
from engine.game.economy import trading
from engine.game.economy.trading import Trade
from engine.game.economy.worth import creature_worth
from engine.game.market.listings import why_closed
from engine.storage.tables.market import listings
from engine.storage.tables.players import players

PURSE = 500
MOST_PAID = 200
GENEROSITY = 2
"""In a trade they give at most this many times the worth that they get."""


async def stock_the_market(members: Sequence[Member], goods: Sequence[Species]) -> None:
    """The first member is an admin. The first price is within a day's reward."""
    for place, member in enumerate(members):
        species = goods[place % len(goods)].id
        await members[0].slash("arena grant", member=member, species=species, coins=PURSE)
        newest = (await member.suggest("market sell", "creature", ""))[0]["value"]
        await member.press(await member.slash("market sell", creature=newest, price=40 + 15 * place), "confirm:sell:")


async def buy_bargains(me: Computer) -> None:
    """No button calls them to the market, so they take turns to look, one each second."""
    if me.world.clock.now() // 1000 % len(me.fellows) != me.place:
        return
    async with me.world.game.player_scope(me.world.who(me.member)) as scope:
        budget = min(MOST_PAID, scope.player.coins)
        cheap = (listings.c.server_id == scope.server.id, listings.c.price <= budget)
        offered = select(listings.c.id).join(players, players.c.id == listings.c.seller_id)
        wanted = await scope.tx.value(
            offered.where(*cheap, players.c.user_id.not_in(me.fellows)).order_by(listings.c.id.desc()).limit(1)
        )
        if not wanted or why_closed(scope.rules):
            return
    shelf = await me.member.slash("market browse", max_price=budget)
    if shelf.controls(button := f"buy:market:{wanted}:"):
        question = await me.member.press(shelf, button)
        if question.controls("confirm:market:"):
            await me.member.press(question, "confirm:market:")


async def answer_trades(me: Computer) -> None:
    """Once for each version of the offers, and again in case a battle was in the way."""
    for button in me.sees("confirm:trade:"):
        if me.is_due(button, after=2, again=10):
            trade = await trading.look(me.world.game, me.world.who(me.member), int(button.id.split(":")[2]))
            for side, trader in enumerate(trade.traders if trade else ()):
                if trade and trader.user_id == me.member.id and not trader.offer.confirmed:
                    await _match_offer(me, button.shown, trade, side)


async def _match_offer(me: Computer, shown: Shown, trade: Trade, side: int) -> None:
    """The creature nearest in worth, and coins for the rest. Offered too little, it shows its cheapest and waits."""
    mine, theirs = trade.traders[side], trade.traders[1 - side]
    async with me.world.game.player_scope(me.world.who(me.member)) as scope:
        spare = {each.number: creature_worth(scope, each.species.id, each) for each in mine.stock[:-1]}
        purse = scope.player.coins
    fair = [number for number, worth in spare.items() if worth <= GENEROSITY * theirs.worth]
    picked = sorted(fair, key=lambda number: abs(spare[number] - theirs.worth))[:1]
    owed = theirs.worth - sum(spare[number] for number in picked) if theirs.offer.lots else 0
    coins = max(0, min(purse, owed)) // COIN_STEPS[0] * COIN_STEPS[0]
    agrees, offered = bool(picked or coins), [lot.number for lot in mine.offer.lots]
    picked = picked if agrees else sorted(spare, key=spare.__getitem__)[:1]
    if picked != offered:
        for number in (*(-each for each in offered), *picked):
            if shown.controls(menu := f"offer:{trade.id}:{side}"):
                await me.member.press(shown, menu, str(number))
    if coins != mine.offer.coins:
        await _press_coins(me, shown, 0)
        for step in reversed(COIN_STEPS):
            presses, coins = divmod(coins, step)
            for _ in range(presses):
                await _press_coins(me, shown, step)
    elif agrees and picked == offered and shown.controls(confirm := f"confirm:trade:{trade.id}:{trade.version}"):
        await me.member.press(shown, confirm)


async def _press_coins(me: Computer, shown: Shown, amount: int) -> None:
    for each in shown.controls("offer_coins:"):
        if each["custom_id"].endswith(f":{amount}"):
            await me.press(Seen(shown, each["custom_id"]))
