"""Catching, releasing, buying and trading."""

from hypothesis import strategies as st

from engine.game.core.context import DAY_MS
from engine.game.creatures import teams
from engine.game.economy import daily, releasing, shop, trading
from engine.game.tower import saving
from engine.game.wild import captures, hurrying
from tests.support.machine.players import PICK, SLOTS, Players, step
from tests.support.playing import message_ref

AIMS = [("", ""), ("lakes", ""), ("", "capivim")]


class Collecting(Players):
    MUST_HAPPEN = (
        "capture",
        "releasing.release",
        "load after release",
        "teams.remove",
        "shop.buy",
        "daily.claim",
        "trade",
    )

    @step(seconds=st.sampled_from([0, 6, 600]), throws=st.integers(0, 3), aim=st.sampled_from(AIMS))
    async def capture(self, who, seconds, throws, aim):
        self.encounters[who] = (await self.do(captures.begin, who, message_ref(), *aim)).record.id
        await self.pass_time(seconds)
        for number in range(throws):
            await self.do(captures.throw, who, self.encounters[who], number, captures.PLAIN)

    @step(mid_battle=True, number=st.integers(0, 2), ball=st.sampled_from(list(captures.BALLS)))
    async def throw(self, who, number, ball):
        await self.do(captures.throw, who, self.encounters.get(who, 0), number, ball)

    @step(mid_battle=True)
    async def hurry(self, who):
        await self.do(hurrying.hurry, who, self.encounters.get(who, 0))

    @step(pick=PICK, slot=st.none() | SLOTS)
    async def release(self, who, pick, slot):
        """With a slot: between a save and its load."""
        creature = await self.creature(who, pick)
        if slot:
            await self.do(saving.create, who, slot, overwrite=True)
        self.model.released.add((await self.do(releasing.release, who, creature.number))[0].id)
        if slot:
            self.happened["load after release"] += bool(
                (await self.do(saving.load, who, slot, next(self.numbers))).gone
            )

    @step(pick=PICK)
    async def bench(self, who, pick):
        await self.do(teams.remove, who, f"#{(await self.creature(who, pick)).number}")

    @step(pick=PICK, change=st.sampled_from([teams.add, teams.save_lineup, teams.use_lineup]))
    async def change_team(self, who, pick, change):
        named = change in (teams.save_lineup, teams.use_lineup)
        await self.do(change, who, "Best" if named else f"#{(await self.creature(who, pick)).number}")

    @step(item=st.sampled_from(list(shop.CATALOGUE)), quantity=st.integers(1, 2))
    async def buy_and_use(self, who, item, quantity):
        await self.do(shop.buy, who, item, quantity, nonce := next(self.numbers))
        self.purchases.add(nonce)
        await self.do(shop.use, who, item, nonce)

    @step(pick=PICK, coins=st.sampled_from([0, 5]), agreed=st.booleans())
    async def offer(self, who, pick, coins, agreed):
        """One left unanswered meets whatever happens next: a release, a duel, a purchase, a load."""
        creature = await self.creature(who, pick)
        self.presses = 1  # naming a creature twice takes it back
        self.trade = await self.do(trading.open_trade, who, self.rival(who), f"#{creature.number}", coins)
        await self.do(trading.confirm, who, self.trade.id, self.trade.version)
        if agreed:
            await self.agree(self.rival(who))

    @step(mid_battle=True)
    async def confirm_trade(self, who):
        if self.trade:
            await self.agree(who)

    async def agree(self, who):
        self.happened["trade"] += bool((await self.do(trading.confirm, who, self.trade.id, self.trade.version)).done_at)

    @step()
    async def claim_daily(self, who):
        self.dailies.add((who, self.clock.now() // DAY_MS))
        await self.do(daily.claim, who)
