"""One page of a leaderboard."""

from collections.abc import Mapping
from typing import NamedTuple

from cogs.ui.format_names import format_label, format_name
from cogs.ui.markup import clip, plain
from cogs.ui.navigation import share_button
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, lines
from cogs.ui.text import Text
from engine.combat.registry import RULESETS
from engine.content.pack.model import Pack
from engine.content.rules.overrides import BUILT_IN
from engine.game.core.duel_formats import format_called, formats_of
from engine.game.core.messages import Refusal
from engine.game.core.servers import Server
from engine.game.core.stored_formats import MADE_KEY
from engine.game.rankings.boards import ROOM_POINTS
from engine.game.rankings.leaderboards import KINDS, SEASONAL_KINDS, Board, Standing

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
ICONS = {"duel": "🏆", "tower": "🗼", "ascent": "🧗", "delve": "🕯️", "collection": "📖"}


class BoardView(NamedTuple):
    key: str
    """Of a format for duels, and of a ruleset for the other kinds."""
    kind: str
    season: int
    """0 for whichever is running."""
    latest_season: int
    formats: Mapping[str, str]
    """The server's, by key, with their names."""


def board_view(server: Server, pack: Pack, key: str, kind: str, season: int) -> BoardView:
    """From a button's id. With no key it is the server's own; outside duels a format stands for its ruleset."""
    formats = {each.key: each.name for each in formats_of(server, pack)}
    if kind not in KINDS or (key and key not in formats and not MADE_KEY.fullmatch(key)):
        raise Refusal("stale")
    found = format_called(server, pack, key if key or kind == "duel" else server.rules.ruleset)
    return BoardView(found.key if kind == "duel" else found.rules.ruleset, kind, season, server.season, formats)


def board_screen(t: Text, view: BoardView, board: Board, *, public: bool = False) -> Screen:
    """A public one speaks to no reader in particular."""
    kind, season = view.kind, view.season or view.latest_season
    title = f"{ICONS[kind]} {t(f'board.kind.{kind}')}"
    if kind != "collection":
        title += f" · {format_label(t, view.key, view.formats[view.key])}"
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
    key, kind, season, latest, formats = view
    kinds = [Option(each, t(f"board.kind.{each}"), emoji=ICONS[each], chosen=each == kind) for each in KINDS]
    built_in = [
        Button(f"board:{each}:{kind}:{season}", format_name(t, each, formats[each]), disabled=each == key)
        for each in (BUILT_IN if kind == "duel" else RULESETS)
    ]
    made = [Option(each, name, chosen=each == key) for each, name in formats.items() if each not in BUILT_IN]
    seasons = [
        Button(f"board:{key}:{kind}:{each}", t("board.season", season=each), emoji)
        for each, emoji in (((season or latest) - 1, "⏪"), ((season or latest) + 1, "⏩"))
        if 1 <= each <= latest
    ]
    return [
        pager(f"board:{key}:{kind}:{season}", board.page),
        [Menu(f"boards:{key}:{season}", t("board.switch"), kinds)],
        built_in if kind != "collection" else [],
        [Menu(f"ladders:{season}", t("format.other_ladder"), made)] if made and kind == "duel" else [],
        seasons if kind in SEASONAL_KINDS else [],
        [share_button(t, "board", key, kind, season, board.page.number)] if board.page.items else [],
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
