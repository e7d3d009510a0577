"""The Share button: a public copy of a private screen."""

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.ui.markup import plain
from cogs.ui.screens.creature import creature_screen
from engine.game.creatures import collection


class Sharing(Feature):
    @on_press("share")
    async def share(self, ctx: Context, _kind: str, number: int) -> None:
        screen = creature_screen(ctx.t, await collection.inspect(self.game, ctx.who, f"#{number}"))
        screen.rows, screen.footer = [], ctx.t("share.by", name=plain(ctx.who.name))
        await ctx.reply(screen, public=True)
