"""The queue, the ladder, and bans."""

from dataclasses import replace

from hypothesis import strategies as st

from engine.game.admin import members
from engine.game.duels import ladder, ladder_defence, queue
from engine.storage.tables.opponents import ladder_fights, queue_entries
from engine.storage.tables.tournaments import matches
from tests.support import invariants
from tests.support.machine.players import ADMIN, PICK, Players, one_of, step
from tests.support.playing import SERVER, message_ref

FORMATS = st.sampled_from(["tempo", "rental", "open", "formation"])


class Seeking(Players):
    MUST_HAPPEN = ("paired at once", "paired after a call", "queue.leave", "ladder points", "members.set_banned")

    async def line_up(self, who, key, *, shown=True):
        place = await self.do(queue.join, who, message_ref(), key)
        if shown:
            await self.show_place(place.row)

    async def show_place(self, row):
        await self.do(queue.present, SERVER, row.id, replace(message_ref(), message_id=next(self.numbers)))

    async def waiting(self):
        return sorted((await invariants.rows(self.game, queue_entries))[0])

    @step(key=FORMATS, shown=st.booleans())
    async def wait_in_queue(self, who, key, shown):
        await self.line_up(who, key, shown=shown)

    @step(key=FORMATS, seconds=st.sampled_from([0, 150]), answered=st.sampled_from([True, True, False]))
    async def meet_in_queue(self, who, key, seconds, answered):
        """After a long wait, the first of them is asked."""
        await self.line_up(who, key)
        await self.ring(seconds)
        await self.line_up(self.rival(who), key)
        await self.check()
        waiting = await self.waiting()
        self.happened["paired at once"] += self.rival(who).user_id not in {each.user_id for each in waiting}
        for row in (each for each in waiting if each.asked_until and answered):
            await self.show_place(row)
            self.happened["paired after a call"] += row.id not in {each.id for each in await self.waiting()}

    @step(mid_battle=True, pick=PICK)
    async def leave_queue(self, who, pick):
        if not await self.waiting():
            await self.line_up(who, "tempo")
        row = one_of(await self.waiting(), pick)
        await self.do(queue.leave, next(each for each in self.players if each.user_id == row.user_id), row.id)

    @step(key=FORMATS, pick=PICK, keep=st.booleans())
    async def attack(self, who, key, pick, keep):
        await self.do(ladder_defence.set_defence, who, key, keep=keep)
        if defenders := (await self.do(ladder.show, who, key)).defenders:
            await self.do(ladder.attack, who, key, one_of(defenders, pick).player_id, message_ref())

    @step(mid_battle=True, noticed=st.booleans())
    async def ban(self, who, noticed):
        """It is lifted again, or that member's later steps would all be refused."""
        await self.do(members.set_banned, ADMIN, who, True)
        await self.check()
        if noticed:
            await self.ring(0)
            async with self.game.scope(SERVER) as scope:
                player = await scope.find_player(who.user_id)
            (played,) = await invariants.rows(self.game, matches)
            assert not [each for each in played if not each.done and player.id in (each.first_id, each.second_id)]
        await self.do(members.set_banned, ADMIN, who, False)

    async def sum_up(self):
        await super().sum_up()
        (fights,) = await invariants.rows(self.game, ladder_fights)
        self.happened["ladder points"] += sum(bool(each.points) for each in fights)
