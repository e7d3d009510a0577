"""Quests, titles and frames."""

from hypothesis import strategies as st

from engine.game.admin import members
from engine.game.goals import quests
from engine.game.players import wardrobe
from engine.game.wild import captures
from tests.support.machine.players import ADMIN, Players, step
from tests.support.playing import message_ref
from tests.support.quests import deal

PIECES = st.sampled_from([("title", "rambler"), ("title", "mud_boots"), ("frame", "timber")])


class Questing(Players):
    MUST_HAPPEN = ("quests.collect", "wardrobe.buy")

    @step(days=st.sampled_from([0, 0, 7]))
    async def finish_a_quest(self, who, days):
        """It may be collected only in the next week."""
        await deal(self.game, who, "habitat")
        await self.do(quests.read, who)
        await self.do(captures.begin, who, message_ref(), "lakes")
        await self.pass_time(days * 86_400)
        await self.do(quests.collect, who)

    @step(mid_battle=True)
    async def collect_quests(self, who):
        await self.do(quests.collect, who)

    @step(mid_battle=True, piece=PIECES, funded=st.booleans())
    async def dress_up(self, who, piece, funded):
        price = (await self.do(wardrobe.browse, who)).piece(*piece).price
        if funded:
            await self.do(members.grant_gifts, ADMIN, who, next(self.numbers), price)
        await self.do(wardrobe.buy, who, *piece, price)
