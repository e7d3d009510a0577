"""/leaderboard: who is on top, and where the caller stands."""

from discord import app_commands

from cogs.ui.context import Context
from cogs.ui.host import Feature, Interaction
from cogs.ui.markup import clip, plain
from cogs.ui.options import RULESET_CHOICES
from cogs.ui.pager import pager
from cogs.ui.router import on_press
from cogs.ui.screen import Screen, lines
from cogs.ui.text import Text
from engine.game import boards
from engine.game.boards import Standing
from engine.game.ratings import duel_board

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Leaderboard(Feature):
    @app_commands.command()
    @app_commands.choices(ruleset=RULESET_CHOICES)
    async def leaderboard(self, interaction: Interaction, ruleset: str = "") -> None:
        """See who is on top, and your own rank

        Args:
            ruleset: Whose ratings to show; the server's own if left out
        """
        await self.show(Context(interaction), ruleset)

    @on_press("board")
    async def show(self, ctx: Context, ruleset: str = "", page: int = 1, _: str = "") -> None:
        ruleset = ruleset or (await self.game.server(ctx.who.server_id)).rules.ruleset
        t, board = ctx.t, await boards.read_board(self.game, ctx.who, duel_board(ruleset), page)
        await ctx.show(
            Screen(
                title=t("board.title", ruleset=t(f"ruleset.{ruleset}")),
                body=lines(*(_line(t, each) for each in board.page.items)) or t("board.empty"),
                fields=[(t("board.own"), _line(t, board.own) if board.own else t("board.unranked"))],
                footer=t("page.of", page=board.page.number, last=board.page.last),
                rows=[pager(f"board:{ruleset}", board.page)],
            )
        )


def _line(t: Text, standing: Standing) -> str:
    record = t("board.record", wins=standing.wins, losses=standing.losses, draws=standing.draws)
    name = plain(clip(standing.name, 24))
    return f"`{standing.rank:>2}` {MEDALS.get(standing.rank, '')} **{name}** {t.number(standing.score)} · {record}"
