"""One database and one stand-in, through many lives of a bot."""

import asyncio
import contextlib
import math
import random
import signal
import time
import traceback
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from cogs.live import edit_budget
from engine.content.pack.files import load_pack
from engine.game.battles import resuming
from engine.game.core.live_battles import VOID
from tests.support import cluster, invariants
from tests.support.standin.kills.competing import Competitors
from tests.support.standin.kills.remains import TABLES, Remains, copy_of
from tests.support.standin.kills.witness import Frame, Witness
from tests.support.standin.server import StandIn
from tests.support.standin.table import PATIENCE, Table, until

MEMBERS = 10
"""Besides those who deal on the market, play cups or raid."""
PLAY_SECONDS = (0.2, 3.5)
"""After the battles are back. Members with none play from the moment the bot connects."""
STARTING, RANDOM, ANSWERING = "during start-up", "at a random moment of play", "just after an interaction was sent"


@dataclass
class Tally:
    kills: Counter = field(default_factory=Counter)
    cut_off: int = 0
    """Interactions that were waiting for an answer at a kill."""
    resumed: Counter = field(default_factory=Counter)
    """By (kind, ruleset)."""
    panels: int = 0
    resent: int = 0
    """Panels that were sent a second time."""
    last_frames: int = 0
    settled: int = 0
    sales: int = 0
    raids_cleared: int = 0
    cups_between_kills: int = 0
    cups_left_alone: int = 0
    """Those that were running at the last kill, and finished in the last life or in a copy of the database."""
    seconds: list[tuple[float, float]] = field(default_factory=list)
    """For each kill: how far through its lane it came, from 0 to 1, and the checker's CPU time for that life."""
    behind: list[float] = field(default_factory=list)
    charged: list[float] = field(default_factory=list)
    told: Counter = field(default_factory=Counter)
    found: Counter = field(default_factory=Counter)
    late: list[str] = field(default_factory=list)
    """Interactions that a living bot did not answer in time."""
    failures: list[str] = field(default_factory=list)
    """Only what no slowness of the machine could explain."""


async def run_lane(folder: Path, moments: list[str], seed: int) -> Tally:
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
                await lane.run(moments)
            except Exception:
                lane.fail(f"gave up: {traceback.format_exc()}")
            finally:
                await lane.table.kill()
    return lane.tally


class Lane:
    def __init__(self, table: Table, dice: random.Random) -> None:
        self.table, self.dice, self.witness = table, dice, table.discord.api
        self.crowd, self.tally, self.model = Competitors(table, dice), Tally(), invariants.Model()
        self.pack = load_pack(None)
        self.remains = Remains(*[()] * len(TABLES))
        self._lost = set()
        self._launched_at = self._connected_at = self._start_up_seconds = 0.0

    def fail(self, why: str) -> None:
        self.tally.failures.append(f"after kill {self.tally.kills.total()}: {why}")

    async def run(self, moments: list[str]) -> None:
        await self._skip_the_probe()
        for number, moment in enumerate(moments):
            began = time.process_time()
            await (self._die_starting() if moment == STARTING else self._die_playing(moment))
            self.tally.kills[moment] += 1
            await self._examine()
            self.tally.seconds.append((number / len(moments), time.process_time() - began))
        # Counted before the last life, so that each has been through a kill.
        self.tally.sales, self.tally.raids_cleared = len(self.remains.buyers), self.remains.cleared_raids()
        self.tally.cups_between_kills = len(self.model.podiums)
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

    async def _launch(self) -> None:
        self._launched_at, self._connected_at = time.monotonic(), math.inf
        await self.table.launch()
        self._connected_at = time.monotonic()

    async def _die_starting(self) -> None:
        assert self.crowd.members, "the first life must be one of play"
        earlier, launch = self.table.process, asyncio.create_task(self._launch())
        await until(lambda: self.table.process is not earlier, "a process", PATIENCE)
        await asyncio.sleep(self.dice.uniform(0, self._start_up_seconds))
        await self._kill([launch])

    async def _die_playing(self, moment: str) -> None:
        await self._launch()
        if not self.crowd.members:
            await self.crowd.gather(MEMBERS)
        self.crowd.waiting = {name for battle in self.remains.checkpoints for name in self.remains.fighters(battle)}
        playing = [asyncio.create_task(self.crowd.play(member)) for member in self.crowd.members]
        try:
            await self._expect_battles_back()
            self._start_up_seconds = time.monotonic() - self._launched_at
            self.crowd.waiting = set()
            await asyncio.sleep(self.dice.uniform(*PLAY_SECONDS) + 2 * (not self.tally.kills))
            if moment == ANSWERING:
                self.crowd.sent.clear()
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self.crowd.sent.wait(), 2)
                await asyncio.sleep(self.dice.uniform(0, 0.015))
        finally:
            await self._kill(playing)

    async def _kill(self, tasks: list[asyncio.Task]) -> None:
        assert self.table.process.returncode is None, f"the bot died by itself: {self.table.log.read_text()[-1000:]}"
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

    def _since_launch(self, battle: int) -> list[Frame]:
        return [frame for frame in self.witness.frames[battle] if frame.at > self._launched_at]

    def _is_back(self, battle: int) -> bool:
        """For everyone who has seen it. A finished one is owed its last frames, unless they came before the kill."""
        last = {frame.viewer: frame for frame in self.witness.frames[battle]}
        if battle in self.remains.running():
            return all(frame.at > self._launched_at for frame in last.values())
        return all(frame.seconds_left is None for frame in last.values())

    async def _expect_battles_back(self) -> None:
        remains = self.remains
        unshown = [each for each in remains.battles.keys() - remains.running() if not self._is_back(each)]
        awaited = [*remains.running(), *unshown]
        with contextlib.suppress(AssertionError):
            await until(lambda: all(map(self._is_back, awaited)), "battles to come back", PATIENCE / 2)
        missing = [battle for battle in awaited if not self._is_back(battle)]
        assert not missing, f"battles {missing} did not come back to their messages"
        self.tally.last_frames += len(unshown)
        for battle in remains.running():
            self.tally.resumed[remains.battles[battle].kind, remains.battles[battle].ruleset] += 1
            first = next((each for each in self._since_launch(battle) if each.seconds_left is not None), None)
            if first:
                self._check_clock(battle, first)

    def _check_clock(self, battle: int, first: Frame) -> None:
        saved = (self.remains.seconds_to_start if first.unstarted else self.remains.seconds_left)(battle)
        if saved is None:
            self.fail(f"battle {battle} had begun, and came back waiting for a first tap")
            return
        charged = saved - first.seconds_left  # the frame rounds up
        self.tally.charged.append(max(0, charged))
        if not -1 < charged <= first.at - self._connected_at + 0.1:
            self.fail(f"battle {battle} came back {charged:+.1f} s from its checkpoint")

    async def _examine(self, *, over: bool = False) -> None:
        async with copy_of(self.table.env["WILDRING_DATABASE_URL"], self.pack) as game:
            before, self.remains = self.remains, await Remains.read(game)
            self.model.releases_asked = {(self.remains.players[name], n) for name, n in self.crowd.releases}
            self._check_told()
            self._check_results(before)
            self._measure_lag(before)
            await resuming.resume(game)
            assert self.remains.running() <= game.live.keys(), "a running battle cannot be resumed"
            await invariants.check_all(game, self.model)
            if over:
                await invariants.everything_finishes(game)
                await invariants.check_all(game, self.model)
                self.tally.cups_left_alone = len(self.model.podiums) - self.tally.cups_between_kills

    def _check_told(self) -> None:
        for told in self.witness.told - self._lost:
            if not self.remains.bears_out(told, self.witness.told, self.model.releases_asked):
                self._lost.add(told)
                self.fail(f"players were shown a {told.what} {told.facts} that the database lacks")

    def _check_results(self, before: Remains) -> None:
        for battle in before.battles.keys() - self.remains.battles.keys():
            self.fail(f"battle {battle} vanished")
        for battle in self.remains.running():
            if any(frame.seconds_left is None for frame in self._since_launch(battle)):
                self.fail(f"an ending was drawn over battle {battle}, which is still running")
        for battle in self.remains.battles.values():
            earlier = before.battles.get(battle.id)
            if earlier and earlier.ended_at:
                if (earlier.ended_at, earlier.report) != (battle.ended_at, battle.report):
                    self.fail(f"battle {battle.id} was settled again")
            elif battle.ended_at:
                self.tally.settled += 1
                if not battle.report or VOID in battle.report["outcome"]:
                    self.fail(f"battle {battle.id} was voided")

    def _measure_lag(self, before: Remains) -> None:
        """A new battle's clock runs from its start; a resumed one's from the first frame of any that resumed."""
        woke = min((frame.at for each in before.running() for frame in self._since_launch(each)), default=None)
        for battle in self.remains.running():
            saved = self.remains.time_saved(battle)
            if battle not in before.battles:
                self.tally.behind.append((self._killed_at_ms - self.remains.battles[battle].started_at - saved) / 1000)
            elif woke:
                self.tally.behind.append(self._killed_at - woke - (saved - before.time_saved(battle)) / 1000)

    def _check_messages(self) -> None:
        for battle, frames in self.witness.frames.items():
            if len({frame.message.data["id"] for frame in frames if not frame.viewer}) > 1:
                self.fail(f"battle {battle} was shown in more than one public message")
            for viewer in {frame.viewer for frame in frames} - {None}:
                self.tally.panels += 1
                shown_in = {frame.message.data["id"] for frame in frames if frame.viewer == viewer}
                self.tally.resent += len(shown_in) > 1
                if len(shown_in) > 2:  # one more may follow a kill that came before the first one's id was saved
                    self.fail(f"{viewer} was sent {len(shown_in)} panels of battle {battle}")

    async def _wind_down(self) -> None:
        await self._launch()
        await self._expect_battles_back()
        members, running = {member.name: member for member in self.crowd.members}, self.remains.running()
        for battle in running:
            names = self.remains.fighters(battle)
            for member in map(members.get, names if self.remains.battles[battle].kind == "raid" else names[:1]):
                seen = [each.message for each in self.witness.frames[battle] if each.viewer == member.name]
                message = seen[-1] if seen else (await self.table.discord.slash(member, "capture")).message
                await self.table.discord.click(member, message, {"custom_id": f"confirm:forfeit:{battle}", "type": 2})

        def ended(battle: int) -> bool:
            return all(
                each is None for each in {f.viewer: f.seconds_left for f in self.witness.frames[battle]}.values()
            )

        await until(lambda: all(map(ended, running)), "last frames", PATIENCE)
        assert await self.table.stop() == 0, "the last bot did not stop cleanly"
        await self._examine(over=True)
        assert not running & self.remains.running(), "a battle that was given up is still running"
