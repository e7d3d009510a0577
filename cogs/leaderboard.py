"""/leaderboard: who is on top, and where the caller stands."""

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.format_options import FormatName
from cogs.runtime.options import RULESET_CHOICES, choices
from cogs.runtime.router import on_press
from cogs.ui.screens.board import board_screen, board_view
from engine.game.core.duel_formats import format_called
from engine.game.rankings import leaderboards
from engine.game.rankings.leaderboards import KINDS


class Leaderboard(Feature):
    @app_commands.command()
    @app_commands.choices(board=choices("board.kind", KINDS), ruleset=RULESET_CHOICES)
    async def leaderboard(
        self,
        interaction: Interaction,
        board: str = "duel",
        ruleset: str = "",
        season: app_commands.Range[int, 1, 9999] | None = None,
        format: FormatName | None = None,
    ) -> None:
        """See who is on top, and your own rank

        Args:
            board: Which board; duels if left out
            ruleset: Whose scores to show; the server's own if left out
            season: An earlier season's duel or tower board
            format: Whose duel ladder to show, in place of a ruleset's
        """
        ctx = Context(interaction)
        key = (
            format_called(await self.game.server(ctx.who.server_id), self.game.pack, format).key if format else ruleset
        )
        await self.show(ctx, key, board, season or 0)

    @on_press("boards")
    async def switch(self, ctx: Context, key: str, season: int = 0) -> None:
        await self.show(ctx, key, "".join(ctx.values), season)

    @on_press("ladders")
    async def pick_format(self, ctx: Context, season: int = 0) -> None:
        await self.show(ctx, "".join(ctx.values), "duel", season)

    @on_press("board")
    async def show(
        self, ctx: Context, key: str = "", kind: str = "duel", season: int = 0, page: int = 1, _: str = ""
    ) -> None:
        view = board_view(await self.game.server(ctx.who.server_id), self.game.pack, key, kind, season)
        board = await leaderboards.read_kind(self.game, ctx.who, kind, view.key, page, season or None)
        await ctx.show(board_screen(ctx.t, view, board))
