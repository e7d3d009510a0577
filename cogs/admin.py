"""/arena: how the game runs on this server. Admins only."""

import asyncio
import logging
import re

import discord
from discord import app_commands

from cogs import live_board
from cogs.arena_check import ArenaCheck
from cogs.runtime.access import admin_context, manages_server, require_admin
from cogs.runtime.base_bot import BaseBot, Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.format_options import FormatName
from cogs.runtime.options import (
    ChatOrForum,
    Suggestions,
    Typed,
    any_species,
    choices,
    language_choices,
    resolve,
    suggesting,
)
from cogs.runtime.router import on_press
from cogs.ui.markup import plain
from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from cogs.ui.screens.admin import LISTED, audit_screen, overview_screen
from config.catalogue import languages
from engine.combat.stats import MAX_LEVEL
from engine.errors import Unavailable
from engine.game.admin import audit, members, revisions
from engine.game.admin import settings as server_settings
from engine.game.admin.audit import Entry
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.rankings.board_kinds import MEMBER_KINDS
from engine.game.tower.mercy_route import HIGHEST_MURDER_LEVEL

log = logging.getLogger(__name__)

Chat = discord.TextChannel | discord.VoiceChannel | discord.StageChannel
PURCHASE = re.compile(r"#?(\d+)( · .*)?")
"""A purchase's number, alone or as its suggestion is labelled."""


@suggesting
async def purchases(ctx: Context, typed: str) -> Suggestions:
    await require_admin(ctx)
    member, now = ctx.interaction.namespace.member, ctx.game.clock.now()
    found = await members.charges(ctx.game, Who(ctx.who.server_id, member.id)) if member else []
    labels = {each.id: ctx.t("arena.charge", coins=each.coins, hours=(now - each.at) // 3_600_000) for each in found}
    return [(f"#{number} · {label}", str(number)) for number, label in labels.items()]


class Admin(Feature):
    group = app_commands.Group(name="arena", description="Admins: run the game on this server")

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
        await self._check.run(ctx, await self._deletions(ctx))

    @group.command()
    async def season(self, interaction: Interaction) -> None:
        """Admins: end the season and begin the next"""
        ctx = await admin_context(interaction)
        t, season = ctx.t, (await self.game.server(ctx.who.server_id)).season
        confirm = Button(f"confirm:season:{season}", t("arena.begin_season", season=season + 1), style=Style.RED)
        await ctx.show(Screen(body=t("arena.season_warning", season=season), rows=[[confirm]], colour=WARNING))

    @group.command()
    async def ban(self, interaction: Interaction, member: discord.User) -> None:
        """Admins: bar a member from the game; their creatures are kept

        Args:
            member: Whom to bar
        """
        ctx = await admin_context(interaction)
        await members.set_banned(self.game, ctx.who, ctx.member(member), True)
        await _done(ctx, "arena.banned", member)

    @group.command()
    async def unban(self, interaction: Interaction, member: discord.User) -> None:
        """Admins: let a member play again

        Args:
            member: Whom to let back
        """
        ctx = await admin_context(interaction)
        await members.set_banned(self.game, ctx.who, ctx.member(member), False)
        await _done(ctx, "arena.unbanned", member)

    @group.command()
    @app_commands.autocomplete(species=any_species)
    async def grant(
        self,
        interaction: Interaction,
        member: discord.User,
        coins: app_commands.Range[int, 1, members.MAX_GRANT] | None = None,
        species: Typed | None = None,
        level: app_commands.Range[int, 1, MAX_LEVEL] = 5,
    ) -> None:
        """Admins: give a member coins or a creature

        Args:
            member: Who gets it
            coins: How many coins
            species: The creature's species
            level: The creature's level
        """
        ctx = await admin_context(interaction)
        species_id = resolve(self.game.pack.species_by_name, species, ctx.t.species) if species else ""
        await members.grant_gifts(self.game, ctx.who, ctx.member(member), interaction.id, coins or 0, species_id, level)
        t, name = ctx.t, plain(member.display_name)
        told = lines(
            t("arena.granted_coins", name=name, count=coins) if coins else None,
            t("arena.granted_creature", name=name, level=level, species=plain(t.species(species_id)))
            if species
            else None,
        )
        await ctx.show(Screen(body=told))

    @group.command()
    @app_commands.autocomplete(purchase=purchases)
    async def refund(self, interaction: Interaction, member: discord.User, purchase: Typed | None = None) -> None:
        """Admins: give back the coins of a purchase

        Args:
            member: Who bought it
            purchase: Which one; the latest if left out
        """
        ctx = await admin_context(interaction)
        number = PURCHASE.fullmatch((purchase or "").strip())
        if purchase and not number:
            raise Refusal("bad_option", query=purchase)
        coins = await members.refund(self.game, ctx.who, ctx.member(member), int(number[1]) if number else None)
        await _done(ctx, "arena.refunded", member, coins=coins)

    @group.command()
    async def murder(
        self, interaction: Interaction, member: discord.User, level: app_commands.Range[int, 0, HIGHEST_MURDER_LEVEL]
    ) -> None:
        """Admins: override the murder level of a mercy climb, which unranks it

        Args:
            member: Whose climb
            level: 0 goes back to the computed level
        """
        ctx = await admin_context(interaction)
        await members.override_murder_level(self.game, ctx.who, ctx.member(member), level)
        await _done(ctx, "arena.overridden" if level else "arena.not_overridden", member, level=level)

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

    @on_press("confirm:season")
    async def confirm_season(self, ctx: Context, ending: int) -> None:
        await require_admin(ctx)
        await server_settings.new_season(self.game, ctx.who, ending)
        await self._overview(ctx)

    async def _overview(self, ctx: Context) -> None:
        server_id = ctx.who.server_id
        banned = await members.banned_members(self.game, server_id, LISTED)
        await ctx.show(overview_screen(ctx.t, await self.game.server(server_id), banned, await self._deletions(ctx)))

    async def _deletions(self, ctx: Context) -> list[Entry]:
        """Those on the audit log's first page."""
        return [each for each in (await audit.read_log(self.game, ctx.who.server_id)).items if each.is_deletion]

    async def _drop_deleted(self, server_id: int) -> None:
        """A server in an outage shows no channels or roles, though it has them."""
        if (guild := self.bot.get_guild(server_id)) and not guild.unavailable:
            await server_settings.drop_deleted(
                self.game, server_id, lambda each: bool(guild.get_channel(each) or guild.get_role(each))
            )


async def _done(ctx: Context, key: str, member: discord.User, **values: int) -> None:
    await ctx.show(Screen(body=ctx.t(key, name=plain(member.display_name), **values)))
