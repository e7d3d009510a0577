"""What every rule of the state machine stands on."""

import asyncio
import functools
import inspect
import itertools
from collections import Counter

from hypothesis import note
from hypothesis import strategies as st

from config.settings import Settings
from engine.game import alarm_loop, battle_loop, startup
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.creatures import collection
from engine.game.wild import captures
from tests.support import invariants
from tests.support.invariants.activity import activity_matches_a_recount
from tests.support.invariants.left_alone import end_battles
from tests.support.playing import SERVER, ManualClock, enrol, message_ref
from tests.support.schema import tables

ADMIN = Who(SERVER, 99, "Admin")
RULESETS = st.sampled_from(["tempo", "formation", "mercy"])
PICK = st.integers(0, 11)
SLOTS = st.integers(1, 2)


def step(*, mid_battle=False, **arguments):
    """A rule in which one player acts, pressing everything once or twice at once, until the game refuses.

    Most wait for battles to end first, or nearly every step would be refused as busy.
    """
    patience = st.just(False) if mid_battle else st.sampled_from([True, True, False])

    def decorate(play):
        @functools.wraps(play)
        def run(self, who, presses, patient, **values):
            self.presses = presses
            if patient:
                self.runner.run(self.checked(self.let_battles_end()))
            self.runner.run(self.checked(play(self, one_of(self.players, who), **values)))

        run.arguments = {"who": st.integers(0, 3), "presses": st.integers(1, 2), "patient": patience, **arguments}
        return run

    return decorate


def one_of(options, pick):
    return options[pick % len(options)]


class Players:
    """A game and its members. A subclass adds rules, and names in `MUST_HAPPEN` what they have to reach."""

    MUST_HAPPEN = ("refusal",)
    size = 2

    def __init__(self, url, happened):
        self.settings_of_game, self.happened = Settings(_env_file=None, database_url=url), happened
        self.clock, self.numbers, self.model = ManualClock(), itertools.count(1), invariants.Model()
        self.presses, self.challenges, self.encounters = 1, {}, {}
        self.trade = None
        self.dailies, self.purchases = set(), set()
        self.runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)

    @classmethod
    def plans(cls):
        """Every rule once, in any order. Drawing each step by itself takes several times as long to reach them all."""
        rules = [each for _, each in inspect.getmembers(cls) if hasattr(each, "arguments")]
        steps = st.tuples(*(st.tuples(st.just(each), st.fixed_dictionaries(each.arguments)) for each in rules))
        return steps.flatmap(st.permutations)

    @classmethod
    def wanted(cls):
        return [name for part in cls.__mro__ for name in vars(part).get("MUST_HAPPEN", ())]

    def follow(self, plan):
        with self.runner:
            try:
                self.runner.run(self.begin())
                for rule, arguments in plan:
                    note(f"{rule.__name__}: {arguments}")
                    rule(self, **arguments)
                self.runner.run(self.checked(invariants.everything_finishes(self.game)))
                self.runner.run(activity_matches_a_recount(self.game, SERVER))
                self.runner.run(self.sum_up())
            finally:
                self.runner.run(self.game.database.close())

    async def begin(self):
        self.open_game()
        async with self.game.database.write() as tx:
            await tx.insert_new(tables.servers, id=SERVER, secret=1)  # or the floors would differ from run to run
        self.players = [await enrol(self.game, number + 1, starter=number % 3) for number in range(self.size)]
        await self.check()

    def open_game(self):
        self.game = startup.build_game(self.settings_of_game, self.clock)
        self.game.new_seed = self.numbers.__next__

    async def sum_up(self):
        """Notes in `happened` what the database shows at the end."""
        self.happened.update(deed[1] for deed in self.model.deeds)
        self.happened.update(f"floor {deed[2]}" for deed in self.model.deeds if deed[1] == "floor")

    async def checked(self, play):
        try:
            await play
        except Refusal:
            self.happened["refusal"] += 1
        await self.check()

    async def check(self):
        await invariants.check_all(self.game, self.model)
        (ledger,) = await invariants.rows(self.game, tables.ledger)
        paid = Counter(entry.reason for entry in ledger)
        assert (paid["daily"], paid["shop"]) == (len(self.dailies), len(self.purchases))

    async def do(self, use_case, *arguments, **options):
        """The first answer that was not a refusal."""
        calls = (use_case(self.game, *arguments, **options) for _ in range(self.presses))
        answers = await asyncio.gather(*calls, return_exceptions=True)
        for answer in answers:
            if isinstance(answer, BaseException) and not isinstance(answer, Refusal):
                raise answer
        for answer in answers:
            if not isinstance(answer, Refusal):
                self.happened[f"{use_case.__module__.rpartition('.')[2]}.{use_case.__name__}"] += 1
                return answer
        raise answers[0]

    async def pass_time(self, seconds):
        self.clock.skip(seconds)
        await self.do(battle_loop.tick)
        for live in [live for live in self.game.live.values() if live.record.report]:
            assert not live.broken
            await battle_loop.retire(self.game, live)

    async def ring(self, seconds):
        """Time passes, and the alarms ring, as do those that they set."""
        await self.pass_time(seconds)
        while await alarm_loop.ring_due(self.game):
            await self.check()

    async def let_battles_end(self):
        self.happened["drafts.time_out"] += len(*await invariants.rows(self.game, tables.drafts))
        await end_battles(self.game)

    async def creature(self, who, pick):
        """A player with only a starter first tries for a second."""
        if len(await collection.suggest(self.game, who, "")) == 1:
            live = await self.do(captures.begin, who, message_ref())
            await self.do(captures.throw, who, live.record.id, 0, captures.PLAIN)
            await self.check()
        return one_of(await collection.suggest(self.game, who, ""), pick)

    def rival(self, who):
        return one_of(self.players, self.players.index(who) + 1)
