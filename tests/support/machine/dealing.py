"""Selling and buying on the market. What stays listed meets whatever happens next."""

import asyncio
import contextlib

from hypothesis import strategies as st

from engine.game.core.messages import Refusal
from engine.game.creatures import teams
from engine.game.economy import releasing, trading
from engine.game.market import browsing, buying, selling
from engine.game.tower import saving
from tests.support.machine.players import PICK, SLOTS, Players, one_of, step

PRICES = st.sampled_from([5, 1, 40, 5000])


class Dealing(Players):
    MUST_HAPPEN = ("buying.buy", "selling.take_back", "load after listing", "listing ran out")

    async def put_up(self, who, pick, price):
        creature = await self.creature(who, pick)
        quote = await selling.quote(self.game, who, f"#{creature.number}", price)
        listing = await self.do(selling.sell, who, creature.number, price, quote.fee)
        await self.check()
        return creature, listing

    @step(pick=PICK, price=PRICES, slot=SLOTS)
    async def list_and_reach_for_it(self, who, pick, price, slot):
        await self.creature(who, pick)
        await self.do(saving.create, who, slot, overwrite=True)
        creature, _ = await self.put_up(who, pick, price)
        named = f"#{creature.number}"
        for use_case, argument in ((teams.add, named), (releasing.release, creature.number)):
            with contextlib.suppress(Refusal):
                await use_case(self.game, who, argument)
                raise AssertionError(f"{use_case.__name__} took a listed creature")
        with contextlib.suppress(Refusal):  # naming one that was on offer before it was listed takes it back
            trade = await trading.open_trade(self.game, who, self.rival(who), named)
            offered = [lot.id for each in trade.traders for lot in each.offer.lots]
            assert creature.id not in offered, "open_trade took a listed creature"
        self.happened["load after listing"] += bool((await self.do(saving.load, who, slot, next(self.numbers))).listed)

    @step(pick=PICK, price=PRICES, ending=st.sampled_from(["bought", "contested", "taken back", "ran out"]))
    async def list_to_the_end(self, who, pick, price, ending):
        _, listing = await self.put_up(who, pick, price)
        if ending == "ran out":
            await self.ring((listing.expires_at - self.clock.now()) / 1000)
            stall = await selling.stall(self.game, who)
            assert stall.news.expired and not stall.listings.total, "a listing outlived its time"
            self.happened["listing ran out"] += 1
            return
        deeds = [] if ending == "taken back" else [self.do(buying.buy, self.rival(who), listing.id)]
        deeds += [] if ending == "bought" else [self.do(selling.take_back, who, listing.id)]
        answers = await asyncio.gather(*deeds, return_exceptions=True)
        done = [each for each in answers if not isinstance(each, Refusal)]
        for each in done:
            if isinstance(each, BaseException):
                raise each
        assert len(done) <= 1, "a listing was both sold and taken back"

    @step(mid_battle=True, pick=PICK)
    async def buy_or_take_back(self, who, pick):
        shelf = await browsing.browse(self.game, who)
        if shelf.listings.items:
            listing = one_of(shelf.listings.items, pick)
            await self.do(selling.take_back if listing.seller_id == shelf.player_id else buying.buy, who, listing.id)
