"""/creature: look at, name, teach, compare or release creatures."""

import discord
from discord import app_commands

from cogs.creatures.filter_options import Percent, filter_options, read_filter
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Suggestions, Typed, creature_suggestion, own_creatures, suggesting
from cogs.runtime.router import on_press
from cogs.ui.grown import duel_field
from cogs.ui.markup import plain
from cogs.ui.screen import Button, Menu, Screen, lines
from cogs.ui.screens.creatures.comparison import comparison_screen
from cogs.ui.screens.creatures.creature import browsing_row, creature_screen, rename_form
from cogs.ui.screens.creatures.moves import move_entry, move_name, move_option
from cogs.ui.screens.creatures.tidy import pay_lines, proposal_screen, release_question, tidied_screen
from cogs.ui.screens.economy.market import mine_button
from cogs.ui.text import Text
from engine.combat.moves import MAX_MOVES
from engine.game.core.context import Who
from engine.game.core.duel_formats import format_called
from engine.game.core.messages import Refusal
from engine.game.creatures import collection, comparing, editing
from engine.game.creatures.filters import Filter
from engine.game.creatures.ownership import Creature
from engine.game.economy import releasing
from engine.game.players import hints, tidying, wardrobe


@suggesting
async def members_creatures(ctx: Context, typed: str) -> Suggestions:
    member = ctx.interaction.namespace.member
    owner = Who(ctx.who.server_id, member.id) if member else None
    return [creature_suggestion(ctx, each) for each in await collection.suggest(ctx.game, ctx.who, typed, owner=owner)]


class Creatures(Feature):
    group = app_commands.Group(name="creature", description="Look after one of your creatures")

    @group.command()
    @app_commands.autocomplete(creature=own_creatures)
    async def info(self, interaction: Interaction, creature: Typed) -> None:
        """See a creature's stats, rolls and moves

        Args:
            creature: Its number, nickname or species
        """
        await _look_at(Context(interaction), creature)

    @group.command()
    @app_commands.autocomplete(creature=own_creatures)
    async def rename(self, interaction: Interaction, creature: Typed, name: Typed | None = None) -> None:
        """Give a creature a nickname

        Args:
            creature: Its number, nickname or species
            name: Up to 20 characters; leave it out to remove the nickname
        """
        ctx = Context(interaction)
        await _show_card(ctx, await editing.rename(self.game, ctx.who, creature, name or ""))

    @group.command()
    @app_commands.autocomplete(creature=own_creatures)
    async def moves(self, interaction: Interaction, creature: Typed) -> None:
        """Choose the four moves a creature takes into battle

        Args:
            creature: Its number, nickname or species
        """
        ctx = Context(interaction)
        await _show_moves(ctx, await collection.inspect(self.game, ctx.who, creature))

    @group.command()
    @app_commands.autocomplete(creature=own_creatures)
    async def favourite(self, interaction: Interaction, creature: Typed) -> None:
        """Mark or unmark a favourite, which cannot be released by mistake

        Args:
            creature: Its number, nickname or species
        """
        ctx = Context(interaction)
        await _show_card(ctx, await editing.set_favourite(self.game, ctx.who, creature))

    @group.command()
    @app_commands.autocomplete(creature=own_creatures)
    async def release(self, interaction: Interaction, creature: Typed) -> None:
        """Let a creature go, for good

        Args:
            creature: Its number, nickname or species
        """
        await _ask_to_release(Context(interaction), creature)

    @on_press("release")
    async def release_from_card(self, ctx: Context, number: int) -> None:
        await _ask_to_release(ctx, f"#{number}")

    @on_press("confirm:release")
    async def confirm_release(self, ctx: Context, number: int) -> None:
        gone, pay = await releasing.release(self.game, ctx.who, number)
        onward = [Button("collection", ctx.t("button.collection"), "🗂️")]
        body = lines(ctx.t("release.done", name=plain(gone.name)), *pay_lines(ctx.t, pay, "release.paid"))
        await ctx.show(Screen(body=body, rows=[onward]))

    @group.command()
    @filter_options("species", "element", "rarity", "max_quality", "nature")
    async def tidy(
        self,
        interaction: Interaction,
        species: Typed | None = None,
        element: Typed | None = None,
        rarity: str = "",
        max_ivs: Percent = 100,
        max_quality: str = "",
        nature: str = "",
    ) -> None:
        """Release your duplicates at once, for a few coins; you see the list first

        Args:
            species: Only those of this species
            element: Only those of this element
            rarity: Only those of this rarity
            max_ivs: Only those with IVs of at most this many per cent
            max_quality: Only those of this quality or worse
            nature: Only those of this nature
        """
        ctx = Context(interaction)
        only = read_filter(
            ctx,
            species=species,
            element=element,
            rarity=rarity,
            max_ivs=max_ivs,
            max_quality=max_quality,
            nature=nature,
        )
        await self.propose_tidy(ctx, only.code)

    @on_press("tidy")
    async def propose_tidy(self, ctx: Context, only: str = "") -> None:
        await hints.looked_at(self.game, ctx.who, "tidy")
        await ctx.show(proposal_screen(ctx.t, await tidying.propose(self.game, ctx.who, Filter.from_code(only))))

    @on_press("tidying")
    async def review_tidy(self, ctx: Context, list_id: int, page: int, _: str = "") -> None:
        await ctx.show(proposal_screen(ctx.t, await tidying.review(self.game, ctx.who, list_id, page)))

    @on_press("spare")
    async def spare(self, ctx: Context, list_id: int, page: int) -> None:
        proposal = await tidying.review(self.game, ctx.who, list_id, page, keep=int(ctx.values[0]))
        await ctx.show(proposal_screen(ctx.t, proposal))

    @on_press("confirm:tidy")
    async def confirm_tidy(self, ctx: Context, list_id: int) -> None:
        await ctx.show(tidied_screen(ctx.t, await tidying.confirm(self.game, ctx.who, list_id)))

    @group.command()
    @app_commands.autocomplete(creature=own_creatures, other=members_creatures)
    async def compare(
        self, interaction: Interaction, creature: Typed, member: discord.User | None = None, other: Typed | None = None
    ) -> None:
        """See two creatures side by side

        Args:
            creature: One of yours: its number, nickname or species
            member: Whose the other is; your own if left out
            other: The other one: its number, nickname or species
        """
        ctx = Context(interaction)
        if member and member.bot:
            raise Refusal("bot_collection")
        owner = ctx.member(member) if member else ctx.who
        shown = await comparing.compare(self.game, ctx.who, creature, other, owner)
        await ctx.show(comparison_screen(ctx.t, shown, owner.user_id))

    @on_press("compare")
    async def compare_with(self, ctx: Context, own: int, user_id: int = 0, other: int = 0) -> None:
        """The number that is 0 is picked in the menu or, from a button, left to the game."""
        picked = f"#{ctx.values[0]}" if ctx.values else None
        first, second = (f"#{number}" if number else picked for number in (own, other))
        owner = Who(ctx.who.server_id, user_id) if user_id else None
        shown = await comparing.compare(self.game, ctx.who, first, second, owner)
        await ctx.show(comparison_screen(ctx.t, shown, user_id))

    @on_press("inspect")
    async def inspect(self, ctx: Context, number: str = "") -> None:
        await _look_at(ctx, f"#{number or ctx.values[0]}")

    @on_press("favourite")
    async def mark(self, ctx: Context, number: int, wanted: int) -> None:
        await _show_card(ctx, await editing.set_favourite(self.game, ctx.who, f"#{number}", bool(wanted)))

    @on_press("rename")
    async def rename_from_card(self, ctx: Context, number: int) -> None:
        if ctx.answers:
            return await _show_card(ctx, await editing.rename(self.game, ctx.who, f"#{number}", ctx.answers["name"]))
        return await ctx.responder.ask(rename_form(ctx.t, number))

    @on_press("moves")
    async def open_moves(self, ctx: Context, number: int) -> None:
        await _show_moves(ctx, await collection.inspect(self.game, ctx.who, f"#{number}"))

    @on_press("teach")
    async def teach(self, ctx: Context, number: int, reset: str = "") -> None:
        moves = [] if reset else ctx.values
        await _show_moves(ctx, await editing.set_moves(self.game, ctx.who, f"#{number}", moves))


def _moves_screen(t: Text, creature: Creature) -> Screen:
    number, species = creature.number, creature.species
    known = [move_option(t, move, chosen=move in creature.moves) for move in species.known_at(creature.level)]
    later = [
        f"{t('creature.level', level=level)} {move_name(t, move)}"
        for level, move in species.learnset
        if level > creature.level
    ]
    return Screen(
        title=t("moves.title", name=plain(creature.name)),
        body=lines(*(move_entry(t, move) for move in creature.moves)),
        fields=[(t("moves.later"), lines(*later))] if later else [],
        footer=t("moves.chosen", button=t("button.default")) if creature.moves_chosen else t("moves.automatic"),
        rows=[
            [Menu(f"teach:{number}", t("moves.pick"), known, MAX_MOVES)],
            [Button(f"teach:{number}:reset", t("button.default"), "↩️"), Button(f"inspect:{number}", t("button.back"))],
        ],
    )


async def _ask_to_release(ctx: Context, query: str) -> None:
    parting = await releasing.check_release(ctx.game, ctx.who, query)
    best = await collection.is_their_best(ctx.game, ctx.who, parting.creature)
    await ctx.show(release_question(ctx.t, parting, best=best))


async def _show_moves(ctx: Context, creature: Creature) -> None:
    await _show_with_duels(ctx, _moves_screen(ctx.t, creature), creature)


async def _show_with_duels(ctx: Context, screen: Screen, creature: Creature) -> None:
    """Only its owner is told which moves it takes into a duel."""
    rules = format_called(await ctx.game.server(ctx.who.server_id), ctx.game.pack, None).rules
    screen.fields = [*screen.fields, *duel_field(ctx.t, creature, rules)]
    await ctx.show(screen)


async def _look_at(ctx: Context, query: str) -> None:
    creature, listed = await collection.look_at(ctx.game, ctx.who, query)
    await _show_card(ctx, creature, listed=listed)


async def _show_card(ctx: Context, creature: Creature, *, listed: bool = False) -> None:
    t, frame = ctx.t, (await wardrobe.worn(ctx.game, ctx.who)).frame
    best = await collection.is_their_best(ctx.game, ctx.who, creature)
    rules = (await ctx.game.server(ctx.who.server_id)).rules
    screen = creature_screen(t, creature, rules, t("market.mark") if listed else None, frame=frame, best=best)
    if listed:  # nothing about it can change
        screen.rows = [browsing_row(t, creature.number), [mine_button(t)]]
    await _show_with_duels(ctx, screen, creature)
