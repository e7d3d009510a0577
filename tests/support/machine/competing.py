"""Series and tournaments. It takes at least three players."""

import contextlib

from hypothesis import strategies as st

from engine.game.core.messages import Refusal
from engine.game.duels import challenges, matches
from engine.game.economy import releasing
from engine.game.tournaments import entering, finding, hosting, store
from engine.storage.tables import tournaments as tournament_tables
from tests.support import invariants
from tests.support.machine.players import ADMIN, PICK, Players, one_of, step
from tests.support.playing import SERVER, message_ref

WISHES = st.builds(
    hosting.Wishes,
    name=st.just("Cup"),
    format_name=st.sampled_from(["tempo", "rental", "open", "formation"]),
    system=st.sampled_from(["elimination", "swiss", "round_robin"]),
    best_of=st.sampled_from([1, 1, 3]),
    round_hours=st.sampled_from([0, 24]),
    prize=st.sampled_from([500, 7]),
    day=st.none(),
    hour=st.none(),
    weekly=st.sampled_from([False, False, True]),
)


class Competing(Players):
    MUST_HAPPEN = (
        *("series", "matches.check_in", "entering.leave", "hosting.disqualify", "hosting.replay", "hosting.cancel"),
        *("prize in elimination", "prize in swiss", "match played", "match walkover", "match bye"),
    )

    async def cup(self, wishes):
        """The unfinished tournament, which is opened if there is none."""
        async with self.game.scope(SERVER) as scope:
            found = await store.newest(scope, store.UNFINISHED)
        tournament = found[0] if found else await self.do(hosting.create, ADMIN, wishes, 1, "en")
        return await finding.look(self.game, SERVER, tournament.id)

    async def running_cup(self, wishes, absent=None):
        tournament = (await self.cup(wishes)).tournament
        if tournament.status == store.OPEN:
            for each in self.players:
                if each != absent:
                    await self.do(entering.join, each, tournament.id)
            await self.do(hosting.start, ADMIN, tournament.id)
            await self.check()
        return await self.cup(wishes)

    @step(best_of=st.sampled_from([3, 5]), key=st.sampled_from(["tempo", "rental", "open"]))
    async def play_series(self, who, best_of, key):
        offer = await self.do(challenges.challenge, who, self.rival(who), key, True, best_of)
        self.happened["series"] += bool(await self.do(challenges.accept, self.rival(who), offer.id, message_ref()))

    @step(mid_battle=True, wishes=WISHES)
    async def enter_cup(self, who, wishes):
        await self.do(entering.join, who, (await self.cup(wishes)).tournament.id)

    @step(mid_battle=True, wishes=WISHES, begun=st.booleans())
    async def leave_cup(self, who, wishes, begun):
        bracket = await (self.running_cup if begun else self.cup)(wishes)
        if not begun:
            await self.do(entering.join, who, bracket.tournament.id)
        await self.do(entering.leave, who, bracket.tournament.id, confirmed=True)

    @step(wishes=WISHES, everyone=st.booleans())
    async def check_in(self, who, wishes, everyone):
        """For a series too."""
        await self.running_cup(wishes, absent=who)
        (played,) = await invariants.rows(self.game, tournament_tables.matches)
        for match in sorted(each.id for each in played if not each.done):
            for member in self.players if everyone else [self.rival(who)]:
                with contextlib.suppress(Refusal):
                    await self.do(matches.check_in, member, match_id=match)
        await self.ring(1)

    @step(mid_battle=True, wishes=WISHES, replayed=st.sampled_from([True, False, True]))
    async def miss_deadline(self, who, wishes, replayed):
        tournament = (await self.running_cup(wishes)).tournament
        await self.ring(tournament.plan.wait_ms / 1000)
        fought = [each for each in (await finding.look(self.game, SERVER, tournament.id)).matches if each.state.begun]
        if replayed and fought:
            await self.do(hosting.replay, ADMIN, tournament.id, fought[-1].id)

    @step(mid_battle=True, wishes=WISHES, pick=PICK)
    async def disqualify(self, who, wishes, pick):
        bracket = await self.running_cup(wishes)
        await self.do(hosting.disqualify, ADMIN, bracket.tournament.id, one_of(bracket.entrants, pick).id)

    @step(mid_battle=True, wishes=WISHES)
    async def cancel_cup(self, who, wishes):
        await self.do(hosting.cancel, ADMIN, (await self.cup(wishes)).tournament.id)

    @step(pick=PICK)
    async def part_with_a_creature(self, who, pick):
        """It may be registered, or defend on the ladder."""
        creature = await self.creature(who, pick)
        self.model.released.add((await self.do(releasing.release, who, creature.number))[0].id)

    @step(wishes=WISHES)
    async def leave_alone(self, who, wishes):
        """Only one who has turned up can win a prize."""
        tournament = (await self.running_cup(wishes)).tournament
        with contextlib.suppress(Refusal):
            await self.do(matches.check_in, who, tournament_id=tournament.id)
        await invariants.everything_finishes(self.game)

    async def sum_up(self):
        await super().sum_up()
        cups, entered, played = await invariants.rows(
            self.game, tournament_tables.tournaments, tournament_tables.entrants, tournament_tables.matches
        )
        paid = {each.tournament_id for each in entered if each.prize}
        self.happened.update(f"prize in {each.plan['system']}" for each in cups if each.id in paid)
        self.happened.update(f"match {each.state['ending']}" for each in played)
