"""One database and one stand-in, through many lives of a bot."""

import asyncio
import contextlib
import math
import random
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from cogs.live import edit_budget
from engine.content.pack.files import load_pack
from engine.game.battles import resuming
from engine.game.core.live_battles import VOID
from tests.support import cluster, invariants
from tests.support.standin.kills.admin_remains import AdminRemains
from tests.support.standin.kills.aiming import DEADLINE_MS, Aiming
from tests.support.standin.kills.copies import Copies
from tests.support.standin.kills.forking import Fork
from tests.support.standin.kills.governing import Governed
from tests.support.standin.kills.moments import AIMS, ANSWERING, BACKUP, COLD, RANDOM, STARTING
from tests.support.standin.kills.onlooker import Onlooker
from tests.support.standin.kills.remains import Remains, copy_of
from tests.support.standin.kills.tally import Tally
from tests.support.standin.kills.witness import Witness
from tests.support.standin.server import StandIn
from tests.support.standin.table import PATIENCE, Table, until

MEMBERS = 10
"""Besides those who deal on the market, play cups or raid."""
PLAY_SECONDS = (0.2, 2.5)
"""After the battles are back. Members with none play from the moment the bot connects."""
LEAST_ANSWERS = (5, 30)
"""A life goes on until so many, or on a busy machine it would end before anything was stored."""
CUE_SECONDS = 5
"""If the work that a kill is aimed at has not begun by then, the kill counts as a random one."""
SECONDS_A_KILL = 20
"""On average, after which a lane is taken to hang."""


async def run_lane(folder: Path, moments: list[str], seed: int, on_kill: Callable[[Tally], None] = id) -> Tally:
    """One kill at each kind of moment, then a last life in which every battle is brought to its end.

    It uses PostgreSQL if WILDRING_TEST_POSTGRES_URL is set.
    """
    discord = StandIn()
    discord.api = Witness(discord.gateway, discord.faults)
    async with discord:
        lane = Lane(Table(discord, folder), random.Random(seed))
        with cluster.databases() as create:
            if cluster.URL:
                lane.table.env["WILDRING_DATABASE_URL"] = create()
            try:
                async with asyncio.timeout(2 * PATIENCE + SECONDS_A_KILL * len(moments)):
                    await lane.run(moments, on_kill)
            except Exception:
                lane.fail(f"gave up: {traceback.format_exc()}")
            finally:
                await lane.table.kill()
    return lane.tally


class Lane(Onlooker):
    def __init__(self, table: Table, dice: random.Random) -> None:
        super().__init__(table, Governed(table, dice))
        self.dice, self.model, self.pack = dice, invariants.Model(), load_pack(None)
        self.copies = Copies(table.database)
        self.aiming = Aiming(self.crowd, self.copies, dice)
        self.admin_remains: AdminRemains | None = None
        self._lost = set()
        self._playing: list[asyncio.Task] = []
        self._start_up_seconds = 0.0

    async def run(self, moments: list[str], on_kill: Callable[[Tally], None]) -> None:
        await self._skip_the_probe()
        for moment in moments:
            began = time.process_time()
            await self._live_and_die(moment)
            self.tally.checker_cpu += time.process_time() - began
            on_kill(self.tally)
        self.tally.reached = self.admin_remains.reached() + Counter(
            {
                "sales": len(self.remains.buyers),
                "raids cleared": self.remains.cleared_raids(),
                "tournaments finished": len(self.model.podiums),
                "backups": len(self.copies.seen),
            }
        )
        await self._wind_down()
        self.tally.told = Counter(each.what for each in self.witness.told)
        self.tally.found = Counter(each.what for each in self.witness.told - self._lost)
        self._check_messages()
        for fault in self.table.discord.faults:
            (self.tally.late if fault.startswith("no answer") else self.tally.failures).append(fault)
        if "Traceback" in (log := self.table.log.read_text()):
            self.fail(f"a traceback in the log: {log[log.find('Traceback') :][:1500]}")

    async def _skip_the_probe(self) -> None:
        """A life lasts seconds, too few to find that the stand-in does not limit a channel's edits by token."""
        await self.table.remember(edit_budget.FACT, edit_budget.UNLIMITED)

    async def _live_and_die(self, moment: str) -> None:
        assert self.crowd.members or moment in (RANDOM, ANSWERING), "the first life must be one of play"
        done = self.admin_remains and self.admin_remains.done()
        if moment in AIMS:
            moment = await self.aiming.prepare(moment, self.admin_remains)
        await self._start(moment)
        tasks = [life := asyncio.create_task(self._live(moment))]
        if moment in AIMS or moment == STARTING:
            tasks.append(asyncio.create_task(self._await_moment(moment)))
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            moment = RANDOM if life.done() and len(tasks) > 1 else moment
        finally:
            await self._kill(tasks)
        self.tally.kills[moment] += 1
        self.tally.answers = self.crowd.answers
        self.tally.stages_back += sum(map(self._has_stage, self._staged_panels()))
        await self._examine()
        if moment == BACKUP:
            self.tally.cut_short[moment] += bool(self.copies.litter())
        elif moment in AIMS:
            self.tally.cut_short[moment] += self.admin_remains.done()[moment] == done[moment]

    async def _start(self, moment: str = RANDOM) -> None:
        self._launched_at, self._connected_at = time.monotonic(), math.inf
        if moment == COLD:
            await self.table.launch()
        else:
            self.table.discord.gateway.connected.clear()
            self.table.process = Fork(self.table, AIMS.get(moment))

    async def _connect(self) -> None:
        async with asyncio.timeout(PATIENCE):
            await self.table.discord.gateway.connected.wait()
        self._connected_at = time.monotonic()

    async def _await_moment(self, moment: str) -> None:
        if moment == STARTING:
            await asyncio.sleep(self.dice.uniform(0, self._start_up_seconds))
        else:
            await self.table.process.cued()
            await asyncio.sleep(self.dice.random() ** 4)  # before the commit or after it, however fast the machine

    async def _live(self, moment: str) -> None:
        """The crowd plays on after this returns, until the kill."""
        began, enough = time.monotonic(), self.crowd.answers + self.dice.randint(*LEAST_ANSWERS)
        await self._connect()
        self._start_up_seconds = self._start_up_seconds if moment == COLD else time.monotonic() - began + 0.5
        if not self.crowd.members:
            await self.crowd.gather(MEMBERS)
        self.crowd.waiting = {name for battle in self.remains.checkpoints for name in self.remains.fighters(battle)}
        self._playing = [asyncio.create_task(self.crowd.play(member)) for member in self.crowd.members]
        await asyncio.gather(self._expect_battles_back(), self.crowd.confirm_again())
        self.crowd.waiting = set()
        if moment in AIMS:
            await asyncio.sleep(CUE_SECONDS if await self.aiming.bring_about() else 0)
            return
        await asyncio.sleep(self.dice.uniform(*PLAY_SECONDS) + 2 * (not self.tally.kills))
        with contextlib.suppress(AssertionError):
            await until(lambda: self.crowd.answers >= enough, "answers")
        if moment == ANSWERING:
            self.crowd.sent.clear()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(2):
                    await self.crowd.sent.wait()
            await asyncio.sleep(self.dice.uniform(0, 0.015))

    async def _kill(self, tasks: list[asyncio.Task]) -> None:
        tasks, self._playing = [*tasks, *self._playing], []
        assert self.table.process.returncode is None, f"the bot died by itself: {self.table.log.read_text()[-1000:]}"
        self.tally.bot_cpu += self.table.cpu_seconds() if sys.platform == "linux" else 0
        self.table.process.send_signal(signal.SIGKILL)
        self._killed_at, self._killed_at_ms = time.monotonic(), 1000 * time.time()
        self.tally.cut_off += self.crowd.unanswered
        for task in tasks:
            task.cancel()
        for ending in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(ending, Exception):
                raise ending
        await self.table.process.wait()
        await asyncio.sleep(0.05)  # what it had already sent still reaches the players

    async def _examine(self, *, over: bool = False) -> None:
        async with copy_of(self.table.env["WILDRING_DATABASE_URL"], self.pack) as game:
            before, self.remains = self.remains, await Remains.read(game)
            self.admin_remains = await AdminRemains.read(game)
            for fault in (*self.admin_remains.faults(), *self.copies.faults()):
                self.fail(fault)
            self.model.releases_asked = {(self.remains.players[name], n) for name, n in self.crowd.releases}
            self._check_told()
            self._note_lost_ids()
            self._check_results(before)
            self._measure_lag(before)
            await resuming.resume(game)
            assert self.remains.running() <= game.live.keys(), "a running battle cannot be resumed"
            await invariants.check_all(game, self.model)
            if over:
                await invariants.everything_finishes(game)
                await invariants.check_all(game, self.model)
                self.tally.cups_left_alone = len(self.model.podiums) - self.tally.reached["tournaments finished"]

    def _check_told(self) -> None:
        for told in self.witness.told - self._lost:
            if not (
                self.admin_remains.bears_out(told)
                if told.what in AdminRemains.TOLD
                else self.remains.bears_out(told, self.witness.told, self.model.releases_asked)
            ):
                self._lost.add(told)
                self.fail(f"players were shown a {told.what} {told.facts} that the database lacks")

    def _check_results(self, before: Remains) -> None:
        for battle in before.battles.keys() - self.remains.battles.keys():
            self.fail(f"battle {battle} vanished")
        for battle in self.remains.running():
            if ending := next((frame.ending for frame in self._since_launch(battle) if frame.ending), None):
                self.fail(f"an ending was drawn over battle {battle}, which is still running: {ending}")
        for battle in self.remains.battles.values():
            earlier = before.battles.get(battle.id)
            if earlier and earlier.ended_at:
                if (earlier.ended_at, earlier.report) != (battle.ended_at, battle.report):
                    self.fail(f"battle {battle.id} was settled again")
            elif battle.ended_at:
                self.tally.settled += 1
                if not battle.report or VOID in battle.report["outcome"]:
                    self.fail(f"battle {battle.id} was voided")

    def _loose_ends(self) -> list[str]:
        """What a short life may leave undone, and a long one may not."""
        ended = {(b, e.viewer) for b in self.remains.running() for e in self._since_launch(b) if e.seconds_left is None}
        bare = [each for each in self._staged_panels() if not (self._has_stage(each) or each in ended)]
        return [
            *(f"{viewer}'s panel of battle {battle} did not regain its stage" for battle, viewer in bare),
            *self.admin_remains.wrong_announcements([each.text() for each in self.witness.posts.values()]),
            *(f"a killed backup left {name}" for name in self.copies.litter()),
        ]

    async def _wind_down(self) -> None:
        await self._start()
        await self._connect()
        await self._expect_battles_back()
        if self.admin_remains.overdue():
            await asyncio.sleep(DEADLINE_MS[1] / 1000)
        with contextlib.suppress(AssertionError):
            await until(lambda: not self._loose_ends(), "loose ends", PATIENCE)
        for each in self._loose_ends():
            self.fail(each)
        self.tally.stages_awaited = sum(map(self._has_stage, self._staged_panels()))
        members, running = {member.name: member for member in self.crowd.members}, self.remains.running()
        for battle in running:
            names = self.remains.fighters(battle)
            for member in map(members.get, names if self.remains.battles[battle].kind == "raid" else names[:1]):
                seen = [each.message for each in self.witness.frames[battle] if each.viewer == member.name]
                message = seen[-1] if seen else (await self.table.discord.slash(member, "shop")).message
                await self.table.discord.click(member, message, {"custom_id": f"confirm:forfeit:{battle}", "type": 2})

        def ended(battle: int) -> bool:
            return all(each.seconds_left is None for each in self._last_frames(battle))

        await until(lambda: all(map(ended, running)), "last frames", PATIENCE)
        assert await self.table.stop() == 0, "the last bot did not stop cleanly"
        await self._examine(over=True)
        assert not running & self.remains.running(), "a battle that was given up is still running"
        assert not self.admin_remains.overdue(), f"stuck: {self.admin_remains.overdue()}"
