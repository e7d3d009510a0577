"""Selling and buying on the market."""

from tests.support.playing import stock
from tests.support.tour.steps import REFUSAL


async def market_leg(world, ana, bo):
    await ana.slash("arena grant", member=ana, coins=100)
    for each in await stock(world, bo, world.game.pack.starters[0].id, count=2):
        question = await bo.slash("market sell", creature=f"#{each.number}", price=50)
        yield f"market quote {each.number}", bo, question
        yield f"market listed {each.number}", bo, await bo.press(question, "confirm:sell:")
    yield "market sellable", bo, (shown := await bo.press(await bo.slash("market browse"), "market:choose"))
    yield "market pricing", bo, await bo.press(shown, "market:chosen")
    asked = await bo.fill(shown, "market:sell:", {"price": "1.5"})
    yield f"{REFUSAL} market price", bo, asked
    yield "market", ana, (shown := await ana.slash("market browse", max_price=60))
    yield "market sorted", ana, await ana.press(shown, "market:sort:", "cheapest")
    yield "market deal", ana, await ana.press(shown, "buy:market:")
    yield "market bought", ana, await ana.press(shown, "confirm:market:")
    yield "market again", ana, await ana.press(shown, "market")
    yield "market prices", ana, await ana.press(shown, "market:prices")
    yield "market prices of one", ana, await ana.press(shown, "market:prices")
    yield "market news", bo, await bo.press(await bo.slash("start"), "market:mine")
    yield (
        "market taken back",
        bo,
        await bo.press(await bo.press(await bo.slash("market browse"), "market:mine"), "market:back:"),
    )
