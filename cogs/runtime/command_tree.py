"""The one door that every command, autocomplete and press comes through."""

import asyncio
import contextlib
import functools
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from cogs.runtime.access import require_admin, require_welcome
from cogs.runtime.base_bot import BaseBot, Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS, report
from cogs.runtime.membership import NotInstalled
from cogs.runtime.reach import Reach
from cogs.runtime.router import Router
from cogs.runtime.throttle import ACTIONS, Throttle
from cogs.ui.held_pictures import note_pressed
from cogs.ui.responder import Responder
from cogs.ui.stamps import pressed_id
from engine.game.admin import retention
from engine.game.core.messages import Refusal

REMEMBERED_INTERACTIONS = 4096
FINISH_SECONDS = 8
"""Docker allows 10 s between its SIGTERM and its SIGKILL."""
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class CommandTree(app_commands.CommandTree[BaseBot]):
    def __init__(self, client: BaseBot, **options: Any) -> None:
        super().__init__(client, **options)
        self.router = Router()
        self.limits_rates = True
        self.closing = False
        self.on_answer: list[Callable[[float], object]] = []
        """Told how many seconds each interaction's first answer took."""
        self._at_work: set[asyncio.Task[object]] = set()
        self._seen: OrderedDict[int, None] = OrderedDict()

    @functools.cached_property
    def throttle(self) -> Throttle:
        return Throttle(self.client.game.clock)

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if self._is_repeat(interaction.id):
            return False
        self._attend(interaction)
        try:
            if self.closing:
                raise Refusal("restarting")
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
        if interaction.message:
            note_pressed(self.client, interaction.message)
        if interaction.type in _PRESSES and await self.interaction_check(interaction):
            ctx = Context(interaction)
            pressed = interaction.message.id if interaction.message else 0
            route, parts = interaction.extras.pop("route")
            taps, spends = self.client.double_taps, route.spends_on(parts) and self.limits_rates
            try:
                if taps.is_stray(ctx.who.user_id, pressed, spends=spends, steers=route.steers):
                    await ctx.responder.defer()
                else:
                    await route.follow(ctx, parts)
            except Exception as error:
                await report(ctx, error)

    async def finish(self) -> None:
        """Refuse whatever comes next, and let all that was let in be answered."""
        self.closing = True
        if self._at_work:
            await asyncio.wait(self._at_work, timeout=FINISH_SECONDS)

    def _attend(self, interaction: Interaction) -> None:
        """Each interaction is handled in a task of its own."""
        task, responder = asyncio.current_task(), Responder.of(interaction)
        assert task
        self._at_work.add(task)
        task.add_done_callback(self._at_work.discard)
        task.add_done_callback(lambda _: self._dismiss(interaction, responder))
        if interaction.type is not discord.InteractionType.autocomplete:
            responder.defer_if_late()

    def _dismiss(self, interaction: Interaction, responder: Responder) -> None:
        responder.close()
        # discord.py sends suggestions itself. Asking for a press's `response` would leave a cycle to be collected.
        if interaction.type is discord.InteractionType.autocomplete and interaction.response.is_done():
            responder.mark_answered()
        if responder.answer_seconds is not None:
            for listener in self.on_answer:
                listener(responder.answer_seconds)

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
        reach, admins_only = self._declared(interaction)
        if not self.client.membership.holds(interaction.guild_id):
            await retention.still_wanted(self.client.game, interaction.guild_id)
            if reach < Reach.EVEN_UNINSTALLED:
                raise NotInstalled
        require_welcome(interaction, await self.client.game.server(interaction.guild_id), reach)
        if admins_only:
            await require_admin(Context(interaction))

    def _declared(self, interaction: Interaction) -> tuple[Reach, bool]:
        """Its reach, and whether it is for admins only. A press keeps the route that was found."""
        if interaction.type in _PRESSES:
            route, _ = interaction.extras["route"] = self.router.find(pressed_id(interaction))
            return route.reach, route.admins_only
        cog = getattr(interaction.command, "binding", None)
        return (cog.reach, cog.admins_only) if isinstance(cog, Feature) else (Feature.reach, Feature.admins_only)

    def _is_repeat(self, interaction_id: int) -> bool:
        """A gateway that resumes may deliver an interaction again."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > REMEMBERED_INTERACTIONS:
            self._seen.popitem(last=False)
        return False
