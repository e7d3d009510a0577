"""Seasons that end, by hand and on a schedule, whatever is under way."""

from hypothesis import strategies as st

from engine.game.admin import seasons
from engine.game.duels import challenges
from engine.game.rankings.places import DUELS_TO_PLACE
from engine.game.seasons import podium
from engine.game.seasons.schedule import Schedule
from engine.storage.tables.seasons import season_places
from tests.support import invariants
from tests.support.machine.players import ADMIN, Players, step
from tests.support.playing import SERVER, message_ref


class Crowning(Players):
    MUST_HAPPEN = ("seasons.end_by_hand", "season ended on schedule", "season ended mid-battle", "season prize")

    @step(finished=st.booleans())
    async def duel_for_the_title(self, who, finished):
        for _ in range(DUELS_TO_PLACE if finished else 1):
            offer = await self.do(challenges.challenge, who, self.rival(who))
            await self.do(challenges.accept, self.rival(who), offer.id, message_ref())
            if finished:
                await self.let_battles_end()
        now = await podium.read_standings(self.game, SERVER)
        await self.do(seasons.end_by_hand, ADMIN, now.season, podium.digest(now.places))
        assert (await self.game.server(SERVER)).season == now.season + 1
        self.happened["season ended mid-battle"] += not finished

    @step(mid_battle=True, late_days=st.sampled_from([0, 20]))
    async def reach_the_scheduled_end(self, who, late_days):
        """However late it is noticed, one season ends."""
        await self.do(seasons.set_schedule, ADMIN, Schedule("week"))
        await self.check()
        before = await self.game.server(SERVER)
        await self.ring(max(0, before.season_ends_at - self.clock.now()) / 1000 + 1 + 86_400 * late_days)
        assert (await self.game.server(SERVER)).season == before.season + 1
        self.happened["season ended on schedule"] += 1

    async def sum_up(self):
        await super().sum_up()
        (placed,) = await invariants.rows(self.game, season_places)
        self.happened["season prize"] += sum(bool(each.coins) for each in placed)
