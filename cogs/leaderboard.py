"""/leaderboard: who is on top, and where the caller stands."""

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import RULESET_CHOICES, choices
from cogs.runtime.router import on_press
from cogs.ui.markup import clip, plain
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, lines
from cogs.ui.text import Text
from engine.combat.registry import RULESETS
from engine.game.core.messages import Refusal
from engine.game.rankings import leaderboards
from engine.game.rankings.boards import (
    ROOM_POINTS,
)
from engine.game.rankings.leaderboards import KINDS, SEASONAL_KINDS, Standing

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
ICONS = {"duel": "🏆", "tower": "🗼", "ascent": "🧗", "delve": "🕯️", "collection": "📖"}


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
        t, board = ctx.t, await leaderboards.read_kind(self.game, ctx.who, kind, ruleset, page, season or None)
        title = f"{ICONS[kind]} {t(f'board.kind.{kind}')}"
        kinds = [Option(each, t(f"board.kind.{each}"), emoji=ICONS[each], chosen=each == kind) for each in KINDS]
        rows: list[Row] = [
            pager(f"board:{ruleset}:{kind}:{season}", board.page),
            [Menu(f"boards:{ruleset}:{season}", t("board.switch"), kinds)],
        ]
        if kind != "collection":
            title += f" · {t(f'ruleset.{ruleset}')}"
            rows.append(
                [
                    Button(f"board:{each}:{kind}:{season}", t(f"ruleset.{each}"), disabled=each == ruleset)
                    for each in RULESETS
                ]
            )
        empty, unranked = t("board.empty"), t(f"board.unranked.{kind}")
        if kind in SEASONAL_KINDS:
            shown = season or server.season
            title += f" · {t('board.season', season=shown)}"
            rows.append(
                [
                    Button(f"board:{ruleset}:{kind}:{each}", t("board.season", season=each), emoji)
                    for each, emoji in ((shown - 1, "⏪"), (shown + 1, "⏩"))
                    if 1 <= each <= server.season
                ]
            )
            if shown < server.season:
                empty, unranked = t("board.ended_empty"), t("board.ended_unranked")
        await ctx.show(
            Screen(
                title=title,
                body=lines(*(_line(t, kind, each) for each in board.page.items)) or empty,
                fields=[(t("board.own"), _line(t, kind, board.own) if board.own else unranked)],
                footer=t("page.of", page=board.page.number, last=board.page.last),
                rows=rows,
            )
        )


def _line(t: Text, kind: str, standing: Standing) -> str:
    name = plain(clip(standing.name, 24))
    return f"`{standing.rank:>2}` {MEDALS.get(standing.rank, '')} **{name}** {_score(t, kind, standing)}"


def _score(t: Text, kind: str, standing: Standing) -> str:
    if kind == "duel":
        record = t("board.record", wins=standing.wins, losses=standing.losses, draws=standing.draws)
        return f"{t.number(standing.score)} · {record}"
    if kind == "delve":
        rooms, health = divmod(standing.score, ROOM_POINTS)
        return t("board.rooms", count=rooms, health=round(100 * health / ROOM_POINTS))
    return t("board.species", count=standing.score) if kind == "collection" else t("board.floor", floor=standing.score)
