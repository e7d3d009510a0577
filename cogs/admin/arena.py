"""/arena, and the hub from which admins who cannot see that command reach all that it does."""

import asyncio
import logging
from functools import partial

import discord

from cogs.admin.activity import ActivityCommands
from cogs.admin.arena_group import arena
from cogs.admin.check import ArenaCheck
from cogs.admin.corrections import CorrectionButtons
from cogs.admin.events import EventCommands
from cogs.admin.record import RecordPages
from cogs.admin.seasons import SeasonCommands
from cogs.admin.setup import SetupCommands
from cogs.runtime.base_bot import BaseBot, Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.screens.admin.overview import LISTED, audit_screen, hub_screen, summary_screen
from cogs.ui.screens.admin.reports import with_waiting_reports
from engine.errors import Unavailable
from engine.game.admin import audit, members, reports, revisions
from engine.game.admin import settings as server_settings
from engine.game.admin.audit import Entry
from engine.game.admin.overview import read_overview
from engine.game.core.context import Who
from engine.game.seasons import champion_role

log = logging.getLogger(__name__)


class Admin(EventCommands, ActivityCommands, SetupCommands, SeasonCommands, RecordPages, CorrectionButtons):
    reach = Reach.EVEN_BANNED
    admins_only = True
    group = arena

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._looking = asyncio.Lock()
        self._check = ArenaCheck()

    @Feature.listener("on_guild_channel_delete")
    @Feature.listener("on_guild_role_delete")
    async def on_deletion(self, deleted: discord.abc.GuildChannel | discord.Role) -> None:
        await self.on_guild_seen(deleted.guild)

    @Feature.listener()
    async def on_ready(self) -> None:
        """For what was deleted while the bot was away."""
        await self._look_for_deleted()

    @Feature.listener("on_guild_available")
    @Feature.listener("on_guild_join")
    async def on_guild_seen(self, guild: discord.Guild) -> None:
        """After an outage a whole shard's servers arrive at once, so they queue."""
        if self.bot.is_ready():
            await self._look_for_deleted(guild.id)

    @on_press("admin")
    async def hub(self, ctx: Context) -> None:
        hub = hub_screen(ctx.t, await read_overview(self.game, ctx.who.server_id), *await self._notes(ctx))
        await ctx.show(with_waiting_reports(ctx.t, hub, await reports.waiting(self.game, ctx.who, owner=ctx.is_owner)))

    @on_press("admin_stage")
    async def switch_stage(self, ctx: Context, state: str) -> None:
        await server_settings.switch_stage(self.game, ctx.who, on=state == "on")
        await self.hub(ctx)

    @on_press("setup:done")
    async def sum_up(self, ctx: Context) -> None:
        now, cup, warnings = await self._read_setup(ctx)
        await ctx.show(summary_screen(ctx.t, now, cup, warnings, *await self._notes(ctx)))

    @group.command()
    async def check(self, interaction: Interaction) -> None:
        """Admins: check the bot's permissions, and test what Discord accepts"""
        await self.run_check(Context(interaction))

    @on_press("admin_check")
    async def run_check(self, ctx: Context) -> None:
        await self._drop_deleted(ctx.who.server_id)
        await champion_role.try_again(self.game, ctx.who.server_id)
        await self._check.run(ctx, await self._deletions(ctx))

    @group.command()
    async def audit(self, interaction: Interaction) -> None:
        """Admins: see what admins have done"""
        await self.turn_page(Context(interaction))

    @on_press("audit")
    async def turn_page(self, ctx: Context, page: int = 1, _: str = "") -> None:
        entries = await audit.read_log(self.game, ctx.who.server_id, page)
        numbers = [each.note.values["revision"] for each in entries.items if "revision" in each.note.values]
        await ctx.show(audit_screen(ctx.t, entries, await revisions.read(self.game, ctx.who.server_id, numbers)))

    async def _notes(self, ctx: Context) -> tuple[list[Who], list[Entry]]:
        return await members.banned_members(self.game, ctx.who.server_id, LISTED), await self._deletions(ctx)

    async def _deletions(self, ctx: Context) -> list[Entry]:
        """Those on the audit log's first page."""
        return [each for each in (await audit.read_log(self.game, ctx.who.server_id)).items if each.is_deletion]

    async def _look_for_deleted(self, server_id: int | None = None) -> None:
        try:
            async with self._looking:
                await self._drop_deleted(server_id)
        except Unavailable as error:
            log.warning("A deleted channel or role may stay in the settings until /arena check: %s", error)

    async def _drop_deleted(self, only: int | None) -> None:
        """In one server, or with None in all. Nearly always nothing is gone, which costs one read and no write."""
        for server_id, named in (await server_settings.channels_and_roles(self.game, only)).items():
            guild = self.bot.get_guild(server_id)
            # A server in an outage shows no channels or roles, though it has them.
            if guild and not guild.unavailable and not all(_has(guild, each) for each in named):
                await server_settings.drop_deleted(self.game, server_id, partial(_has, guild))


def _has(guild: discord.Guild, channel_or_role: int) -> bool:
    return bool(guild.get_channel(channel_or_role) or guild.get_role(channel_or_role))
