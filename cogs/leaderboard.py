"""/leaderboard: who is on top, and where the caller stands."""

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import RULESET_CHOICES, choices
from cogs.runtime.router import on_press
from cogs.ui.screens.board import BoardView, board_screen
from engine.combat.registry import RULESETS
from engine.game.core.messages import Refusal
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
    ) -> None:
        """See who is on top, and your own rank

        Args:
            board: Which board; duels if left out
            ruleset: Whose scores to show; the server's own if left out
            season: An earlier season's duel or tower board
        """
        await self.show(Context(interaction), ruleset, board, season or 0)

    @on_press("boards")
    async def switch(self, ctx: Context, ruleset: str, season: int = 0) -> None:
        await self.show(ctx, ruleset, "".join(ctx.values), season)

    @on_press("board")
    async def show(
        self, ctx: Context, ruleset: str = "", kind: str = "duel", season: int = 0, page: int = 1, _: str = ""
    ) -> None:
        server = await self.game.server(ctx.who.server_id)
        ruleset = ruleset or server.rules.ruleset
        if kind not in KINDS or ruleset not in RULESETS:
            raise Refusal("stale")
        board = await leaderboards.read_kind(self.game, ctx.who, kind, ruleset, page, season or None)
        await ctx.show(board_screen(ctx.t, BoardView(ruleset, kind, season, server.season), board))
