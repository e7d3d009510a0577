"""/arena: how the game runs on this server. Admins only."""

import asyncio
import logging

import discord
from discord import app_commands

from cogs.admin.arena_group import arena
from cogs.admin.check import ArenaCheck
from cogs.admin.members import MemberCommands
from cogs.admin.seasons import SeasonCommands
from cogs.admin.setup import SetupCommands
from cogs.battles.format_options import FormatName
from cogs.boards import live_board
from cogs.runtime.access import admin_context, manages_server, require_admin
from cogs.runtime.base_bot import BaseBot, Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import ChatOrForum, choices, language_choices
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.screen import Screen
from cogs.ui.screens.admin.overview import LISTED, audit_screen, overview_screen
from config.catalogue import languages
from engine.errors import Unavailable
from engine.game.admin import audit, members, revisions
from engine.game.admin import settings as server_settings
from engine.game.admin.audit import Entry
from engine.game.admin.overview import read_overview
from engine.game.core.messages import Refusal
from engine.game.rankings.board_kinds import MEMBER_KINDS
from engine.game.seasons import champion_role

log = logging.getLogger(__name__)

Chat = discord.TextChannel | discord.VoiceChannel | discord.StageChannel


class Admin(SetupCommands, SeasonCommands, MemberCommands):
    reach = Reach.EVEN_BANNED
    admins_only = True
    group = arena

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._looking = asyncio.Lock()
        self._check = ArenaCheck()

    async def cog_load(self) -> None:
        """The languages are those that this bot finds as it starts."""
        app_commands.choices(language=language_choices())(self.language)

    @Feature.listener("on_guild_channel_delete")
    @Feature.listener("on_guild_role_delete")
    async def on_deletion(self, deleted: discord.abc.GuildChannel | discord.Role) -> None:
        await self.on_guild_seen(deleted.guild)

    @Feature.listener()
    async def on_ready(self) -> None:
        """For what was deleted while the bot was away."""
        for guild in self.bot.guilds:
            await self.on_guild_seen(guild)

    @Feature.listener("on_guild_available")
    @Feature.listener("on_guild_join")
    async def on_guild_seen(self, guild: discord.Guild) -> None:
        """After an outage a whole shard's servers arrive at once, so they queue."""
        if not self.bot.is_ready():
            return
        try:
            async with self._looking:
                await self._drop_deleted(guild.id)
        except Unavailable as error:
            log.warning("Server %s keeps any deleted channel or role until /arena check: %s", guild.id, error)

    @on_press("admin")
    async def hub(self, ctx: Context) -> None:
        await self._overview(ctx)

    @group.command()
    async def show(self, interaction: Interaction) -> None:
        """Admins: see this server's set-up"""
        await self._overview(await admin_context(interaction))

    @group.command()
    async def channel(self, interaction: Interaction, channel: ChatOrForum | None = None, allowed: bool = True) -> None:
        """Admins: keep the game to some channels

        Args:
            channel: The one to add or remove; leave it out to allow every channel
            allowed: False takes it off the list
        """
        ctx = await admin_context(interaction)
        await server_settings.allow_channel(self.game, ctx.who, channel.id if channel else None, allowed)
        await self._overview(ctx)

    @group.command()
    async def language(self, interaction: Interaction, language: str) -> None:
        """Admins: choose the game's language

        Args:
            language: One for everybody, or each member's own
        """
        ctx = await admin_context(interaction)
        await server_settings.set_language(self.game, ctx.who, language if language in languages() else "")
        await self._overview(Context(interaction))

    @group.command()
    async def role(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        """Manage Server: let a role run the game too

        Args:
            role: The role; leave it out for none
        """
        ctx = Context(interaction)
        if not manages_server(ctx):
            raise Refusal("managers_only")
        if role and role.is_default():
            raise Refusal("everyone_role")
        await server_settings.set_admin_role(self.game, ctx.who, role.id if role else None)
        await self._overview(ctx)

    @group.command()
    async def spawns(self, interaction: Interaction, channel: Chat | None = None) -> None:
        """Admins: have wild creatures appear in a channel

        Args:
            channel: Where; leave it out to switch spawns off
        """
        ctx = await admin_context(interaction)
        await server_settings.choose_spawn_channel(self.game, ctx.who, channel.id if channel else None)
        await ctx.show(
            Screen(body=ctx.t("arena.spawns_on", channel=channel.id) if channel else ctx.t("arena.spawns_off"))
        )

    @group.command()
    @app_commands.choices(board=choices("board.kind", MEMBER_KINDS))
    async def board(
        self,
        interaction: Interaction,
        channel: Chat | None = None,
        board: str = "duel",
        format: FormatName | None = None,
        remove: bool = False,
    ) -> None:
        """Admins: keep a leaderboard up to date in a channel

        Args:
            channel: Where; here if left out
            board: Which board; duels if left out
            format: Whose board; it follows the server's default if left out
            remove: True takes the live board down
        """
        ctx = await admin_context(interaction)
        if remove:
            await live_board.remove(ctx)
        else:
            await live_board.place(ctx, channel.id if channel else interaction.channel_id or 0, board, format or "")

    @group.command()
    async def check(self, interaction: Interaction) -> None:
        """Admins: check the bot's permissions, and test what Discord accepts"""
        ctx = await admin_context(interaction)
        await self._drop_deleted(ctx.who.server_id)
        await champion_role.try_again(self.game, ctx.who.server_id)
        await self._check.run(ctx, await self._deletions(ctx))

    @group.command()
    async def audit(self, interaction: Interaction) -> None:
        """Admins: see what admins have done"""
        await self.turn_page(Context(interaction))

    @on_press("audit")
    async def turn_page(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await require_admin(ctx)
        entries = await audit.read_log(self.game, ctx.who.server_id, page)
        numbers = [each.note.values["revision"] for each in entries.items if "revision" in each.note.values]
        await ctx.show(audit_screen(ctx.t, entries, await revisions.read(self.game, ctx.who.server_id, numbers)))

    async def _overview(self, ctx: Context) -> None:
        server_id = ctx.who.server_id
        banned = await members.banned_members(self.game, server_id, LISTED)
        await ctx.show(
            overview_screen(ctx.t, await read_overview(self.game, server_id), banned, await self._deletions(ctx))
        )

    async def _deletions(self, ctx: Context) -> list[Entry]:
        """Those on the audit log's first page."""
        return [each for each in (await audit.read_log(self.game, ctx.who.server_id)).items if each.is_deletion]

    async def _drop_deleted(self, server_id: int) -> None:
        """A server in an outage shows no channels or roles, though it has them."""
        if (guild := self.bot.get_guild(server_id)) and not guild.unavailable:
            await server_settings.drop_deleted(
                self.game, server_id, lambda each: bool(guild.get_channel(each) or guild.get_role(each))
            )
