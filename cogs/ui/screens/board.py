"""One page of a leaderboard."""

from typing import NamedTuple

from cogs.ui.markup import clip, plain
from cogs.ui.navigation import share_button
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, lines
from cogs.ui.text import Text
from engine.combat.registry import RULESETS
from engine.game.rankings.boards import ROOM_POINTS
from engine.game.rankings.leaderboards import KINDS, SEASONAL_KINDS, Board, Standing

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
ICONS = {"duel": "🏆", "tower": "🗼", "ascent": "🧗", "delve": "🕯️", "collection": "📖"}


class BoardView(NamedTuple):
    ruleset: str
    kind: str
    season: int
    """0 for whichever is running."""
    latest_season: int


def board_screen(t: Text, view: BoardView, board: Board, *, public: bool = False) -> Screen:
    """A public one speaks to no reader in particular."""
    kind, season = view.kind, view.season or view.latest_season
    title = f"{ICONS[kind]} {t(f'board.kind.{kind}')}"
    if kind != "collection":
        title += f" · {t(f'ruleset.{view.ruleset}')}"
    empty, unranked = t("board.empty"), t(f"board.unranked.{kind}")
    if kind in SEASONAL_KINDS:
        title += f" · {t('board.season', season=season)}"
        if season < view.latest_season:
            empty, unranked = t("board.ended_empty"), t("board.ended_unranked")
    body = lines(*(_line(t, kind, each) for each in board.page.items)) or empty
    screen = Screen(title, body, footer=t("page.of", page=board.page.number, last=board.page.last))
    if not public:
        screen.fields = [(t("board.own"), _line(t, kind, board.own) if board.own else unranked)]
        screen.rows = _controls(t, view, board)
    elif board.own and board.own not in board.page.items:
        screen.body += f"\n⋯\n{_line(t, kind, board.own)}"
    return screen


def _controls(t: Text, view: BoardView, board: Board) -> list[Row]:
    ruleset, kind, season, latest = view
    kinds = [Option(each, t(f"board.kind.{each}"), emoji=ICONS[each], chosen=each == kind) for each in KINDS]
    rulesets = [
        Button(f"board:{each}:{kind}:{season}", t(f"ruleset.{each}"), disabled=each == ruleset) for each in RULESETS
    ]
    seasons = [
        Button(f"board:{ruleset}:{kind}:{each}", t("board.season", season=each), emoji)
        for each, emoji in (((season or latest) - 1, "⏪"), ((season or latest) + 1, "⏩"))
        if 1 <= each <= latest
    ]
    return [
        pager(f"board:{ruleset}:{kind}:{season}", board.page),
        [Menu(f"boards:{ruleset}:{season}", t("board.switch"), kinds)],
        rulesets if kind != "collection" else [],
        seasons if kind in SEASONAL_KINDS else [],
        [share_button(t, "board", ruleset, kind, season, board.page.number)] if board.page.items else [],
    ]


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
