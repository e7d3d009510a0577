"""The stage at the top of one message: when it changes, and what stands in for one that is late or shed."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

import discord

from cogs.live.stage_stock import Drawn, StageStock
from cogs.live.stages import alt_text, stage_of
from cogs.ui.battle.scene import Scene
from cogs.ui.delivery import Parcel, Upload
from cogs.ui.drawing import SHED
from cogs.ui.held_pictures import Held, held_by
from cogs.ui.pictures.stage.model import Stage, empty, without_volley
from cogs.ui.rate_limits import RateLimited
from cogs.ui.screen import Button, Picture, Screen
from engine.combat.interface import View
from engine.game.core.context import Game
from engine.game.core.live_battles import LiveBattle, MessageRef

log = logging.getLogger(__name__)

GAP_MS = 4000
"""Between two changes of a message's picture, and two requests for one that there was no time to draw."""
WAIT_SECONDS, FIRST_WAIT_SECONDS = 0.3, 1.0
"""How long a frame that answers nobody waits for a drawing. The first has no picture to keep."""
SLOW_WRITE_MS, SLOWED_MS = 3000, 10_000
"""After a 429, or a write so slow that it may have waited one out, a message uploads nothing for a while."""
BATTLE_BYTES, SPECTATORS_PART = 840 * 1024, 0.5
"""What a battle's messages may upload between them, and the spectators' part beside a panel's. With the stages that
they then rest on, and the result's card, a duel stays under 1 MiB."""
MOST_REFUSALS = 3
"""In a row. The message then does without until the battle ends."""


class MessageStage:
    def __init__(
        self, client: discord.Client, game: Game, stock: StageStock, live: LiveBattle, ref: MessageRef, seat: int | None
    ) -> None:
        self._client, self._game, self._stock = client, game, stock
        self._live, self._ref, self._seat = live, ref, seat
        self.is_late = False
        """The last write lacked its stage or its volley, so the next must follow at once."""
        self.view: View | None = None
        """That of the last look, if it took one, which the frame need not take again."""
        self._wanted: Stage | None = None
        self._drawing: asyncio.Event | None = None
        self._shown: Drawn | None = None
        self._picture: Picture | None = None
        self._held: tuple[int | None, Held] | None = None
        """With its message's id. None unless it is sure to be there, for Discord refuses an edit that is wrong."""
        self._latest: Stage | None = None
        self._changed_at = self._latest_at = game.clock.steady() - GAP_MS
        self._without_volley = self._shedding = False
        self._resumed = live.origin is None
        self._ask_again_at = self._slowed_until = self._refusals = self._out = self._writes = 0
        parts = len(live.record.steered) + SPECTATORS_PART * (not live.record.is_solo)
        self._bytes_left = round(BATTLE_BYTES * (SPECTATORS_PART if seat is None else 1) / parts)

    def switch(self, scene: Scene) -> Button | None:
        state = "on" if self._seat in self._live.stage_off else "off"
        button = Button(f"stage:{state}:{scene.record.id}", scene.t(f"stage_switch.turn.{state}"))
        return button if self._server_allows() else None

    def look(self, scene: Scene, *, may_attach: bool) -> None:
        """Before each write: finds what it should show, and has that drawn if it is new."""
        self.view = self._wanted = self._drawing = None
        if self._shedding and not self._shown and self._game.clock.steady() < self._ask_again_at:
            return
        try:
            wanted = self._wanted = self._fitting(scene) if may_attach and self._is_on() else None
            if wanted and self._may_change_to(wanted) and not self._is_slowed():
                self._drawing = self._stock.order(wanted)
        except Exception:
            self._give_up(scene)

    async def wait_for_drawing(self) -> bool:
        """False if it did not wait. After a restart the clock runs unseen until the first frame, so that never does."""
        if not self._drawing or (self._resumed and not self._writes):
            return False
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._drawing.wait(), WAIT_SECONDS if self._writes else FIRST_WAIT_SECONDS)
        return True

    async def write(
        self,
        screen: Screen,
        scene: Scene,
        deliver: Callable[[Parcel], Awaitable[bool]],
        message_id: int | None,
        *,
        may_hurry: bool,
    ) -> bool:
        """Delivers the screen under what is drawn by now. With `may_hurry`, another write can follow it at once."""
        self.is_late = False
        try:
            self._choose(scene, may_hurry)
        except Exception:
            self._give_up(scene)
        shown, screen.picture = self._shown, self._picture
        if self._held and self._held[0] != message_id:
            self._held = None
        kept = self._held[1] if self._held else None
        self._bytes_left -= len(shown.content) if shown and not kept else 0
        clock, alone = self._game.clock, not self._out
        began, ticket = clock.steady(), self._writes + 1
        self._out, self._writes = self._out + 1, ticket
        try:
            landed = await deliver(Parcel(screen, kept or (Upload(shown.name, shown.content) if shown else None)))
        except RateLimited as limit:
            self._slowed_until = clock.steady() + round(1000 * limit.seconds) + SLOWED_MS
            raise
        finally:
            self._out -= 1
        if clock.steady() - began > SLOW_WRITE_MS:
            self._slowed_until = clock.steady() + SLOWED_MS
        if shown and landed and alone and ticket == self._writes:  # writes that cross may land in either order
            self._note_reply(kept)
        return landed

    def _note_reply(self, kept: Held | None) -> None:
        held = held_by(self._client, self._ref.message_id)
        self._held = (self._ref.message_id, held) if held else None
        if not held or (kept and kept.attachment_id != held.attachment_id):
            self._refusals += 1
        elif kept:
            self._refusals = 0

    def _give_up(self, scene: Scene) -> None:
        log.exception("Battle %s goes on without its stage", scene.record.id)
        self._wanted, self._refusals = None, MOST_REFUSALS
        self._show(scene, None)

    def _server_allows(self) -> bool:
        server = self._game.servers.get(self._live.record.server_id)
        return server is None or server.stage

    def _is_on(self) -> bool:
        live = self._live
        return (
            not (live.over or self._seat in live.stage_off or self._refusals >= MOST_REFUSALS) and self._server_allows()
        )

    def _is_slowed(self) -> bool:
        return self._game.clock.steady() < self._slowed_until

    def _shows_volley(self) -> bool:
        return bool(self._shown and self._shown.stage.boards)

    def _fitting(self, scene: Scene) -> Stage | None:
        if self._stock.is_strained():
            self._shed("loop_lag")
            return None
        self.view = self._live.battle.view(self._seat)
        stage = stage_of(scene, self._live.battle, self.view)
        if self._bytes_left <= 0:
            return self._resting(stage)
        if stage != self._latest:
            # An exchange can end within a second. After one that outran the picture, the next shows no volley.
            now = self._game.clock.steady()
            self._without_volley = now - max(self._latest_at, self._changed_at) < GAP_MS
            self._latest, self._latest_at = stage, now
        return without_volley(stage) if self._without_volley else stage

    def _resting(self, stage: Stage) -> Stage:
        """Once its uploads are spent: the picture that it has while that is true, and then one that stays true."""
        if self._shown and self._shown.stage == stage:
            return stage
        return without_volley(stage) if stage.boards else empty(stage)

    def _may_change_to(self, wanted: Stage) -> bool:
        """A volley that is over does not wait for its turn to go: it would send a player into the bullets."""
        if self._shown and self._shown.stage == wanted:
            return False
        return self._game.clock.steady() - self._changed_at >= GAP_MS or self._shows_volley()

    def _choose(self, scene: Scene, may_hurry: bool) -> None:
        if not (wanted := self._wanted):
            self._show(scene, None)
        elif not self._may_change_to(wanted):
            pass
        elif self._is_slowed():
            self._shed("rate_limit")
            self._show(scene, None)
        elif (drawn := self._stock.find(wanted)) and not (self._out and self._held):  # or that write loses its file
            self._shedding = False
            self._show(scene, drawn)
            self._stock.order(empty(wanted))
            self._stock.order(without_volley(wanted))
        elif drawn or self._drawing:
            self.is_late = may_hurry and (self._shows_volley() or bool(wanted.boards) or not self._shown)
            if self._shows_volley() and not may_hurry:
                self._stand_in(scene, wanted)
        else:
            self._shed("drawing")
            self._ask_again_at = self._game.clock.steady() + GAP_MS
            if self._shown:
                self._stand_in(scene, wanted)

    def _stand_in(self, scene: Scene, wanted: Stage) -> None:
        """The ring without what is no longer true, so that the message keeps its height."""
        self._without_volley = True
        self._show(scene, self._stock.find(without_volley(wanted)) or self._stock.find(empty(wanted)))

    def _show(self, scene: Scene, drawn: Drawn | None) -> None:
        if drawn == self._shown:
            return
        self._shown, self._held, self._picture = drawn, None, None
        if drawn:
            stage, self._changed_at = drawn.stage, self._game.clock.steady()
            place = scene.t(f"stage.place.{stage.backdrop}")
            alt = alt_text(scene, self._live.battle, self.view, volley=bool(stage.boards)) if stage.figures else place
            self._picture = Picture(drawn.name, alt, lambda: drawn.content, made=True, on_top=True)

    def _shed(self, cause: str) -> None:
        """Counted once, however many frames go without."""
        SHED[cause] += not self._shedding
        self._shedding = True
