"""/team: who fights, in what order, and what they do when left alone."""

from discord import app_commands

from cogs.creatures.builder import show_builder
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Suggestions, Typed, own_creatures, suggesting
from cogs.runtime.router import on_press
from cogs.ui.markup import plain
from cogs.ui.screen import Menu, Screen
from cogs.ui.screens.creatures.creature import creature_options
from cogs.ui.screens.team import (
    ANY,
    candidates_screen,
    forget_question,
    lineup_form,
    lineups_screen,
    member_screen,
    orders_screen,
    team_screen,
)
from engine.content.matching import Names
from engine.content.rules.model import MAX_TEAM
from engine.game.building.codes import LONGEST_CODE
from engine.game.core.messages import Refusal
from engine.game.creatures import collection, editing, teams

Place = app_commands.Range[int, 1, MAX_TEAM]
Code = app_commands.Range[str, 1, LONGEST_CODE]


@suggesting
async def saved_lineups(ctx: Context, typed: str) -> Suggestions:
    names = Names((name, name) for name in (await teams.show(ctx.game, ctx.who)).lineups)
    return [(name, name) for name in names.search(typed)]


class Teams(Feature):
    group = app_commands.Group(name="team", description="Build your team")

    @group.command()
    async def show(self, interaction: Interaction) -> None:
        """See your team"""
        await self.open(Context(interaction))

    @group.command()
    @app_commands.autocomplete(creature=own_creatures)
    async def add(self, interaction: Interaction, creature: Typed, place: Place | None = None) -> None:
        """Put a creature in your team

        Args:
            creature: Its number, nickname or species
            place: Where it stands; in a full team it replaces whoever is there
        """
        ctx = Context(interaction)
        await ctx.show(team_screen(ctx.t, await teams.add(self.game, ctx.who, creature, place)))

    @group.command()
    @app_commands.autocomplete(name=saved_lineups)
    async def save(self, interaction: Interaction, name: Typed) -> None:
        """Keep your present team as a named line-up

        Args:
            name: Up to 20 characters
        """
        await self._save(Context(interaction), name)

    @group.command()
    @app_commands.autocomplete(name=saved_lineups)
    async def use(self, interaction: Interaction, name: Typed) -> None:
        """Make a named line-up your team

        Args:
            name: The line-up
        """
        await self.use_lineup(Context(interaction), name)

    @group.command()
    @app_commands.autocomplete(name=saved_lineups)
    async def forget(self, interaction: Interaction, name: Typed) -> None:
        """Delete a named line-up; its creatures stay yours

        Args:
            name: The line-up
        """
        await self.forget_lineup(Context(interaction), name)

    @group.command()
    async def build(self, interaction: Interaction, code: Code | None = None) -> None:
        """Build a team of any six species, for the Open format

        Args:
            code: Saved at once. Species (Nature): Move, Move / Species / Species
        """
        await show_builder(Context(interaction), code)

    @on_press("team")
    async def open(self, ctx: Context) -> None:
        await ctx.show(team_screen(ctx.t, await teams.show(self.game, ctx.who)))

    @on_press("teammate")
    async def open_member(self, ctx: Context) -> None:
        team = await teams.show(self.game, ctx.who)
        picked = next((each for each in team.members if str(each.number) in ctx.values), None)
        await ctx.show(member_screen(ctx.t, team, picked) if picked else team_screen(ctx.t, team))

    @on_press("place")
    async def reorder(self, ctx: Context, number: int, place: int) -> None:
        await ctx.show(team_screen(ctx.t, await teams.reorder(self.game, ctx.who, f"#{number}", place)))

    @on_press("bench")
    async def remove(self, ctx: Context, number: int) -> None:
        await ctx.show(team_screen(ctx.t, await teams.remove(self.game, ctx.who, f"#{number}")))

    @on_press("candidates")
    async def candidates(self, ctx: Context, element: str = "", page: int = 1, _: str = "") -> None:
        element = "".join(ctx.values).replace(ANY, "") or element
        found = await teams.candidates(self.game, ctx.who, element, page)
        banned = (await self.game.server(ctx.who.server_id)).rules.battle.banned_species
        await ctx.show(candidates_screen(ctx.t, element, found, ctx.who.user_id, banned))

    @on_press("lineups")
    async def open_lineups(self, ctx: Context) -> None:
        await ctx.show(lineups_screen(ctx.t, await teams.show(self.game, ctx.who)))

    @on_press("lineup:save")
    async def name_lineup(self, ctx: Context) -> None:
        await (self._save(ctx, ctx.answers["name"]) if ctx.answers else ctx.responder.ask(lineup_form(ctx.t)))

    @on_press("lineup:use")
    async def use_lineup(self, ctx: Context, name: str = "") -> None:
        await ctx.show(team_screen(ctx.t, await teams.use_lineup(self.game, ctx.who, name or ctx.values[0])))

    @on_press("lineup:forget")
    async def ask_to_forget(self, ctx: Context) -> None:
        await ctx.show(forget_question(ctx.t, ctx.values[0]))

    @on_press("confirm:forget")
    async def forget_lineup(self, ctx: Context, name: str) -> None:
        team = await teams.delete_lineup(self.game, ctx.who, name.replace("\t", ":"))
        await ctx.show(lineups_screen(ctx.t, team, ctx.t("team.forgotten")))

    async def _save(self, ctx: Context, name: str) -> None:
        team, replaced = await teams.save_lineup(self.game, ctx.who, name)
        await ctx.show(lineups_screen(ctx.t, team, ctx.t("team.replaced" if replaced else "team.saved")))

    @on_press("enlist")
    async def enlist(self, ctx: Context, owner: int) -> None:
        await self.recruit(ctx, owner, int(ctx.values[0]))

    @on_press("recruit")
    async def recruit(self, ctx: Context, owner: int, number: int) -> None:
        """Add a creature from a result screen, asking whom it replaces if the team is full."""
        if owner != ctx.who.user_id:
            raise Refusal("not_your_creature")
        t, team = ctx.t, await teams.show(self.game, ctx.who)
        creature, numbers = (
            await collection.inspect(self.game, ctx.who, f"#{number}"),
            [each.number for each in team.members],
        )
        if number not in numbers:
            place = next((place for place, each in enumerate(numbers, 1) if str(each) in ctx.values), None)
            if len(numbers) == MAX_TEAM and not place:
                menu = Menu(f"recruit:{owner}:{number}", t("team.pick_replaced"), creature_options(team.members))
                return await ctx.show(Screen(body=t("team.replace_whom", name=plain(creature.name)), rows=[[menu]]))
            team = await teams.add(self.game, ctx.who, f"#{number}", place)
        return await ctx.show(team_screen(t, team, t("team.joined", name=plain(creature.name))))

    @on_press("orders")
    async def open_orders(self, ctx: Context, number: int) -> None:
        creature = await collection.inspect(self.game, ctx.who, f"#{number}")
        await ctx.show(orders_screen(ctx.t, await teams.show(self.game, ctx.who), creature))

    @on_press("order")
    async def change_orders(self, ctx: Context, number: int, how: str) -> None:
        current, picked = (await collection.inspect(self.game, ctx.who, f"#{number}")).orders, ctx.values
        kept = [move for move in current if move in picked]
        orders = {"first": [*picked, *current], "only": [*kept, *picked]}.get(how, [])
        await editing.set_orders(self.game, ctx.who, f"#{number}", orders)
        await self.open_orders(ctx, number)
