"""Time passing, and restarts."""

from hypothesis import strategies as st

from engine.game import battle_loop
from engine.game.battles import resuming
from engine.game.duels import starting
from tests.support.machine.players import Players, step
from tests.support.playing import message_ref


class Interrupting(Players):
    MUST_HAPPEN = ("resumed after a tick", "resumed after a crash")

    @step(mid_battle=True, seconds=st.sampled_from([3, 90, 86_400]))
    async def wait(self, who, seconds):
        await self.ring(seconds)

    @step(mid_battle=True, last_tick=st.booleans(), seconds=st.sampled_from([2, 600]))
    async def restart(self, who, last_tick, seconds):
        if not self.game.live and seconds < 60:
            await self.do(starting.practise, who, message_ref())
        self.clock.skip(seconds)
        if last_tick:
            await battle_loop.tick(self.game)
        await self.game.database.close()
        self.open_game()
        resumed = await resuming.resume(self.game)
        self.happened["resumed after a tick" if last_tick else "resumed after a crash"] += len(resumed)
