"""The shop, challenges, trades and accounts."""

from engine.game.core.paging import PAGE_SIZE
from tests.support.admin import manage
from tests.support.playing import duel
from tests.support.tour.steps import REFUSAL, give_up, offered


async def shop_leg(ana):
    yield "granted coins", ana, await ana.slash("arena grant", member=ana, coins=5000)
    yield "daily", ana, (shown := await ana.press(await ana.slash("shop"), "daily"))
    yield "shop", ana, await ana.press(shown, "shop")
    for offer in offered(shown, "buy:")[::2]:
        yield f"bought {offer}", ana, await ana.press(shown, "buy:", offer)
    yield "snack", ana, await ana.press(shown, "consume:")
    yield "drink", ana, await ana.press(shown, "consume:")
    yield f"{REFUSAL} daily", ana, await ana.slash("daily")
    yield "refunded", ana, await ana.press(await manage(ana, ana), "member_refund:")


async def challenges_leg(ana, bo):
    yield "rules to practise", ana, (shown := await ana.press(await ana.slash("team show"), "sparring"))
    yield "quick practice", ana, (shown := await ana.press(shown, "practice"))
    await give_up(ana, shown)
    for _ in range(PAGE_SIZE):  # for a second page of history
        await give_up(ana, shown := await duel(ana, bo, rated=False))
    yield "friendly duel forfeited", ana, shown
    yield "rematch", bo, (shown := await ana.press(shown, "rematch:"))
    yield "declined", ana, await bo.press(shown, "decline:")
    yield "duel history", ana, (shown := await ana.slash("duel history"))
    yield "duel history page 2", ana, await ana.press(shown, "duels:")
    yield "replay picked", ana, await ana.press(shown, "replay_pick")
    yield "latest replay", ana, (shown := await ana.slash("replay"))
    yield "replay starred", ana, await ana.press(shown, "star:")
    yield "starred replays", ana, await ana.press(await ana.slash("duel history"), "stars")
    yield "replay unstarred", ana, await ana.press(shown, "unstar:")


async def trade_leg(ana, bo):
    yield "trade", bo, (shown := await ana.slash("trade", member=bo, creature="#9"))
    yield "trade creature", bo, await bo.press(shown, shown.controls("offer:")[1]["custom_id"])
    yield "trade coins", ana, await ana.press(shown, "offer_coins:")
    yield "trade amended", ana, await ana.slash("trade", member=bo, coins=5)
    yield "trade half confirmed", ana, await ana.press(shown, "confirm:trade")
    yield "traded", bo, await bo.press(shown, "confirm:trade")
    yield "trade history", ana, await ana.press(shown, "trades")
    yield "trade called off", ana, await ana.press(await ana.slash("trade", member=bo), "call_off:")


async def account_leg(bo):
    yield "account exported", bo, await bo.slash("account export")
    yield "account deletion", bo, (shown := await bo.slash("account delete"))
    yield "account kept", bo, await bo.press(shown, "account:")
    yield "account deleted", bo, await bo.press(await bo.slash("account delete"), "confirm:account")
