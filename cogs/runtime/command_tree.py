"""The one door that every command, autocomplete and press comes through."""

import contextlib
import functools
from collections import OrderedDict
from typing import Any

import discord
from discord import app_commands

from cogs.runtime.access import require_welcome
from cogs.runtime.base_bot import BaseBot, Interaction
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS, report
from cogs.runtime.router import Router
from cogs.runtime.throttle import ACTIONS, Throttle
from engine.game.core.messages import Refusal

REMEMBERED_INTERACTIONS = 4096


class CommandTree(app_commands.CommandTree[BaseBot]):
    def __init__(self, client: BaseBot, **options: Any) -> None:
        super().__init__(client, **options)
        self.router = Router()
        self.limits_rates = True
        self._seen: OrderedDict[int, None] = OrderedDict()

    @functools.cached_property
    def throttle(self) -> Throttle:
        return Throttle(self.client.game.clock)

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if self._is_repeat(interaction.id):
            return False
        try:
            if self.limits_rates and not await self._keep_pace(interaction):
                return False
            await self._admit(interaction)
        except Exception as error:
            if interaction.type is discord.InteractionType.autocomplete:
                with contextlib.suppress(*DELIVERY_ERRORS):
                    await interaction.response.autocomplete([])
            else:
                await report(Context(interaction), error)
            return False
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await report(Context(interaction), error)

    async def on_press(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component and await self.interaction_check(interaction):
            ctx = Context(interaction)
            try:
                await self.router.dispatch(ctx, interaction.custom_id or "")
            except Exception as error:
                await report(ctx, error)

    async def _keep_pace(self, interaction: Interaction) -> bool:
        """Refuses a member who is too fast. False for a flood that is no longer worth an answer."""
        throttle, member = self.throttle, (interaction.guild_id, interaction.user.id)
        typing = interaction.type is discord.InteractionType.autocomplete
        if not (throttle.suggestions if typing else throttle.actions).take(member):
            if throttle.refusals.take(member):
                raise Refusal("too_fast", burst=ACTIONS.burst, rate=ACTIONS.per_second)
            return False
        if not typing and (wait := throttle.spacing.reserve(member)):
            await self.client.game.clock.sleep(wait)
        return True

    async def _admit(self, interaction: Interaction) -> None:
        if interaction.guild_id is None:
            raise Refusal("servers_only")
        require_welcome(interaction, await self.client.game.server(interaction.guild_id))

    def _is_repeat(self, interaction_id: int) -> bool:
        """A gateway that resumes may deliver an interaction again."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > REMEMBERED_INTERACTIONS:
            self._seen.popitem(last=False)
        return False
