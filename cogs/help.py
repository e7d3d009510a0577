"""/help: the game in one screen, a page for each ruleset, and one for admins."""

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import choices
from cogs.runtime.router import on_press
from cogs.ui.screen import Button, Screen
from engine.combat.registry import RULESETS
from engine.game.core.messages import Refusal

TOPICS = ("game", *RULESETS, "admin")


class Help(Feature):
    @app_commands.command()
    @app_commands.choices(topic=choices("help.topic", TOPICS))
    async def help(self, interaction: Interaction, topic: str = "game") -> None:
        """How to play

        Args:
            topic: The whole game, one ruleset, or the admin commands
        """
        await self.page(Context(interaction), topic)

    @on_press("help")
    async def page(self, ctx: Context, topic: str = "game") -> None:
        if topic not in TOPICS:
            raise Refusal("stale")
        t = ctx.t
        game, *rulesets, admin = [
            Button(f"help:{each}", t(f"help.topic.{each}"), disabled=each == topic) for each in TOPICS
        ]
        lesson = f"lesson:{topic}" if topic in RULESETS else "lesson"
        await ctx.show(
            Screen(
                t(f"help.topic.{topic}"),
                t(f"help.page.{topic}"),
                [rulesets, [game, admin], [Button(lesson, t("lesson.button"), "🎓")]],
            )
        )
