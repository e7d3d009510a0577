"""The tower, the delve and saves."""

from hypothesis import strategies as st

from engine.game.core.messages import Refusal
from engine.game.tower import between_floors, climbing, leaving, saving
from tests.support.climbing import spot
from tests.support.machine.players import PICK, RULESETS, SLOTS, Players, one_of, step
from tests.support.playing import message_ref


class Climbing(Players):
    MUST_HAPPEN = (
        "delve",
        "floor tempo",
        "floor formation",
        "floor mercy",
        "between_floors.choose_boon",
        "climbing.resolve_at_once",
        "leaving.leave",
        "saving.load",
    )

    async def fight_floors(self, who, lobby, floors):
        """With no floors to finish, one is entered and left running."""
        for _ in range(max(1, floors)):
            if lobby.boons:
                lobby = await self.do(between_floors.choose_boon, who, spot(lobby), lobby.boons[0])
            await self.do(climbing.enter, who, spot(lobby), message_ref())
            if floors:
                await self.let_battles_end()
                await self.check()
                lobby = await climbing.status(self.game, who, lobby.run.state.kind)

    @step(ruleset=RULESETS, floors=st.sampled_from([2, 0, 1, 6]), again=st.booleans())
    async def climb(self, who, ruleset, floors, again):
        try:
            lobby = await self.do(climbing.climb, who, ruleset, afresh=True)
        except Refusal:
            lobby = await self.do(climbing.climb, who)
        await self.fight_floors(who, lobby, floors)
        if again:
            await self.sweep(who, leave=True)

    @step(leave=st.sampled_from([True, False]))
    async def resolve_at_once(self, who, leave):
        await self.sweep(who, leave)

    async def sweep(self, who, leave):
        lobby = await self.do(climbing.climb, who)
        if leave:
            await self.do(leaving.leave, who, lobby.run.id)
        lobby = await self.do(climbing.climb, who, lobby.run.state.ruleset, afresh=True)
        await self.do(climbing.resolve_at_once, who, spot(lobby))

    @step(floors=st.integers(0, 3))
    async def delve(self, who, floors):
        await self.fight_floors(who, await self.do(climbing.delve, who), floors)

    @step(slot=SLOTS)
    async def save(self, who, slot):
        await self.do(saving.create, who, slot, overwrite=True)

    @step(pick=PICK, fight=st.booleans())
    async def load(self, who, pick, fight):
        slots = [save.slot for save in (await saving.list_saves(self.game, who)).saves] or [1]
        await self.do(saving.load, who, one_of(slots, pick), next(self.numbers))
        if fight:
            await self.fight_floors(who, await climbing.status(self.game, who), 1)
