"""/arena: how the game runs on this server. Admins only."""

import discord
from discord import app_commands

from cogs.runtime.access import admin_context, manages_server, require_admin
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Suggestions, Typed, any_species, language_choices, resolve, suggesting
from cogs.runtime.router import on_press
from cogs.ui.markup import plain
from cogs.ui.screen import WARNING, Button, Screen, Style
from cogs.ui.screens.admin import audit_screen, check_screen, overview_screen
from config.catalogue import languages
from engine.combat.stats import MAX_LEVEL
from engine.game.admin import audit, members
from engine.game.admin import settings as server_settings
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.tower.mercy_route import HIGHEST_MURDER_LEVEL


@suggesting
async def purchases(ctx: Context, typed: str) -> Suggestions:
    await require_admin(ctx)
    member, now = ctx.interaction.namespace.member, ctx.game.clock.now()
    found = await members.charges(ctx.game, Who(ctx.who.server_id, member.id)) if member else []
    return [
        (ctx.t("arena.charge", coins=each.coins, hours=(now - each.at) // 3_600_000), str(each.id)) for each in found
    ]


class Admin(Feature):
    group = app_commands.Group(name="arena", description="Admins: run the game on this server")

    async def cog_load(self) -> None:
        """The languages are those that this bot finds as it starts."""
        app_commands.choices(language=language_choices())(self.language)

    @group.command()
    async def show(self, interaction: Interaction) -> None:
        """Admins: see this server's set-up"""
        await self._overview(await admin_context(interaction))

    @group.command()
    async def channel(
        self, interaction: Interaction, channel: discord.TextChannel | None = None, allowed: bool = True
    ) -> None:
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
    async def spawns(self, interaction: Interaction, channel: discord.TextChannel | None = None) -> None:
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
    async def check(self, interaction: Interaction) -> None:
        """Admins: find any permission that the bot lacks"""
        ctx = await admin_context(interaction)
        guild, found = interaction.guild, dict[int, discord.Permissions | None]()
        server = await self.game.server(ctx.who.server_id)
        for channel_id in sorted(filter(None, {*server.channels, server.spawn_channel_id})):
            channel = guild.get_channel(channel_id) if guild else None
            found[channel_id] = channel.permissions_for(channel.guild.me) if channel else None
        await ctx.show(check_screen(ctx.t, found | {interaction.channel_id or 0: interaction.app_permissions}))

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
        await _done(ctx, "arena.granted", member)

    @group.command()
    @app_commands.autocomplete(purchase=purchases)
    async def refund(self, interaction: Interaction, member: discord.User, purchase: Typed | None = None) -> None:
        """Admins: give back the coins of a purchase

        Args:
            member: Who bought it
            purchase: Which one; the latest if left out
        """
        ctx = await admin_context(interaction)
        if purchase and not purchase.isdecimal():
            raise Refusal("bad_option", query=purchase)
        coins = await members.refund(self.game, ctx.who, ctx.member(member), int(purchase) if purchase else None)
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
        await ctx.show(audit_screen(ctx.t, await audit.read_log(self.game, ctx.who.server_id, page)))

    @on_press("confirm:season")
    async def confirm_season(self, ctx: Context, ending: int) -> None:
        await require_admin(ctx)
        await server_settings.new_season(self.game, ctx.who, ending)
        await self._overview(ctx)

    async def _overview(self, ctx: Context) -> None:
        await ctx.show(overview_screen(ctx.t, await self.game.server(ctx.who.server_id)))


async def _done(ctx: Context, key: str, member: discord.User, **values: int) -> None:
    await ctx.show(Screen(body=ctx.t(key, name=plain(member.display_name), **values)))
