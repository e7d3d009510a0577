"""Challenges, drafts and ghosts."""

from hypothesis import strategies as st

from engine.game import battle_loop
from engine.game.duels import challenges, drafts, starting
from tests.support.invariants import rows
from tests.support.machine.players import PICK, RULESETS, Players, step
from tests.support.playing import message_ref
from tests.support.schema import tables


class Duelling(Players):
    MUST_HAPPEN = ("challenges.accept", "drafts.time_out", "starting.ghost", "forfeit")

    @step(ruleset=st.one_of(RULESETS, st.sampled_from(["rental", "open"])), answered=st.booleans())
    async def challenge(self, who, ruleset, answered):
        rival = self.rival(who)
        self.challenges[rival] = (await self.do(challenges.challenge, who, rival, ruleset)).id
        if answered:
            await self.do(challenges.accept, rival, self.challenges[rival], message_ref())

    @step()
    async def accept(self, who):
        await self.do(challenges.accept, who, self.challenges.get(who, 0), message_ref())

    @step(mid_battle=True, pick=PICK, ready=st.booleans())
    async def draft(self, who, pick, ready):
        if not self.happened["drafts.time_out"] and not self.game.live:  # or many games would be played to meet one
            offer = await challenges.challenge(self.game, who, self.rival(who), "rental")
            await self.do(challenges.accept, self.rival(who), offer.id, message_ref())
        for row in (await rows(self.game, tables.drafts))[0]:
            await self.do(drafts.choose, who, row.id, pick % 6, True)
            if ready:
                await self.do(drafts.lock_in, who, row.id)

    @step(ruleset=RULESETS)
    async def ghost(self, who, ruleset):
        await self.do(starting.ghost, who, self.rival(who), message_ref(), ruleset)

    @step(mid_battle=True, ticked=st.booleans())
    async def forfeit(self, who, ticked):
        if not self.game.live:
            await self.do(starting.practise, who, message_ref())
        for live in self.game.live.values():
            if any(seat.user_id == who.user_id for seat in live.record.participants):
                battle_loop.press(self.game, live, who.user_id, live.record.seat_of(who.user_id), "forfeit")
                self.happened["forfeit"] += 1
        if ticked:
            await self.pass_time(1)
