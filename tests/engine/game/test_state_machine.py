"""Random mixed play on a real database, with the invariants checked after every step."""

import asyncio
import functools
import itertools
from collections import Counter

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from config.settings import Settings
from engine.game import battle_loop, startup
from engine.game.battles import resuming
from engine.game.core.context import DAY_MS
from engine.game.core.messages import Refusal
from engine.game.creatures import collection, editing, teams
from engine.game.duels import challenges, drafts, starting
from engine.game.economy import daily, shop, trading
from engine.game.tower import between_floors, climbing, leaving, saving
from engine.game.wild import captures
from engine.storage import tables
from tests.support import invariants
from tests.support.climbing import spot
from tests.support.playing import SERVER, ManualClock, enrol, message_ref

PLAYERS = 2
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
            self.runner.run(self.checked(play(self, self.players[who], **values)))

        del run.__wrapped__  # Hypothesis must see this signature, not the coroutine's
        return rule(who=st.integers(0, PLAYERS - 1), presses=st.integers(1, 2), patient=patience, **arguments)(run)

    return decorate


def one_of(options, pick):
    return options[pick % len(options)]


class Play(RuleBasedStateMachine):
    def __init__(self, url, happened):
        super().__init__()
        self.settings_of_game, self.happened = Settings(_env_file=None, database_url=url), happened
        self.clock, self.numbers, self.model = ManualClock(), itertools.count(1), invariants.Model()
        self.presses, self.challenges, self.encounters = 1, {}, {}
        self.trade = None
        self.dailies, self.purchases = set(), set()
        self.runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self.runner.run(self.begin())

    async def begin(self):
        self.open_game()
        async with self.game.database.write() as tx:
            await tx.insert_new(tables.servers, id=SERVER, secret=1)  # or the floors would differ from run to run
        self.players = [await enrol(self.game, number + 1, starter=number) for number in range(PLAYERS)]
        await self.check()

    def open_game(self):
        self.game = startup.build_game(self.settings_of_game, self.clock)
        self.game.new_seed = self.numbers.__next__

    def teardown(self):
        with self.runner:
            try:
                self.runner.run(self.checked(self.let_battles_end()))
                self.happened.update(deed[1] for deed in self.model.deeds)
                self.happened.update(f"floor {deed[2]}" for deed in self.model.deeds if deed[1] == "floor")
            finally:
                self.runner.run(self.game.database.close())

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

    async def let_battles_end(self):
        for row in await drafts.left_open(self.game, bool):
            await self.do(drafts.time_out, SERVER, row.id)
        if self.game.live:
            await battle_loop.tick(self.game)  # a resumed battle stands still until its first tick
            await self.pass_time(max(live.record.setup.time_cap_ms for live in self.game.live.values()) / 1000)
        await invariants.everyone_is_free(self.game)

    async def creature(self, who, pick):
        """A player with only a starter first tries for a second."""
        if len(await collection.suggest(self.game, who, "")) == 1:
            live = await self.do(captures.begin, who, message_ref())
            await self.do(captures.throw, who, live.record.id, 0, captures.PLAIN)
            await self.check()
        return one_of(await collection.suggest(self.game, who, ""), pick)

    def rival(self, who):
        return one_of(self.players, self.players.index(who) + 1)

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

    @step(seconds=st.sampled_from([0, 6, 600]), throws=st.integers(0, 3))
    async def capture(self, who, seconds, throws):
        self.encounters[who] = (await self.do(captures.begin, who, message_ref())).record.id
        await self.pass_time(seconds)
        for number in range(throws):
            await self.do(captures.throw, who, self.encounters[who], number, captures.PLAIN)

    @step(mid_battle=True, number=st.integers(0, 2), ball=st.sampled_from(list(captures.BALLS)))
    async def throw(self, who, number, ball):
        await self.do(captures.throw, who, self.encounters.get(who, 0), number, ball)

    @step(pick=PICK, slot=st.none() | SLOTS)
    async def release(self, who, pick, slot):
        """With a slot: between a save and its load."""
        creature = await self.creature(who, pick)
        if slot:
            await self.do(saving.create, who, slot, overwrite=True)
        self.model.released.add((await self.do(editing.release, who, creature.number)).id)
        if slot:
            self.happened["load after release"] += bool(
                (await self.do(saving.load, who, slot, next(self.numbers))).gone
            )

    @step(pick=PICK, change=st.sampled_from([teams.remove, teams.add, teams.save_lineup, teams.use_lineup]))
    async def change_team(self, who, pick, change):
        named = change in (teams.save_lineup, teams.use_lineup)
        await self.do(change, who, "Best" if named else f"#{(await self.creature(who, pick)).number}")

    @step(item=st.sampled_from(list(shop.CATALOGUE)), quantity=st.integers(1, 2))
    async def buy_and_use(self, who, item, quantity):
        await self.do(shop.buy, who, item, quantity, nonce := next(self.numbers))
        self.purchases.add(nonce)
        await self.do(shop.use, who, item, nonce)

    @step(pick=PICK, coins=st.sampled_from([0, 5]), agreed=st.booleans())
    async def offer(self, who, pick, coins, agreed):
        """One left unanswered meets whatever happens next: a release, a duel, a purchase, a load."""
        creature = await self.creature(who, pick)
        self.presses = 1  # naming a creature twice takes it back
        self.trade = await self.do(trading.open_trade, who, self.rival(who), f"#{creature.number}", coins)
        await self.do(trading.confirm, who, self.trade.id, self.trade.version)
        if agreed:
            await self.agree(self.rival(who))

    @step(mid_battle=True)
    async def confirm_trade(self, who):
        if self.trade:
            await self.agree(who)

    async def agree(self, who):
        self.happened["trade"] += bool((await self.do(trading.confirm, who, self.trade.id, self.trade.version)).done_at)

    @step()
    async def claim_daily(self, who):
        self.dailies.add((who, self.clock.now() // DAY_MS))
        await self.do(daily.claim, who)

    @step(ruleset=RULESETS, floors=st.sampled_from([2, 0, 1, 6]), again=st.booleans())
    async def climb(self, who, ruleset, floors, again):
        try:
            lobby = await self.do(climbing.climb, who, ruleset, afresh=True)
        except Refusal:
            lobby = await self.do(climbing.climb, who)
        await self.fight_floors(who, lobby, floors)
        if again:
            await self.sweep(who, leave=True)

    @step(leave=st.booleans())
    async def resolve_at_once(self, who, leave):
        await self.sweep(who, leave)

    async def sweep(self, who, leave):
        lobby = await climbing.status(self.game, who)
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

    @step(ruleset=st.one_of(RULESETS, st.just("rental")), answered=st.booleans())
    async def challenge(self, who, ruleset, answered):
        rival = self.rival(who)
        self.challenges[rival] = (await self.do(challenges.challenge, who, rival, ruleset)).id
        if answered:
            await self.do(challenges.accept, rival, self.challenges[rival], message_ref())

    @step()
    async def accept(self, who):
        await self.do(challenges.accept, who, self.challenges.get(who, 0), message_ref())

    @step(mid_battle=True, pick=PICK, ready=st.booleans())
    async def draft(self, who, pick, ready):
        for row in await drafts.left_open(self.game, bool):
            await self.do(drafts.choose, who, row.id, pick % 6, True)
            if ready:
                await self.do(drafts.lock_in, who, row.id)

    @step(ruleset=RULESETS)
    async def ghost(self, who, ruleset):
        await self.do(starting.ghost, who, self.rival(who), message_ref(), ruleset)

    @step(mid_battle=True, ticked=st.booleans())
    async def forfeit(self, who, ticked):
        for live in self.game.live.values():
            if any(seat.user_id == who.user_id for seat in live.record.participants):
                battle_loop.press(self.game, live, who.user_id, live.record.seat_of(who.user_id), "forfeit")
                self.happened["forfeit"] += 1
        if ticked:
            await self.pass_time(1)

    @step(mid_battle=True, seconds=st.sampled_from([3, 90, 86_400]))
    async def wait(self, who, seconds):
        await self.pass_time(seconds)

    @step(mid_battle=True, last_tick=st.booleans(), seconds=st.sampled_from([2, 600]))
    async def restart(self, who, last_tick, seconds):
        self.clock.skip(seconds)
        if last_tick:
            await battle_loop.tick(self.game)
        await self.game.database.close()
        self.open_game()
        resumed = await resuming.resume(self.game)
        self.happened["resumed after a tick" if last_tick else "resumed after a crash"] += len(resumed)


MUST_HAPPEN = (
    *("capture", "editing.release", "load after release", "teams.remove", "shop.buy", "daily.claim", "delve"),
    *("floor tempo", "floor formation", "floor mercy", "between_floors.choose_boon", "climbing.resolve_at_once"),
    *("leaving.leave", "saving.load", "challenges.accept", "drafts.time_out", "starting.ghost", "forfeit", "refusal"),
    *("resumed after a tick", "resumed after a crash", "trade"),
)


SHORT_RUN = settings(
    max_examples=4,
    stateful_step_count=35,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],  # shrinking a failure would take minutes
    suppress_health_check=list(HealthCheck),
)


def test_mixed_play_keeps_every_invariant(new_database_url, surprises):
    """A change to the game changes what a seed reaches, so more seeds are played until everything has happened."""
    happened = Counter()
    for number in range(10):
        run_state_machine_as_test(seed(number)(lambda: Play(new_database_url(), happened)), settings=SHORT_RUN)
        missing = [name for name in MUST_HAPPEN if not happened[name]]
        if number and not missing:
            break
    assert not missing, happened
