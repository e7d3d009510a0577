"""/collection: a member's creatures, a page at a time."""

import discord
from discord import app_commands

from cogs.creatures.filter_options import Percent, filter_options, read_filter
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Typed, choices
from cogs.runtime.router import on_press
from cogs.ui.markup import inert
from cogs.ui.screen import Button
from cogs.ui.screens.creatures.collection import collection_screen, filter_form
from cogs.ui.screens.creatures.creature import public_creature_screen
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.creatures import collection
from engine.game.creatures.collection import SORTS
from engine.game.creatures.filters import Filter
from engine.game.players import wardrobe


class Collection(Feature):
    @app_commands.command()
    @app_commands.choices(sort=choices("sort", SORTS))
    @filter_options("element", "strong_against", "species", "rarity", "min_quality", "nature")
    async def collection(
        self,
        interaction: Interaction,
        sort: str = "newest",
        element: Typed | None = None,
        strong_against: Typed | None = None,
        species: Typed | None = None,
        rarity: str = "",
        favourites: bool = False,
        duplicates: bool = False,
        radiants: bool = False,
        min_ivs: Percent = 0,
        min_quality: str = "",
        nature: str = "",
        member: discord.User | None = None,
        page: app_commands.Range[int, 1, 500] = 1,
    ) -> None:
        """Browse your creatures, or another member's

        Args:
            sort: The order to list them in
            element: Only those of this element
            strong_against: Only those strong against this element
            species: Only those of this species
            rarity: Only those of this rarity
            favourites: Only favourites
            duplicates: All but the best of each species
            radiants: Only radiant ones
            min_ivs: Only those with IVs of at least this many per cent
            min_quality: Only those of this quality or better
            nature: Only those of this nature
            member: Whose collection; your own if left out
            page: The page to open
        """
        ctx = Context(interaction)
        if member and member.bot:
            raise Refusal("bot_collection")
        only = read_filter(
            ctx,
            element=element,
            strong_against=strong_against,
            species=species,
            rarity=rarity,
            favourites=favourites,
            duplicates=duplicates,
            radiants=radiants,
            min_ivs=min_ivs,
            min_quality=min_quality,
            nature=nature,
        )
        await self._show(ctx, ctx.member(member) if member else ctx.who, sort, only, page)

    @on_press("collection")
    async def turn_page(self, ctx: Context, sort: str = "newest", only: str = "", page: int = 1, _: str = "") -> None:
        await self._show(ctx, ctx.who, sort, Filter.from_code(only), page)

    @on_press("visit")
    async def visit(
        self, ctx: Context, user_id: int, sort: str = "newest", only: str = "", page: int = 1, _: str = ""
    ) -> None:
        await self._show(ctx, Who(ctx.who.server_id, user_id), sort, Filter.from_code(only), page)

    @on_press("narrow")
    async def narrow(self, ctx: Context, user_id: int, sort: str) -> None:
        await self.visit(ctx, user_id or ctx.who.user_id, sort, "" if ctx.values[0] == "all" else ctx.values[0])

    @on_press("sift")
    async def ask_filter(self, ctx: Context, user_id: int, sort: str, only: str) -> None:
        await ctx.responder.ask(filter_form(ctx.t, f"sifted:{user_id}:{sort}:{only}", Filter.from_code(only)))

    @on_press("sifted")
    async def apply_filter(self, ctx: Context, user_id: int, sort: str, only: str) -> None:
        await self.visit(ctx, user_id or ctx.who.user_id, sort, Filter.from_code(only).answered(ctx.answers).code)

    @on_press("visit_member")
    async def visit_picked(self, ctx: Context) -> None:
        owner, is_bot = ctx.picked_member
        if is_bot:
            raise Refusal("bot_collection")
        await self._show(ctx, owner, "newest", Filter(), 1)

    @on_press("peek")
    async def peek(self, ctx: Context, user_id: int, number: str = "") -> None:
        t, owner = ctx.t, Who(ctx.who.server_id, user_id)
        name, creature = await collection.inspect_theirs(self.game, ctx.who, owner, f"#{number or ctx.values[0]}")
        frame = (await wardrobe.worn(self.game, owner)).frame
        rules = (await self.game.server(owner.server_id)).rules
        screen = public_creature_screen(t, creature, rules, t("collection.owner", name=inert(name, 32)), frame=frame)
        compare = Button(f"compare:0:{user_id}:{creature.number}", t("compare.button"), "⚖️")
        screen.rows = [[compare, Button(f"visit:{user_id}", t("button.back"))]]
        await ctx.show(screen)

    async def _show(self, ctx: Context, owner: Who, sort: str, only: Filter, number: int) -> None:
        if sort not in SORTS:
            raise Refusal("stale")
        name, page, places = await collection.browse_theirs(self.game, ctx.who, owner, sort, only, number)
        banned = (await self.game.server(ctx.who.server_id)).rules.battle.banned_species
        host = None if owner.user_id == ctx.who.user_id else (owner.user_id, owner.name or name)
        await ctx.show(collection_screen(ctx.t, page, sort, only, banned, places, host))
