"""Admins put things right, whatever has happened since."""

from hypothesis import strategies as st

from engine.game.admin.corrections import reversing, taking, voiding
from engine.game.admin.records import deals
from engine.game.economy import releasing
from tests.support import invariants
from tests.support.deals import put_up, trade
from tests.support.machine.players import ADMIN, PICK, Players, step


class Correcting(Players):
    MUST_HAPPEN = ("reversed trade", "reversed sale", "taking.move_creature", "taking.take_coins")

    async def reverse_one(self, who, pick):
        async with self.game.player_scope(who) as scope:
            standing = [each for each in await deals.latest(scope, scope.player.id, 9) if not each.undone]
        for deal in standing[: 1 + pick % 2]:
            plan = (await reversing.preview(self.game, who.server_id, deal.id, seize=True)).plan
            answer = await self.do(reversing.reverse, ADMIN, deal.id, plan.mark, seize=True)
            self.happened[f"reversed {deal.id.kind}"] += answer.done
            await self.check()

    @step(mid_battle=True, pick=PICK, since=st.sampled_from(["released", "listed", "nothing"]))
    async def reverse_deals(self, who, pick, since):
        if since != "nothing":
            creature, rival = await self.creature(who, pick), self.rival(who)
            await trade(self.game, who, rival, creature)
            await self.check()
            creature = await self.creature(rival, 0)
            if since == "listed":
                await put_up(self.game, rival, creature, 5)
            else:
                await releasing.release(self.game, rival, creature.number)
                self.model.released.add(creature.id)
            await self.check()
        await self.reverse_one(who, pick)

    @step(mid_battle=True, pick=PICK, removed=st.booleans(), coins=st.sampled_from([3, 100_000]))
    async def take_away(self, who, pick, removed, coins):
        await self.do(taking.take_coins, ADMIN, who, coins, (await taking.preview_coins(self.game, who, coins)).mark)
        creature, to = await self.creature(who, pick), None if removed else self.rival(who)
        plan = await taking.preview_move(self.game, who, creature.id, to)
        await self.do(taking.move_creature, ADMIN, who, creature.id, to, plan.mark)


class Voiding(Players):
    MUST_HAPPEN = ("voiding.void_duels",)

    @step(mid_battle=True)
    async def void_duels(self, who):
        await self.do(voiding.void_duels, ADMIN, who, (await voiding.preview(self.game, who)).mark)
        await invariants.ratings_follow_their_history(self.game)
