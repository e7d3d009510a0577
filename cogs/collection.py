"""/collection: a member's creatures, a page at a time."""

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Typed, any_element, any_species, choices, element_names, resolve
from cogs.runtime.router import on_press
from cogs.ui.markup import plain
from cogs.ui.pager import pager
from cogs.ui.screen import Menu, Screen, lines
from cogs.ui.screens.creature import creature_line, creature_options
from cogs.ui.text import Text
from engine.content.pack.model import RARITIES
from engine.game.core.messages import Refusal
from engine.game.creatures import collection
from engine.game.creatures.collection import SORTS
from engine.game.creatures.filters import Filter
from engine.game.creatures.ownership import Creature


class Collection(Feature):
    @app_commands.command()
    @app_commands.choices(sort=choices("sort", SORTS), rarity=choices("rarity", RARITIES))
    @app_commands.autocomplete(element=any_element, strong_against=any_element, species=any_species)
    async def collection(
        self,
        interaction: Interaction,
        sort: str = "newest",
        element: Typed | None = None,
        strong_against: Typed | None = None,
        species: Typed | None = None,
        rarity: str = "",
        favourites: bool = False,
        page: app_commands.Range[int, 1, 500] = 1,
    ) -> None:
        """Browse your creatures

        Args:
            sort: The order to list them in
            element: Only those of this element
            strong_against: Only those strong against this element
            species: Only those of this species
            rarity: Only those of this rarity
            favourites: Only your favourites
            page: The page to open
        """
        ctx = Context(interaction)
        only = Filter(
            element=resolve(element_names(), element, ctx.t.element) if element else "",
            species=resolve(self.game.pack.species_by_name, species, ctx.t.species) if species else "",
            rarity=rarity,
            strong_against=resolve(element_names(), strong_against, ctx.t.element) if strong_against else "",
            favourites=favourites,
        )
        await self._show(ctx, sort, only, page)

    @on_press("collection")
    async def turn_page(
        self, ctx: Context, sort: str = "newest", only: str = ",,,,", page: int = 1, _: str = ""
    ) -> None:
        element, rarity, species, favourites, strong_against = only.split(",")
        await self._show(ctx, sort, Filter(element, rarity, species, bool(favourites), strong_against), page)

    async def _show(self, ctx: Context, sort: str, only: Filter, number: int) -> None:
        if sort not in SORTS:
            raise Refusal("stale")
        t, page = ctx.t, await collection.browse(self.game, ctx.who, sort, only, number)
        filters = ",".join((only.element, only.rarity, only.species, "1" * only.favourites, only.strong_against))
        route = f"collection:{sort}:{filters}"
        banned = (await self.game.server(ctx.who.server_id)).rules.battle.banned_species
        options = creature_options(page.items)
        await ctx.show(
            Screen(
                title=t("collection.title", count=page.total),
                body=lines(*(_entry(t, each, banned) for each in page.items)) or t("collection.nothing"),
                footer=f"{t('page.of', page=page.number, last=page.last)} · {t(f'sort.{sort}')}",
                rows=[[Menu("inspect", t("collection.pick"), options)] if options else [], pager(route, page)],
            )
        )


def _entry(t: Text, creature: Creature, banned: tuple[str, ...]) -> str:
    rolls = creature.rolls
    facts = [t("collection.ivs", percent=rolls.iv_percent), t(f"tier.{rolls.tier}"), t(f"nature.{rolls.nature}")]
    species = [plain(creature.species.name)] if creature.name != creature.species.name else []
    return f"{creature_line(t, creature, banned)}\n-# {' · '.join(species + facts)}"
