"""Keeps one battle's message up to date, as fast as Discord allows and never at the battle's expense."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Coroutine

import aiohttp
import discord

from cogs.live.compose import ending, frame
from cogs.ui import delivery
from cogs.ui.responder import Responder
from cogs.ui.screen import Screen
from cogs.ui.text import Text
from engine.errors import Unavailable
from engine.game import battle_loop
from engine.game.battles.advance import catch_up
from engine.game.core.context import Game
from engine.game.core.live_battles import BattleRecord, LiveBattle

log = logging.getLogger(__name__)

StartTask = Callable[[Coroutine[object, object, None]], None]

TOKEN_LIFE_MS = 14 * 60_000
SLOWEST_PACE_MS = 30_000
TRIES_AT_THE_ENDING = 12
EDIT_SECONDS = 45
"""Longer than discord.py's own retries take. An edit that is still out by then is given up."""
SETTLE_SECONDS = 1.2
"""How long an answer waits for the result to be stored. With a picture to draw, it is still in time."""
RETIRE_AGAIN_SECONDS = 10
DEAD_TOKEN_CODES = (10015, 10062, 50027)


class Broadcast:
    def __init__(
        self, client: discord.Client, game: Game, start_task: StartTask, t: Text, live: LiveBattle, pace_ms: int
    ) -> None:
        self.client, self.game, self.t, self.live = client, game, t, live
        self.dark = False
        """The message cannot be reached. Nothing is tried until a press brings a new way in."""
        self.done = False
        self._start_task = start_task
        self._settled: asyncio.Event | None = None
        self._edit_limit: asyncio.Timeout | None = None
        self._awaiting_result = False
        self._worth_a_last_try = False
        self._best_pace = self._pace = pace_ms
        self._due = 0
        self._in_flight = 0
        self._writes = 0
        self._failed_endings = 0
        self._may_attach = False  # only an interaction says, so after a restart there are no pictures until a press
        self._holding: str | None = None

    async def run(self) -> None:
        clock = self.game.clock
        try:
            while not self._finished():
                wait = self._due - clock.steady()
                report = self.live.record.report
                idle = not report and (self.dark or self._awaiting_result)
                if wait > 0 or self._in_flight or idle:
                    await clock.sleep(min(wait if wait > 0 else 500, self._best_pace) / 1000)
                else:
                    await self._send_frame()
        except Exception:
            log.exception("Battle %s cannot be shown", self.live.record.id)
            self.dark = True
            while not self.live.record.report:
                await clock.sleep(1)
        while not await battle_loop.retire(self.game, self.live):
            await clock.sleep(RETIRE_AGAIN_SECONDS)

    def stop(self) -> None:
        """Draw no more, not even the edit that is waiting out a rate limit."""
        self.done = True
        self._drop_edit()

    async def settle(self) -> None:
        """Try once to store a finished battle's result, without waiting long. After that the tick keeps trying."""
        if self.live.record.report or not self.live.over:
            return
        if not self._settled:
            self._settled = asyncio.Event()
            self._start_task(self._settle(self._settled))
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(SETTLE_SECONDS):
                await self._settled.wait()

    async def answer(self, interaction: discord.Interaction, *, in_place: bool) -> None:
        """Answer an interaction with the present frame, and use its token from now on."""

        async def respond(parcel: delivery.Parcel) -> None:
            message_ref, message = self.live.message_ref, interaction.message
            responder = Responder.of(interaction)
            sent = await (responder.edit(parcel) if in_place and message else responder.send(parcel, private=False))
            message_ref.message_id = sent.message_id
            message_ref.channel_id = interaction.channel_id or message_ref.channel_id
            message_ref.token = "" if sent.follow_up else interaction.token
            message_ref.token_at = self.game.clock.now()
            self.dark = False

        self._may_attach = interaction.app_permissions.attach_files
        if not (in_place and interaction.message and interaction.message.id == self.live.message_ref.message_id):
            self._holding = None
        await self._write(respond)
        if self.live.over:
            self._drop_edit()

    async def _settle(self, settled: asyncio.Event) -> None:
        try:
            await battle_loop.settle(self.game, self.live)
        finally:
            settled.set()

    def _drop_edit(self) -> None:
        if self._edit_limit and not self._edit_limit.expired():
            self._edit_limit.reschedule(-1)

    def _finished(self) -> bool:
        gave_up = (self.dark and not self._worth_a_last_try) or self._failed_endings >= TRIES_AT_THE_ENDING
        return self.live.record.report is not None and (self.done or gave_up)

    async def _write(self, deliver: Callable[[delivery.Parcel], Awaitable[None]]) -> None:
        live = self.live
        self._due = self.game.clock.steady() + self._pace
        alone = not self._in_flight
        self._in_flight += 1
        self._writes += 1
        ticket = self._writes
        try:
            catch_up(self.game, live)
            await self.settle()
            final = live.record.report is not None
            screen = await last_frame(self.game, self.t, live.record) if final else frame(self.t, live)
            over = live.over
            parcel = await delivery.wrap(screen, may_attach=self._may_attach, holding=self._holding)
            await deliver(parcel)
            self._holding, self._awaiting_result = parcel.picture, over
        finally:
            self._in_flight -= 1
        # An ending that crossed another write may have landed under it, so it is sent once more.
        self.done |= final and alone and ticket == self._writes

    async def _send_frame(self) -> None:
        began, ticket = self.game.clock.steady(), self._writes + 1
        try:
            async with asyncio.timeout(EDIT_SECONDS) as self._edit_limit:
                await self._write(self._edit)
        except (discord.HTTPException, aiohttp.ClientError, OSError, Unavailable) as error:
            if ticket != self._writes and not _is_overload(error):
                return  # a press came meanwhile, with a way in that this failure says nothing about
            ended = self.live.record.report is not None
            self._failed_endings += ended
            if isinstance(error, discord.HTTPException) and not _is_overload(error):
                self.dark, self._worth_a_last_try = True, not ended and error.status != 404
                log.warning("Battle %s goes on unseen: %s", self.live.record.id, _advice(error))
            pace = self._best_pace if self.dark else 2 * self._pace
            began = self.game.clock.steady()  # discord.py's retries may have used up the whole pause
        else:
            self.dark = False
            # discord.py waits out rate limits in silence, so a slow edit is the only sign of one.
            pace = max(self._best_pace, (self.game.clock.steady() - began) * 3 // 2, self._pace // 2)
        finally:
            self._edit_limit = None
        self._pace = min(pace, SLOWEST_PACE_MS)
        pressed_meanwhile = ticket != self._writes
        self._due = max(self._due if pressed_meanwhile else 0, began + self._pace)

    async def _edit(self, parcel: delivery.Parcel) -> None:
        message_ref = self.live.message_ref
        if (token := message_ref.token) and self.game.clock.now() - message_ref.token_at < TOKEN_LIFE_MS:
            try:
                edited = await delivery.edit_by_token(self.client, token, parcel)
            except discord.HTTPException as error:
                never_posted = error.status == 404 and message_ref.message_id is None
                if not (error.code in DEAD_TOKEN_CODES or error.status == 401 or never_posted):
                    raise
                if message_ref.token == token:
                    message_ref.token = ""
            else:
                message_ref.message_id = (
                    message_ref.message_id or edited
                )  # a crash may have come before the id was saved
                return None
        if message_ref.message_id:
            return await delivery.edit_in_channel(self.client, message_ref.channel_id, message_ref.message_id, parcel)
        # An earlier process may have posted it and died. That message is then reused, with its old frame.
        nonce = f"{message_ref.token_at:x}-{self.live.record.id:x}"
        message_ref.message_id = await delivery.send_to_channel(self.client, message_ref.channel_id, parcel, nonce)
        self._writes += 1  # counts as a crossed write, so an ending is sent once more
        return None


async def last_frame(game: Game, t: Text, record: BattleRecord) -> Screen:
    """The result is stored by now, so a bug in its screen costs only the screen."""
    try:
        return await ending(game, t, record)
    except Unavailable:
        raise
    except Exception:
        log.exception("The result of battle %s cannot be drawn", record.id)
        return Screen(body=t("result.unshown"))


def _is_overload(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and (error.status >= 500 or error.status == 429)


def _advice(error: discord.HTTPException) -> str:
    if error.code in (50001, 50013):
        return "give the bot View Channel, Send Messages and Embed Links in that channel"
    return str(error)
