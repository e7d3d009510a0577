"""/help: the game in one screen, a page for each ruleset, and the commands of players and of admins."""

from discord import app_commands

from cogs.runtime.access import is_admin, manages_server
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import choices
from cogs.runtime.router import on_press
from cogs.ui.screen import lines
from cogs.ui.screens.admin.setup import hub_button
from cogs.ui.screens.player.help import TOPICS, help_screen
from cogs.ui.screens.report import contact_line
from engine.game.core.messages import Refusal


class Help(Feature):
    @app_commands.command()
    @app_commands.choices(topic=choices("help.topic", TOPICS))
    async def help(self, interaction: Interaction, topic: str = "game") -> None:
        """How to play

        Args:
            topic: The whole game, one ruleset, or a list of commands
        """
        await self.page(Context(interaction), topic)

    @on_press("help")
    async def page(self, ctx: Context, topic: str = "game") -> None:
        if topic not in TOPICS:
            raise Refusal("stale")
        screen = help_screen(ctx.t, topic, (await self.game.server(ctx.who.server_id)).rules)
        if topic == "game":
            screen.body = lines(screen.body, contact_line(ctx.t, self.bot.contact))
        if topic == "admin" and await is_admin(ctx):
            screen.rows.insert(0, [hub_button(ctx.t)])
        if topic == "admin" and manages_server(ctx):
            hidden = (each for each in self.bot.tree.walk_commands() if (each.root_parent or each).default_permissions)
            names = (f"`/{each.qualified_name}`" for each in hidden if isinstance(each, app_commands.Command))
            screen.fields.append((ctx.t("hub.short_cuts"), " ".join(names)))
        await ctx.show(screen)
