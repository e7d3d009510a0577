"""/start: a member's first creature, and from then on their home screen."""

from discord import app_commands

from cogs.runtime.access import is_admin
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.ui.markup import ELEMENT_COLOURS, ELEMENT_ICONS, plain
from cogs.ui.navigation import home_button
from cogs.ui.pictures.cards import lineup_picture
from cogs.ui.screen import Button, Row, Screen, Style, lines
from cogs.ui.screens.admin.reports import with_waiting_reports
from cogs.ui.screens.creatures.verdict import verdict_lines
from cogs.ui.screens.player.home import admin_row, home_screen, places_screen
from cogs.ui.text import Text
from engine.game.admin import reports
from engine.game.players import overview, signup


class Start(Feature):
    @app_commands.command()
    async def start(self, interaction: Interaction) -> None:
        """Pick your first creature, or open your home screen"""
        await self.offer(Context(interaction))

    @on_press("home", spends=bool)
    async def home(self, ctx: Context, _guarded: str = "") -> None:
        """`home:guarded` ignores a stray tap, for a screen that one should not leave by accident."""
        await self.offer(ctx)

    @on_press("places")
    async def places(self, ctx: Context) -> None:
        await ctx.show(places_screen(ctx.t, await overview.read(self.game, ctx.who), admin=await is_admin(ctx)))

    @on_press("start")
    async def offer(self, ctx: Context) -> None:
        admin = await is_admin(ctx)
        if await signup.has_started(self.game, ctx.who):
            home = home_screen(ctx.t, await overview.read(self.game, ctx.who), admin=admin)
            waiting = await reports.waiting(self.game, ctx.who, owner=ctx.is_owner) if admin else 0
            return await ctx.show(with_waiting_reports(ctx.t, home, waiting))
        t, starters = ctx.t, await signup.starters(self.game, ctx.who)
        named = [f"**{plain(each.name)}** · {' '.join(map(t.element, each.elements))}" for each in starters]
        buttons = [
            Button(f"starter:{each.id}", each.name, ELEMENT_ICONS[each.elements[0]], Style.BLUE) for each in starters
        ]
        return await ctx.show(
            Screen(
                t("start.title"),
                lines(t("start.body"), *named),
                [buttons, admin_row(t, admin)],
                picture=lineup_picture(t, [each.id for each in starters]),
                way_home=False,
            )
        )

    @on_press("starter")
    async def choose(self, ctx: Context, species: str) -> None:
        t, creature = ctx.t, await signup.choose_starter(self.game, ctx.who, species)
        await ctx.show(
            Screen(
                t("start.chosen", name=plain(creature.name)),
                lines(
                    *verdict_lines(t, creature.species.id, creature.rolls),
                    f"*{t('capture.rolls_explained')}*",
                    "",
                    t("start.next"),
                ),
                _first_steps(t),
                colour=ELEMENT_COLOURS[creature.species.elements[0]],
                picture=lineup_picture(t, [creature.species.id]),
            )
        )


def _first_steps(t: Text) -> list[Row]:
    return [
        [
            Button("lesson", t("lesson.button"), "🎓", Style.BLUE),
            Button("capture", t("button.capture"), "🌿", Style.GREEN),
        ],
        [Button("climb", t("home.button.climb"), "🗼"), Button("help", t("button.help"), "❓"), home_button(t)],
    ]
