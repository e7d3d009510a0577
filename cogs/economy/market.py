"""/market: selling and buying creatures at fixed prices."""

from dataclasses import replace

from discord import app_commands

from cogs.creatures.filter_options import Percent, filter_options, read_filter
from cogs.runtime.base_bot import BaseBot, Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.form_drafts import FormDrafts
from cogs.runtime.options import Suggestions, Typed, choices, creature_suggestion, suggesting
from cogs.runtime.router import on_press
from cogs.ui.markup import plain
from cogs.ui.screens.creatures.verdict import short_verdict
from cogs.ui.screens.economy import market as screens
from engine.content.rules.model import MAX_PRICE
from engine.errors import Unavailable
from engine.game.coaching import newcomers
from engine.game.core.messages import Refusal
from engine.game.market import browsing, buying, sales, selling
from engine.game.market.browsing import SORTS, Search

Price = app_commands.Range[int, 1, MAX_PRICE]
DEAD = ("listing_sold", "listing_expired", "listing_gone", "already_bought")
"""Refusals after which the screen is redrawn, so that the listing's button goes."""


@suggesting
async def sellable(ctx: Context, typed: str) -> Suggestions:
    found = [(each, *creature_suggestion(ctx, each)) for each in await selling.suggest(ctx.game, ctx.who, typed)]
    return [(f"{label} · {short_verdict(ctx.t, each.rolls)}", at) for each, label, at in found]


class Market(Feature):
    group = app_commands.Group(name="market", description="Buy and sell creatures for coins")

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._drafts = FormDrafts()

    @group.command()
    @app_commands.autocomplete(creature=sellable)
    async def sell(self, interaction: Interaction, creature: Typed, price: Price) -> None:
        """Put a creature up for sale

        Args:
            creature: Its number, nickname or species
            price: What the buyer pays, in coins
        """
        ctx = Context(interaction)
        await ctx.show(screens.quote_screen(ctx.t, await selling.quote(self.game, ctx.who, creature, price)))

    @group.command()
    @app_commands.choices(sort=choices("sort", SORTS))
    @filter_options("species", "element", "strong_against", "rarity", "nature", "min_quality")
    async def browse(
        self,
        interaction: Interaction,
        sort: str = "newest",
        species: Typed | None = None,
        max_price: Price | None = None,
        min_price: Price | None = None,
        missing: bool = False,
        element: Typed | None = None,
        strong_against: Typed | None = None,
        rarity: str = "",
        radiants: bool = False,
        min_ivs: Percent = 0,
        min_quality: str = "",
        nature: str = "",
    ) -> None:
        """See the creatures for sale

        Args:
            sort: The order to list them in
            species: Only those of this species
            max_price: Only those that cost at most this
            min_price: Only those that cost at least this
            missing: Only species that your codex lacks
            element: Only those of this element
            strong_against: Only those strong against this element
            rarity: Only those of this rarity
            radiants: Only radiant ones
            min_ivs: Only those with IVs of at least this per cent
            min_quality: Only those of this quality or better
            nature: Only those of this nature
        """
        ctx = Context(interaction)
        only = read_filter(
            ctx,
            species=species,
            element=element,
            strong_against=strong_against,
            rarity=rarity,
            radiants=radiants,
            min_ivs=min_ivs,
            min_quality=min_quality,
            nature=nature,
        )
        await self._show_shelf(ctx, Search(sort, only, min_price or 0, max_price or 0, missing))

    @on_press("market")
    async def turn_page(self, ctx: Context, search: str = "", page: int = 1, _: str = "") -> None:
        await self._show_shelf(ctx, Search.from_code(search), page)

    @on_press("market:sort")
    async def resort(self, ctx: Context, search: str) -> None:
        if (sort := "".join(ctx.values)) not in SORTS:
            raise Refusal("stale")
        await self._show_shelf(ctx, replace(Search.from_code(search), sort=sort))

    @on_press("market:mine")
    async def turn_own_page(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await self._show_stall(ctx, page)

    @on_press("market:prices")
    async def show_prices(self, ctx: Context, species: str = "") -> None:
        prices = await sales.prices(self.game, ctx.who, species or "".join(ctx.values))
        await ctx.show(screens.prices_screen(ctx.t, prices))

    @on_press("market:choose")
    async def choose_creature(self, ctx: Context, page: int = 1, _: str = "") -> None:
        await ctx.show(screens.sellable_screen(ctx.t, await selling.sellable(self.game, ctx.who, page)))

    @on_press("market:chosen")
    async def offer_to_sell(self, ctx: Context, number: str = "") -> None:
        """A screen, not the form at once: a menu whose form was closed would not send the same pick again."""
        creature = (await selling.quote(self.game, ctx.who, f"#{number or ctx.values[0]}")).creature  # refuses early
        prices = await sales.prices(self.game, ctx.who, creature.species.id)
        await ctx.show(screens.pricing_screen(ctx.t, creature, prices))

    @on_press("market:sell")
    async def ask_price(self, ctx: Context, number: int) -> None:
        await self._drafts.open(ctx, screens.sell_form(ctx.t, number))

    @on_press("market:ask")
    async def quote(self, ctx: Context, number: int) -> None:
        with self._drafts.reading(ctx) as answers:
            if not (price := answers.get("price", "").strip()).isdecimal():  # 1.500 is two different prices
                raise Refusal("price_in_digits")
            quote = await selling.quote(self.game, ctx.who, f"#{number}", int(price))
        await ctx.show(screens.quote_screen(ctx.t, quote))

    @on_press("confirm:sell")
    async def confirm_sell(self, ctx: Context, number: int, price: int, fee: int) -> None:
        listing = await selling.sell(self.game, ctx.who, number, price, fee)
        note = ctx.t("market.listed", species=plain(listing.species.name), price=listing.price)
        await self._show_stall(ctx, note=note)

    @on_press("market:back")
    async def take_back(self, ctx: Context, listing_id: int) -> None:
        try:
            creature = await selling.take_back(self.game, ctx.who, listing_id)
            note = ctx.t("market.taken_back", number=creature.number, name=plain(creature.name))
        except Refusal as refusal:
            if refusal.reason not in DEAD:
                raise
            note = ctx.t("market.ended_already")  # the refusal is worded for a buyer
        await self._show_stall(ctx, note=note)

    @on_press("buy:market")
    async def consider(self, ctx: Context, listing_id: int, search: str = "", page: int = 1) -> None:
        try:
            deal = await buying.consider(self.game, ctx.who, listing_id)
        except Refusal as refusal:
            await self._show_shelf(ctx, Search.from_code(search), page, _why_dead(ctx, refusal))
        else:
            await ctx.show(screens.deal_screen(ctx.t, deal, f"{search}:{page}"))

    @on_press("confirm:market")
    async def buy(self, ctx: Context, listing_id: int) -> None:
        try:
            purchase = await buying.buy(self.game, ctx.who, listing_id)
            await newcomers.settle_in(self.game, ctx.who, [purchase.creature.id])
        except Refusal as refusal:
            await self._show_shelf(ctx, Search(), note=_why_dead(ctx, refusal))
        else:
            try:
                standing = await newcomers.standing(self.game, ctx.who, purchase.creature.number)
            except (Refusal, Unavailable):  # the deal stands, so nobody may be told that it failed
                standing = None
            await ctx.show(screens.purchase_screen(ctx.t, purchase, standing, ctx.who.user_id))

    async def _show_shelf(self, ctx: Context, search: Search, page: int = 1, note: str | None = None) -> None:
        shelf = await browsing.browse(self.game, ctx.who, search, page)
        await ctx.show(ctx.with_events(screens.shelf_screen(ctx.t, shelf, note), "market."))

    async def _show_stall(self, ctx: Context, page: int = 1, note: str | None = None) -> None:
        await ctx.show(screens.stall_screen(ctx.t, await selling.stall(self.game, ctx.who, page), note))


def _why_dead(ctx: Context, refusal: Refusal) -> str:
    if refusal.reason not in DEAD:
        raise refusal
    return f"⚠️ {ctx.t.note(refusal.note)}"
