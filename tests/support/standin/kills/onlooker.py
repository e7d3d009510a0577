"""Checks that battles come back to their messages after a kill, with their clocks and their stages."""

import asyncio
import contextlib
from collections import Counter

from tests.support.standin.kills.governing import Governed
from tests.support.standin.kills.remains import TABLES, Remains
from tests.support.standin.kills.tally import Tally
from tests.support.standin.kills.witness import Frame
from tests.support.standin.table import PATIENCE, Table, until

BUSY_SECONDS = 5
"""If battles take longer to come back, the crowd rests, so that a slow machine is not taken for a stuck bot."""


class Onlooker:
    def __init__(self, table: Table, crowd: Governed) -> None:
        self.table, self.crowd, self.witness, self.tally = table, crowd, table.discord.api, Tally()
        self.remains = Remains(*[()] * len(TABLES))
        self._unsaved: set[tuple[int, str]] = set()
        """The (battle, viewer) of panels that the database never heard of."""
        self._ids_lost: Counter[tuple[int, str]] = Counter()
        """By (battle, viewer), the kills that came before a panel's id was saved. A follow-up has no nonce."""
        self._launched_at = self._connected_at = self._killed_at = self._killed_at_ms = 0.0

    def fail(self, why: str) -> None:
        self.tally.failures.append(f"after kill {self.tally.kills.total()}: {why}")

    def _since_launch(self, battle: int) -> list[Frame]:
        return [frame for frame in self.witness.frames[battle] if frame.at > self._launched_at]

    def _staged_panels(self) -> list[tuple[int, str]]:
        """The (battle, viewer) of each resumed panel that had a stage in an earlier life."""
        frames = ((battle, each) for battle in self.remains.running() for each in self.witness.frames[battle])
        return [*{(battle, e.viewer) for battle, e in frames if e.staged and e.viewer and e.at < self._launched_at}]

    def _has_stage(self, panel: tuple[int, str]) -> bool:
        return any(each.staged and each.viewer == panel[1] for each in self._since_launch(panel[0]))

    def _is_back(self, battle: int) -> bool:
        """For everyone who has seen it. A finished one is owed its last frames, unless they came before the kill."""
        if battle in self.remains.running():
            paused_at = self.witness.paused_at[battle]
            return all(max(frame.at, paused_at) > self._launched_at for frame in self._last_frames(battle))
        return all(frame.seconds_left is None for frame in self._last_frames(battle))

    def _last_frames(self, battle: int) -> list[Frame]:
        return [*{e.viewer: e for e in self.witness.frames[battle] if (battle, e.viewer) not in self._unsaved}.values()]

    async def _expect_battles_back(self) -> None:
        remains = self.remains
        seen = {(battle, each.viewer) for battle in remains.checkpoints for each in self.witness.frames[battle]}
        self._unsaved |= {(battle, name) for battle, name in seen if name and remains.lacks_panel(battle, name)}
        unshown = [each for each in remains.battles.keys() - remains.running() if not self._is_back(each)]
        awaited = [*remains.running(), *unshown]
        for seconds in (BUSY_SECONDS, PATIENCE):
            with contextlib.suppress(AssertionError):
                await until(lambda: all(map(self._is_back, awaited)), "battles to come back", seconds)
                break
            self.crowd.waiting = {member.name for member in self.crowd.members}
        missing = [battle for battle in awaited if not self._is_back(battle)]
        assert not missing, f"battles {missing} did not come back to their messages"
        await asyncio.gather(*(self._wake(*each) for each in self._unsaved if each[0] in remains.running()))
        self.tally.last_frames += len(unshown)
        for battle in remains.running():
            self.tally.resumed[remains.battles[battle].kind, remains.battles[battle].ruleset] += 1
            first = next((each for each in self._since_launch(battle) if each.seconds_left is not None), None)
            if first:
                self._check_clock(battle, first)

    async def _wake(self, battle: int, name: str) -> None:
        """Nothing can reach a private message whose token was lost, so its own next press must bring it back."""

        def is_back() -> bool:
            frames = self._since_launch(battle)
            return any(each.viewer == name or each.seconds_left is None for each in frames)

        with contextlib.suppress(AssertionError):
            await until(is_back, "a panel", 1)
        panel = next(each.message for each in reversed(self.witness.frames[battle]) if each.viewer == name)
        if not is_back() and (moves := panel.controls("move:")):
            self.tally.woken += 1
            await self.table.discord.click(panel.only_for, panel, moves[0])
            await until(is_back, f"{name}'s panel of battle {battle} to come back at a press", PATIENCE / 2)
        if any(each.viewer == name for each in self._since_launch(battle)):
            self._unsaved.remove((battle, name))

    def _check_clock(self, battle: int, first: Frame) -> None:
        saved = (self.remains.seconds_to_start if first.unstarted else self.remains.seconds_left)(battle)
        if saved is None:
            self.fail(f"battle {battle} had begun, and came back waiting for a first tap")
            return
        charged = saved - first.seconds_left  # the frame rounds up
        self.tally.charged.append(max(0, charged))
        if not -1 < charged <= first.at - self._connected_at + 0.1:
            self.fail(f"battle {battle} came back {charged:+.1f} s from its checkpoint")

    def _measure_lag(self, before: Remains) -> None:
        """A new battle's clock runs from its start; a resumed one's from the first frame of any that resumed."""
        woke = min((frame.at for each in before.running() for frame in self._since_launch(each)), default=None)
        for battle in self.remains.running():
            saved = self.remains.time_saved(battle)
            if battle not in before.battles:
                self.tally.behind.append((self._killed_at_ms - self.remains.battles[battle].started_at - saved) / 1000)
            elif woke:
                self.tally.behind.append(self._killed_at - woke - (saved - before.time_saved(battle)) / 1000)

    def _note_lost_ids(self) -> None:
        for battle in self.remains.checkpoints:
            self._ids_lost.update((battle, name) for name in self.remains.without_panel_id(battle))

    def _check_messages(self) -> None:
        for battle, frames in self.witness.frames.items():
            if len({frame.message.data["id"] for frame in frames if not frame.viewer}) > 1:
                self.fail(f"battle {battle} was shown in more than one public message")
            for viewer in {frame.viewer for frame in frames} - {None}:
                self.tally.panels += 1
                shown_in = {frame.message.data["id"] for frame in frames if frame.viewer == viewer}
                self.tally.resent += len(shown_in) > 1
                lost, asked = self._ids_lost[battle, viewer], self.crowd.panels_asked[battle, viewer]
                if len(shown_in) > 1 + lost + asked:
                    why = f"{lost} kills lost its id, and they asked for {asked}"
                    self.fail(f"{viewer} was sent {len(shown_in)} panels of battle {battle}: {why}")
