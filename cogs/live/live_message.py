"""Keeps one message of a battle up to date, as fast as Discord allows and never at the battle's expense."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

import aiohttp
import discord

from cogs.live import reaching
from cogs.live.compose import RING, Overlay, frame, last_frame
from cogs.live.edit_budget import EditBudget
from cogs.live.message_stage import MessageStage
from cogs.live.reaching import Unreachable
from cogs.live.stage_stock import StageStock
from cogs.ui import delivery, rate_limits
from cogs.ui.battle.scene import Scene
from cogs.ui.held_pictures import held_by
from cogs.ui.permissions import may_attach_in
from cogs.ui.rate_limits import RateLimited
from cogs.ui.responder import Responder
from cogs.ui.text import Texts
from engine.errors import Unavailable
from engine.game.battles.advance import catch_up, expect_frame, is_paused, wait_for_player
from engine.game.battles.slow_channel import SIGHT_MS, is_waiting
from engine.game.core.context import Game
from engine.game.core.live_battles import LiveBattle, MessageRef

log = logging.getLogger(__name__)

SPECTATOR_SLOWDOWN = 3
STRAINED_SLOWDOWN, PACKED_BATTLES = 1.5, 500
"""With that many battles, or while fewer make the loop late, so that presses are still answered in time."""
SLOWEST_PACE_MS = 30_000
TRIES_AT_THE_ENDING = 12
EDIT_SECONDS = 45
"""Longer than discord.py's own retries take. An edit that is still out by then is given up."""
BEAT_MS = 200
"""Frames fall due together, because several drawn in a row cost less than each on a wake-up of its own."""
RESULT_URGENCY = 1e9
OVERLAY_MS = 30_000
"""How long help may hide a battle that does not wait."""
FRAMES_MISSED = 2
"""After this many, a solo battle waits."""


@dataclass(frozen=True, slots=True)
class Services:
    client: discord.Client
    game: Game
    texts: Texts
    budget: EditBudget
    stages: StageStock
    pace_ms: int
    save_soon: Callable[[int], None]
    """For the id of a battle with a new message, which a crash before the next tick would send again."""
    close: Callable[[MessageRef], None]
    """For a panel that another has replaced."""
    on_result: Callable[[int], None]
    """For the id of a message on which a result has just taken the controls' place."""


class LiveMessage:
    def __init__(
        self,
        services: Services,
        live: LiveBattle,
        ref: MessageRef,
        seat: int | None,
        settle: Callable[[], Awaitable[None]],
    ) -> None:
        """With no seat it is the spectators' message."""
        self.live, self.ref, self.seat = live, ref, seat
        self.dark = False
        """The message cannot be reached. Nothing is tried until a press brings a new way in."""
        self.done = False
        self.overlay = Overlay(*live.covered_by)
        self._services, self._game, self._settle = services, services.game, settle
        self._best_pace = self._pace = services.pace_ms * (SPECTATOR_SLOWDOWN if seat is None else 1)
        self._drawn_at = self._overlay_at = self._game.clock.steady()
        self._due = self._not_before = 0
        self._shows: int | None = None
        """The battle time of the frame that it holds. None while edits fail: no battle waits for those."""
        self._edit_limit: asyncio.Timeout | None = None
        self._awaiting_result = self._worth_a_last_try = False
        self._in_flight = self._writes = self._failed_endings = 0
        self.may_attach: bool | None = None
        """As the last press said. Before one, as after a restart, the channel's permissions decide."""
        self._scene = Scene(services.texts[ref.language], live.record, seat)
        self._stage = MessageStage(services.client, services.game, services.stages, live, ref, seat)
        self._sleeper: asyncio.Task[None] | None = None

    async def run(self) -> None:
        """Until the result has been shown, or never can be."""
        try:
            with rate_limits.impatient():
                while not self._finished():
                    if wait := self._wait():
                        self._services.budget.withdraw(self)
                        if self._pace > SIGHT_MS:
                            self._hold_battle()
                    else:
                        wait = await self._take_turn()
                    if wait:
                        await self._sleep(min(wait, self._services.pace_ms))
        except Exception:
            log.exception("Battle %s cannot be shown", self.live.record.id)
            self.dark = True
        finally:
            self._services.budget.withdraw(self)
            self._release_battle(None)

    def urgency(self, now: int) -> float:
        """Results first. Then whichever has missed the most frames, so that spectators wait longer but not for ever."""
        return RESULT_URGENCY * self.live.over + (now - self._drawn_at) / self._best_pace

    def stop(self) -> None:
        """Draw no more, not even the edit that is out."""
        self.done = True
        self._drop_edit()

    async def answer(
        self, interaction: discord.Interaction, *, in_place: bool, overlay: Overlay = RING, moves: bool = False
    ) -> None:
        """Answer with the present frame, and use that token from now on. If it `moves`, it is to a private message."""
        ref, responder = self.ref, Responder.of(interaction)

        async def respond(parcel: delivery.Parcel) -> bool:
            sent = await (responder.edit(parcel) if in_place else responder.send(parcel, private=moves or ref.private))
            if moves:
                if ref.message_id not in (None, sent.message_id):
                    self._services.close(replace(ref))
                ref.private = True
            ref.message_id, ref.follow_up = sent
            ref.channel_id = interaction.channel_id or ref.channel_id
            ref.token, ref.token_at = interaction.token, self._game.clock.now()
            self.dark, self._not_before = False, 0
            return True

        self.may_attach = interaction.app_permissions.attach_files
        self._cover(overlay)
        wait_for_player(self._game, self.live, overlay.covers)
        try:
            await self._write(respond, responder.edited_id if in_place else None, answering=True)
        finally:
            if self.dark:  # the answer was lost too
                wait_for_player(self._game, self.live, True)
        if self.live.over:
            self._drop_edit()
        elif self._stage.is_late:
            self._due = 0
            if sleeper := self._sleeper:
                self._sleeper = None
                sleeper.cancel()

    async def _sleep(self, ms: int) -> None:
        """An answer that went without its stage ends it early. An `asyncio.timeout` would cost more than the sleep."""
        task = self._sleeper = asyncio.current_task()
        try:
            await self._game.clock.sleep(ms / 1000)
        except asyncio.CancelledError:
            if self._sleeper or not task or task.uncancel():
                raise
        finally:
            self._sleeper = None

    def _hold_battle(self) -> None:
        """Its next frame is wanted, and may be long in coming."""
        if self.seat is not None and self._shows is not None and not self.live.record.is_solo:
            self.live.last_seen[self.seat] = self._shows

    def _release_battle(self, shows: int | None) -> None:
        self._shows = shows
        if self.seat in self.live.last_seen:
            if is_waiting(self.live, self._game.clock.steady()):
                catch_up(self._game, self.live)  # so that the wait so far is counted as one
            del self.live.last_seen[self.seat]

    def _cover(self, overlay: Overlay) -> None:
        self.overlay, self._overlay_at = overlay, self._game.clock.steady()
        if self.live.record.is_solo:
            self.live.covered_by = overlay.help_page, overlay.asking

    def _wait(self) -> int:
        """Milliseconds until it wants a frame."""
        now, ended = self._game.clock.steady(), self.live.record.report is not None
        if self.overlay.covers and now - self._overlay_at > OVERLAY_MS and not is_paused(self.live):
            self._cover(RING)
        if self._in_flight or (not ended and (self.dark or self._awaiting_result)):
            return 500
        due = self._due
        if ended and self._pace == self._best_pace and not self._failed_endings:
            due = min(due, self._drawn_at + self._services.pace_ms // 2)
        return max(0, due - now, self._not_before - now)

    def _is_edit(self, by_token: bool) -> bool:
        return bool(self.ref.message_id) and (by_token or not self.ref.private)

    async def _take_turn(self) -> int:
        """Sends a frame and returns 0, or says in how many milliseconds to ask the channel's budget again."""
        expect_frame(self._game, self.live, FRAMES_MISSED * self._best_pace)
        self._hold_battle()
        budget, by_token = self._services.budget, reaching.has_token(self.ref, self._game.clock.now())
        if not self._is_edit(by_token):
            budget.withdraw(self)
        elif wait := budget.claim(self, self.ref.channel_id, by_token):
            return wait
        await self._send_frame(by_token)
        return 0

    def _drop_edit(self) -> None:
        if self._edit_limit and not self._edit_limit.expired():
            self._edit_limit.reschedule(-1)

    def _finished(self) -> bool:
        if self.live.record.report is None:
            return False
        return self.done or (self.dark and not self._worth_a_last_try) or self._failed_endings >= TRIES_AT_THE_ENDING

    async def _write(
        self, deliver: Callable[[delivery.Parcel], Awaitable[bool]], message_id: int | None, *, answering: bool = False
    ) -> None:
        """`deliver` says whether the message now surely holds the parcel. With no id, it is a new one."""
        live = self.live
        self._drawn_at = self._game.clock.steady()
        self._due = self._next_after(self._drawn_at)
        alone = not self._in_flight
        self._in_flight += 1
        self._writes += 1
        ticket = self._writes
        try:
            catch_up(self._game, live)
            if self._scene.t is not (t := self._services.texts[self.ref.language]):
                self._scene = Scene(t, live.record, self.seat)
            may_attach = self._takes_files()
            self._stage.look(self._scene, may_attach=may_attach)
            if not answering and await self._stage.wait_for_drawing():
                catch_up(self._game, live)
                self._stage.look(self._scene, may_attach=may_attach)
            if live.over:
                await self._settle()
            final, scene = live.record.report is not None, self._scene
            switch = self._stage.switch(scene) if may_attach and self.overlay.help_page else None
            screen = (
                await last_frame(self._game, scene)
                if final
                else frame(scene, live, self.overlay, self._stage.view, switch)
            )
            over, shows = live.over, live.running.now if live.running else None
            if over:
                holding = held_by(self._services.client, message_id)
                parcel = await delivery.wrap(screen, may_attach=may_attach, holding=holding, trust_name=True)
                landed = await deliver(parcel)
            else:
                may_hurry = answering and self._services.budget.has_room(self.ref.channel_id)
                landed = await self._stage.write(screen, scene, deliver, message_id, may_hurry=may_hurry)
            self._awaiting_result = over
            self._release_battle(shows if landed else None)
        finally:
            self._in_flight -= 1
        if final and landed and self.ref.message_id and not self.overlay.expects_result:
            self._services.on_result(self.ref.message_id)
        # An ending that crossed another write may have landed under it, so it is sent once more.
        self.done |= final and landed and alone and ticket == self._writes

    def _next_after(self, moment: int) -> int:
        game = self._game
        is_strained = len(game.live) >= PACKED_BATTLES or (game.is_crowded and self._services.stages.is_strained())
        moment += max(self._pace, round(self._best_pace * STRAINED_SLOWDOWN)) if is_strained else self._pace
        return moment - moment % BEAT_MS

    def _takes_files(self) -> bool:
        if self.may_attach is None:
            return may_attach_in(self._services.client, self.live.record.server_id, self.ref.channel_id)
        return self.may_attach

    async def _send_frame(self, by_token: bool) -> None:
        clock, budget, ref = self._game.clock, self._services.budget, self.ref
        began, ticket, drawn_at = clock.steady(), self._writes + 1, self._drawn_at
        if self.overlay.ignored:
            self.overlay = self.overlay._replace(ignored=False)
        try:
            async with asyncio.timeout(EDIT_SECONDS) as self._edit_limit:
                await self._write(self._edit_by_token if by_token else self._edit_by_channel, ref.message_id)
        except RateLimited as limit:
            self._edit_limit, self._drawn_at, self._due = None, drawn_at, began + self._services.pace_ms
            if not self._is_edit(by_token):  # no budget holds a new message back
                self._due, self._not_before = began, clock.steady() + round(1000 * limit.seconds)
                return None
            return await budget.refused(ref.channel_id, by_token, limit.seconds)
        except (discord.HTTPException, aiohttp.ClientError, OSError, Unavailable, Unreachable) as error:
            if ticket != self._writes and not _is_overload(error):
                return None  # a press came meanwhile, with a way in that this failure says nothing about
            self._note_failure(error)
            pace = self._best_pace if self.dark else 2 * self._pace
            began = clock.steady()  # discord.py's retries may have used up the whole pause
        else:
            if by_token and not ref.token:
                self._due, self._awaiting_result = 0, False
                return None
            self.dark = False
            wait_for_player(self._game, self.live, self.overlay.covers)
            # discord.py waits out short limits in silence, so a slow edit is the only sign of one.
            pace = max(self._best_pace, (clock.steady() - began) * 3 // 2, self._pace // 2)
        finally:
            self._edit_limit = None
        self._pace = min(pace, SLOWEST_PACE_MS)
        self._due = max(self._due if ticket != self._writes else 0, self._next_after(began))
        return None

    def _note_failure(self, error: Exception) -> None:
        ended = self.live.record.report is not None
        self._failed_endings += ended
        wait_for_player(self._game, self.live, True)
        self._release_battle(None)
        if isinstance(error, Unreachable):
            self.dark, self._worth_a_last_try = True, False
        elif isinstance(error, discord.HTTPException) and not _is_overload(error):
            self.dark, self._worth_a_last_try = True, not ended and error.status != 404
            if not self.ref.private:  # a member may dismiss their own
                log.warning("Battle %s goes on unseen: %s", self.live.record.id, _advice(error))

    async def _edit_by_token(self, parcel: delivery.Parcel) -> bool:
        if self.ref.message_id is None:
            return await self._write_first(parcel)
        if landed := await reaching.by_token(self._services.client, self.ref, parcel):
            await self._services.budget.accepted(self.ref.channel_id)
        return landed

    async def _write_first(self, parcel: delivery.Parcel) -> bool:
        """A press may bring the player a panel while this one is on its way."""
        ref, sent = self.ref, replace(self.ref)
        landed = await reaching.by_token(self._services.client, sent, parcel)
        if ref.message_id is None:
            ref.message_id, ref.token = sent.message_id, sent.token
            if landed:
                self._services.save_soon(self.live.record.id)
        elif landed and sent.message_id != ref.message_id and self.seat is not None:
            self._services.close(sent)
        return landed

    async def _edit_by_channel(self, parcel: delivery.Parcel) -> bool:
        return await reaching.by_channel(self._services.client, self.ref, parcel, self.live.record.id)


def _is_overload(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and (error.status >= 500 or error.status == 429)


def _advice(error: discord.HTTPException) -> str:
    if error.code in (50001, 50013):
        return "give the bot View Channel and Send Messages in that channel"
    return str(error)
