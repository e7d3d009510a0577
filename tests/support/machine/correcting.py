"""Admins put things right, whatever has happened since."""

from hypothesis import strategies as st

from engine.game.admin import members
from engine.game.admin.corrections import reversing, taking, voiding
from engine.game.admin.records import rivals
from engine.game.creatures import collection
from engine.game.duels import challenges
from engine.game.economy import releasing
from tests.support import invariants
from tests.support.deals import put_up, sale, trade
from tests.support.machine.players import ADMIN, PICK, Players, one_of, step
from tests.support.playing import message_ref


class Correcting(Players):
    MUST_HAPPEN = ("reversed trade", "reversed sale", "taking.move_creature", "taking.take_coins")

    @step(pick=PICK, since=st.sampled_from(["released", "listed", "removed"]))
    async def deal_and_reverse(self, who, pick, since):
        """It ends with the creature at home, so that it starves no other rule."""
        creature, rival = await self.creature(who, pick), self.rival(who)
        await members.grant_gifts(self.game, ADMIN, rival, next(self.numbers), coins=20)
        sold = await sale(self.game, who, rival, creature, 20)
        await self.check()
        await self.do(taking.take_coins, ADMIN, who, 3, (await taking.preview_coins(self.game, who, 3)).mark)
        await self.reverse(sold)
        traded = await trade(self.game, who, rival, await self.creature(who, 0), paid=1)
        await self.check()
        creature = await self.creature(rival, 0)
        if since == "listed":
            await put_up(self.game, rival, creature, 5)
        elif since == "released":
            await releasing.release(self.game, rival, creature.number)
            self.model.released.add(creature.id)
        else:
            await self.move(rival, creature, None)
        await self.check()
        await self.reverse(traded)

    @step(mid_battle=True, pick=PICK)
    async def move_a_creature(self, who, pick):
        await self.move(who, one_of(await collection.suggest(self.game, who, ""), pick), self.rival(who))

    async def reverse(self, deal):
        plan = (await reversing.preview(self.game, ADMIN.server_id, deal)).plan
        self.happened[f"reversed {deal.kind}"] += (await self.do(reversing.reverse, ADMIN, deal, plan.mark)).done
        await self.check()

    async def move(self, who, creature, to):
        plan = await taking.preview_move(self.game, who, creature.id, to)
        await self.do(taking.move_creature, ADMIN, who, creature.id, to, plan.mark)


class Voiding(Players):
    MUST_HAPPEN = ("voiding.void_duels",)

    @step()
    async def void_duels(self, who):
        if self.happened["voiding.void_duels"] >= 6:  # later games keep their ratings, which a season's prize needs
            return
        if not (await rivals.read(self.game, who)).rivals.total:
            offer = await challenges.challenge(self.game, who, self.rival(who))
            await challenges.accept(self.game, self.rival(who), offer.id, message_ref())
            await self.let_battles_end()
        await self.do(voiding.void_duels, ADMIN, who, (await voiding.preview(self.game, who)).mark)
        await invariants.ratings_follow_their_history(self.game)
