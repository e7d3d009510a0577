"""Keeps one battle's message up to date, as fast as Discord allows and never at the battle's expense."""

import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from cogs.ui import wire
from cogs.ui.frames.compose import ending, frame
from cogs.ui.text import Text
from engine.game import arena
from engine.game.clockwork import catch_up
from engine.game.game import Game
from engine.game.live import Live
from engine.game.opening import Unavailable

log = logging.getLogger(__name__)

TOKEN_LIFE_MS = 14 * 60_000
SLOWEST_PACE_MS = 30_000
TRIES_AT_THE_ENDING = 5
DEAD_TOKEN_CODES = (10015, 10062, 50027)


class Broadcast:
    def __init__(self, client: discord.Client, game: Game, t: Text, live: Live, pace_ms: int) -> None:
        self.client, self.game, self.t, self.live = client, game, t, live
        self.dark = False
        """The message cannot be reached. Nothing is tried until a press brings a new way in."""
        self.done = False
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
                if wait > 0 or self._in_flight or self.dark:
                    await clock.sleep(min(wait if wait > 0 else 500, self._best_pace) / 1000)
                else:
                    await self._send_frame()
        except Exception:
            log.exception("Battle %s cannot be shown", self.live.bout.id)
            self.dark = True
            while not self.live.bout.report:
                await clock.sleep(1)
        await arena.retire(self.game, self.live)

    async def answer(self, interaction: discord.Interaction, *, in_place: bool) -> None:
        """Answer an interaction with the present frame, and use its token from now on."""

        async def respond(parcel: wire.Parcel) -> None:
            post, message = self.live.post, interaction.message
            if in_place and message:
                await interaction.response.edit_message(**parcel.for_editing())
                post.message_id = message.id
            else:
                post.message_id = (await interaction.response.send_message(**parcel.for_sending())).message_id
            post.channel_id = interaction.channel_id or post.channel_id
            post.token, post.token_at = interaction.token, self.game.clock.now()
            self.dark = False

        self._may_attach = interaction.app_permissions.attach_files
        if not (in_place and interaction.message and interaction.message.id == self.live.post.message_id):
            self._holding = None
        await self._write(respond)

    def _finished(self) -> bool:
        gave_up = self.dark or self._failed_endings >= TRIES_AT_THE_ENDING
        return self.live.bout.report is not None and (self.done or gave_up)

    async def _write(self, deliver: Callable[[wire.Parcel], Awaitable[None]]) -> None:
        live = self.live
        self._due = self.game.clock.steady() + self._pace
        alone = not self._in_flight
        self._in_flight += 1
        self._writes += 1
        ticket = self._writes
        try:
            catch_up(self.game, live)
            await arena.settle(self.game, live)
            final = live.bout.report is not None
            screen = await ending(self.game, self.t, live.bout) if final else frame(self.t, live)
            parcel = await wire.wrap(screen, may_attach=self._may_attach, holding=self._holding)
            await deliver(parcel)
            self._holding = parcel.picture
        finally:
            self._in_flight -= 1
        # An ending that crossed another write may have landed under it, so it is sent once more.
        self.done |= final and alone and ticket == self._writes

    async def _send_frame(self) -> None:
        began = self.game.clock.steady()
        try:
            await self._write(self._edit)
        except (discord.HTTPException, aiohttp.ClientError, OSError, Unavailable) as error:
            self._failed_endings += self.live.bout.report is not None
            if isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429:
                self.dark = True
                log.warning("Battle %s goes on unseen: %s", self.live.bout.id, _advice(error))
            pace = self._best_pace if self.dark else 2 * self._pace
        else:
            # discord.py waits out rate limits in silence, so a slow edit is the only sign of one.
            pace = max(self._best_pace, (self.game.clock.steady() - began) * 3 // 2, self._pace * 2 // 3)
        self._pace = min(pace, SLOWEST_PACE_MS)
        self._due = max(self._due, began + self._pace) if self._pace > self._best_pace else self._due

    async def _edit(self, parcel: wire.Parcel) -> None:
        post = self.live.post
        if (token := post.token) and self.game.clock.now() - post.token_at < TOKEN_LIFE_MS:
            try:
                return await wire.edit_by_token(self.client, token, parcel)
            except discord.HTTPException as error:
                never_posted = error.status == 404 and post.message_id is None
                if not (error.code in DEAD_TOKEN_CODES or error.status == 401 or never_posted):
                    raise
                if post.token == token:
                    post.token = ""
        if post.message_id:
            return await wire.edit_in_channel(self.client, post.channel_id, post.message_id, parcel)
        post.message_id = await wire.send_to_channel(self.client, post.channel_id, parcel)
        return None


def _advice(error: discord.HTTPException) -> str:
    if error.code in (50001, 50013):
        return "give the bot View Channel, Send Messages and Embed Links in that channel"
    return str(error)
