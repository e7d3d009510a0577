"""Computer members on the market: each has a creature for sale, and buys what a person offers cheaply."""

from collections.abc import Sequence

from sqlalchemy import select

from cli.demo.computers.computer import Computer
from cli.demo.members import Member
from engine.content.pack.model import Species
from engine.game.market.listings import why_closed
from engine.storage.tables.market import listings
from engine.storage.tables.players import players

PURSE = 500
MOST_PAID = 200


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
