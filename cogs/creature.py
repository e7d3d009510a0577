"""/creature: look at, name, teach, keep or release one creature."""

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Typed, own_creatures
from cogs.runtime.router import on_press
from cogs.ui.markup import plain
from cogs.ui.screen import WARNING, Button, Menu, Screen, Style, lines
from cogs.ui.screens.creature import creature_line, creature_screen, rolls_lines
from cogs.ui.screens.moves import move_entry, move_name, move_option
from cogs.ui.text import Text
from engine.combat.moves import MAX_MOVES
from engine.game.creatures import collection, editing
from engine.game.creatures.ownership import Creature


class Creatures(Feature):
    group = app_commands.Group(name="creature", description="Look after one of your creatures")

    @group.command()
    @app_commands.autocomplete(creature=own_creatures)
    async def info(self, interaction: Interaction, creature: Typed) -> None:
        """See a creature's stats, rolls and moves

        Args:
            creature: Its number, nickname or species
        """
        ctx = Context(interaction)
        await ctx.show(creature_screen(ctx.t, await collection.inspect(self.game, ctx.who, creature)))

    @group.command()
    @app_commands.autocomplete(creature=own_creatures)
    async def rename(self, interaction: Interaction, creature: Typed, name: Typed | None = None) -> None:
        """Give a creature a nickname

        Args:
            creature: Its number, nickname or species
            name: Up to 20 characters; leave it out to remove the nickname
        """
        ctx = Context(interaction)
        await ctx.show(creature_screen(ctx.t, await editing.rename(self.game, ctx.who, creature, name or "")))

    @group.command()
    @app_commands.autocomplete(creature=own_creatures)
    async def moves(self, interaction: Interaction, creature: Typed) -> None:
        """Choose the four moves a creature takes into battle

        Args:
            creature: Its number, nickname or species
        """
        ctx = Context(interaction)
        await ctx.show(_moves_screen(ctx.t, await collection.inspect(self.game, ctx.who, creature)))

    @group.command()
    @app_commands.autocomplete(creature=own_creatures)
    async def favourite(self, interaction: Interaction, creature: Typed) -> None:
        """Mark or unmark a favourite, which cannot be released by mistake

        Args:
            creature: Its number, nickname or species
        """
        ctx = Context(interaction)
        await ctx.show(creature_screen(ctx.t, await editing.set_favourite(self.game, ctx.who, creature)))

    @group.command()
    @app_commands.autocomplete(creature=own_creatures)
    async def release(self, interaction: Interaction, creature: Typed) -> None:
        """Let a creature go, for good

        Args:
            creature: Its number, nickname or species
        """
        ctx = Context(interaction)
        t, found = ctx.t, await editing.check_release(self.game, ctx.who, creature)
        buttons = [
            Button(f"confirm:release:{found.number}", t("button.release"), "👋", Style.RED),
            Button(f"inspect:{found.number}", t("button.keep")),
        ]
        body = lines(creature_line(t, found), *rolls_lines(t, found.rolls), "", t("release.warning"))
        await ctx.show(Screen(t("release.title"), body, [buttons], colour=WARNING))

    @on_press("confirm:release")
    async def confirm_release(self, ctx: Context, number: int) -> None:
        gone = await editing.release(self.game, ctx.who, number)
        onward = [Button("collection", ctx.t("button.collection"), "🗂️")]
        await ctx.show(Screen(body=ctx.t("release.done", name=plain(gone.name)), rows=[onward]))

    @on_press("inspect")
    async def inspect(self, ctx: Context, number: str = "") -> None:
        creature = await collection.inspect(self.game, ctx.who, f"#{number or ctx.values[0]}")
        await ctx.show(creature_screen(ctx.t, creature))

    @on_press("favourite")
    async def mark(self, ctx: Context, number: int, wanted: int) -> None:
        await ctx.show(
            creature_screen(ctx.t, await editing.set_favourite(self.game, ctx.who, f"#{number}", bool(wanted)))
        )

    @on_press("moves")
    async def open_moves(self, ctx: Context, number: int) -> None:
        await ctx.show(_moves_screen(ctx.t, await collection.inspect(self.game, ctx.who, f"#{number}")))

    @on_press("teach")
    async def teach(self, ctx: Context, number: int, reset: str = "") -> None:
        moves = [] if reset else ctx.values
        await ctx.show(_moves_screen(ctx.t, await editing.set_moves(self.game, ctx.who, f"#{number}", moves)))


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
