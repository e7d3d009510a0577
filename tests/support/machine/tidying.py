"""Releasing duplicates in bulk, while everything else goes on between the question and the answer."""

from hypothesis import strategies as st

from engine.combat.stats import AVERAGE_ROLLS
from engine.game.creatures import ownership, teams
from engine.game.players import tidying
from engine.storage.tables.market import listings
from engine.storage.tables.opponents import ladder_teams
from tests.support import invariants
from tests.support.machine.players import Players, step
from tests.support.schema import tables


class Tidying(Players):
    MUST_HAPPEN = ("tidied away",)

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.tidy_lists = {}

    @step(at_once=st.booleans())
    async def propose_tidy(self, who, at_once):
        async with self.game.player_scope(who, write=True) as scope:  # catches seldom repeat in so short a game
            species = (await ownership.lineup(scope))[0].species
            twins = [await ownership.grant(scope, species, 5, AVERAGE_ROLLS) for _ in range(2)]
            fielded = [each for each in await ownership.lineup(scope) if each in twins]
        self.model.gifts[scope.player.id] += len(twins)
        for each in fielded:
            await teams.remove(self.game, who, f"#{each.number}")
        await self.check()
        proposal = await self.do(tidying.propose, who)
        self.tidy_lists[who] = proposal.id, {each.id for each in proposal.page.items}
        if at_once:
            await self.tidy(who)

    @step(mid_battle=True)
    async def confirm_tidy(self, who):
        for each in list(self.tidy_lists):
            await self.tidy(each)

    async def tidy(self, who):
        list_id, shown = self.tidy_lists[who]
        before, *places = await invariants.rows(self.game, tables.creatures, tables.lineups, ladder_teams, listings)
        tidied = await self.do(tidying.confirm, who, list_id)
        del self.tidy_lists[who]
        (after,) = await invariants.rows(self.game, tables.creatures)
        gone = {each.id for each in before} - {each.id for each in after}
        assert gone <= shown and len(gone) == tidied.released, "a tidy took what it had not shown"
        assert not gone & {each.creature_id for table in places for each in table}, "a tidy took one in use"
        kinds = [{(each.player_id, each.species) for each in rows} for rows in (before, after)]
        assert kinds[0] == kinds[1], "a tidy took the last of a species"
        self.model.released |= gone
        self.happened["tidied away"] += len(gone)
