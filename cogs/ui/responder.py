"""Answers one interaction, in time: one that is still unanswered after a while is deferred."""

import asyncio
import contextlib
import time
from dataclasses import replace
from typing import NamedTuple

import aiohttp
import discord
from discord import InteractionResponseType as Response

from cogs.ui import delivery
from cogs.ui.delivery import Parcel
from cogs.ui.form import Form
from cogs.ui.screen import Screen
from engine.game.core.messages import Refusal

DEFER_AFTER_SECONDS = 1.5
"""Half of Discord's 3 s, leaving the rest for the trips there and back."""


class Sent(NamedTuple):
    message_id: int
    follow_up: bool
    """Whether the token reaches it by its id, and not as the original."""


class Responder:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._client, self._token, self._interaction = interaction.client, interaction.token, interaction
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[None] | None = None
        self._arrived_at = time.monotonic()
        self.answer_seconds: float | None = None
        """From its arrival until Discord took the first answer, which may be a deferral."""
        self._thinking = False
        """A command's private placeholder stands where its reply will."""
        self._last: Sent | None = None

    @staticmethod
    def of(interaction: discord.Interaction) -> "Responder":
        if "responder" not in interaction.extras:
            interaction.extras["responder"] = Responder(interaction)
        responder: Responder = interaction.extras["responder"]
        return responder

    @property
    def _answered(self) -> bool:
        return self.answer_seconds is not None

    @property
    def edited_id(self) -> int | None:
        """The message that `edit` would redraw."""
        pressed = self._interaction.message
        return self._last.message_id if self._last else pressed.id if pressed else None

    def mark_answered(self) -> None:
        if not self._answered:
            self.answer_seconds = time.monotonic() - self._arrived_at

    def defer_if_late(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._begin_deferring)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._interaction.extras.pop("responder", None)  # or the two would wait for the garbage collector

    async def defer(self) -> None:
        """For work that is sure to be slow."""
        self._begin_deferring()
        await self._take_turn()

    async def send(self, parcel: Parcel, *, private: bool) -> Sent:
        """A new message."""
        if not private and (first := delivery.herald(parcel)):
            await self._send(first, private=False)
            with contextlib.suppress(discord.HTTPException, aiohttp.ClientError, OSError):
                return await self.edit(parcel)
            parcel = replace(parcel, screen=replace(parcel.screen, pings=()))  # it follows the call instead
        return await self._send(parcel, private=private)

    async def _send(self, parcel: Parcel, *, private: bool) -> Sent:
        await self._take_turn()
        if not self._answered:
            self._last = Sent(
                await delivery.respond(self._interaction, Response.channel_message, parcel, private=private), False
            )
        elif self._thinking and private:
            self._last = Sent(await delivery.edit_by_token(self._client, self._token, parcel), False)
        else:
            if self._thinking:  # a follow-up would take the placeholder's place, and so be private
                await delivery.edit_by_token(self._client, self._token, Parcel(Screen(body="⬇️")))
            self._last = Sent(await delivery.follow_up(self._client, self._token, parcel, private=private), True)
        self.mark_answered()
        self._thinking = False
        return self._last

    async def edit(self, parcel: Parcel) -> Sent:
        """Redraw the reply already given or, if there is none, the message that was pressed."""
        await self._take_turn()
        pressed, last = self._interaction.message, self._last
        if last and last.follow_up:
            await delivery.edit_by_token(self._client, self._token, parcel, last.message_id)
            return last
        if pressed and not self._answered:
            await delivery.respond(self._interaction, Response.message_update, parcel)
            self.mark_answered()
            return Sent(pressed.id, False)
        self._thinking = False
        return Sent(await delivery.edit_by_token(self._client, self._token, parcel), False)

    async def ask(self, form: Form) -> None:
        """Discord takes a form only as the first answer."""
        await self._take_turn()
        if self._answered:
            raise Refusal("form_late")
        await delivery.open_form(self._interaction, form)
        self.mark_answered()

    async def _take_turn(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._deferring:
            await self._deferring

    def _begin_deferring(self) -> None:
        if not (self._answered or self._deferring):
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with contextlib.suppress(discord.HTTPException, aiohttp.ClientError, OSError):  # the answer will say so
            await self._interaction.response.defer(ephemeral=True)
            self.mark_answered()
            self._thinking = self._interaction.message is None
