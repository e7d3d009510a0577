"""Raids, against a boss that standing orders beat."""

from hypothesis import strategies as st

from engine.combat.kernel import FORFEIT
from engine.game import battle_loop
from engine.game.raids import lobbies
from engine.storage.tables.raids import raid_catches
from tests.support import invariants
from tests.support.machine.players import PICK, Players, step
from tests.support.playing import SERVER, message_ref
from tests.support.raids import PUSHOVER, set_rules


class Raiding(Players):
    MUST_HAPPEN = ("lobbies.bring", "lobbies.leave", "battle_loop.free_leaver", "raid", "raid catch")

    async def begin(self):
        await super().begin()
        await set_rules(self.game, SERVER, PUSHOVER | {"raid.capture_chance": "1", "raid.lobby_minutes": "120"})

    async def lobby(self, who):
        """The one that they are in already, if it is still open."""
        lobby_id = await self.do(lobbies.start, who, 1, "en")
        await self.do(lobbies.join, self.rival(who), lobby_id)
        return lobby_id

    @step(pick=PICK, stays=st.booleans())
    async def wait_in_a_lobby(self, who, pick, stays):
        """Later steps may trade, sell or release the pick."""
        lobby_id = await self.lobby(who)
        await self.do(lobbies.bring, who, lobby_id, (await self.creature(who, pick)).id)
        if not stays:
            await self.do(lobbies.leave, self.rival(who), lobby_id)

    @step(gives_up=st.booleans())
    async def raid(self, who, gives_up):
        live = await self.do(lobbies.begin, who, await self.lobby(who), message_ref())
        seats = (live.record.participants[seat] for seat in live.record.steered)
        fielded = {(each.player_id, creature_id) for each in seats for creature_id in each.creature_ids}
        assert fielded <= await invariants.fit_to_field(self.game), "a raider brought what was not theirs to bring"
        if gives_up:
            seat = live.record.seat_of(who.user_id)
            battle_loop.press(self.game, live, who.user_id, seat, FORFEIT)
            await self.do(battle_loop.free_leaver, live, seat)

    async def sum_up(self):
        await super().sum_up()
        self.happened["raid catch"] += len(*await invariants.rows(self.game, raid_catches))
