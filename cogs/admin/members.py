"""The /arena commands that act on one member."""

import re

import discord
from discord import app_commands

from cogs.admin.arena_group import arena
from cogs.runtime.access import admin_context, require_admin
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Suggestions, Typed, any_species, resolve, suggesting
from cogs.ui.markup import plain
from cogs.ui.screen import Screen, lines
from engine.combat.stats import MAX_LEVEL
from engine.game.admin import members
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.tower.mercy_route import HIGHEST_MURDER_LEVEL

PURCHASE = re.compile(r"#?(\d+)( · .*)?")
"""A purchase's number, alone or as its suggestion is labelled."""


@suggesting
async def purchases(ctx: Context, typed: str) -> Suggestions:
    await require_admin(ctx)
    member, now = ctx.interaction.namespace.member, ctx.game.clock.now()
    found = await members.charges(ctx.game, Who(ctx.who.server_id, member.id)) if member else []
    labels = {each.id: ctx.t("arena.charge", coins=each.coins, hours=(now - each.at) // 3_600_000) for each in found}
    return [(f"#{number} · {label}", str(number)) for number, label in labels.items()]


class MemberCommands(Feature):
    @arena.command()
    async def ban(self, interaction: Interaction, member: discord.User) -> None:
        """Admins: bar a member from the game; their creatures are kept

        Args:
            member: Whom to bar
        """
        ctx = await admin_context(interaction)
        await members.set_banned(self.game, ctx.who, ctx.member(member), True)
        await _done(ctx, "arena.banned", member)

    @arena.command()
    async def unban(self, interaction: Interaction, member: discord.User) -> None:
        """Admins: let a member play again

        Args:
            member: Whom to let back
        """
        ctx = await admin_context(interaction)
        await members.set_banned(self.game, ctx.who, ctx.member(member), False)
        await _done(ctx, "arena.unbanned", member)

    @arena.command()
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

    @arena.command()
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

    @arena.command()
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


async def _done(ctx: Context, key: str, member: discord.User, **values: int) -> None:
    await ctx.show(Screen(body=ctx.t(key, name=plain(member.display_name), **values)))
