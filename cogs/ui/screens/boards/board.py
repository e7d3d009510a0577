"""One page of a leaderboard."""

from collections.abc import Mapping
from typing import NamedTuple

from cogs.ui.format_names import format_label, format_name
from cogs.ui.markup import inert
from cogs.ui.navigation import share_button
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.boards.season import season_button
from cogs.ui.text import Text
from cogs.ui.time_words import stopwatch
from cogs.ui.widths import row
from engine.combat.registry import RULESETS
from engine.content.pack.model import Pack
from engine.game.core.duel_formats import formats_of
from engine.game.core.messages import Refusal
from engine.game.core.servers import Server
from engine.game.core.stored_formats import MADE_KEY
from engine.game.rankings.board_kinds import FORMAT_KINDS, KINDS, RULESET_KINDS, SEASONAL_KINDS, key_for
from engine.game.rankings.boards import ROOM_POINTS, raid_time
from engine.game.rankings.leaderboards import Board, Standing
from engine.game.rankings.places import DUELS_TO_PLACE

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
ICONS = {
    "duel": "🏆",
    "ladder": "🪜",
    "wins": "⚔️",
    "streak": "🔥",
    "cups": "🏅",
    "tower": "🗼",
    "ascent": "🧗",
    "delve": "🕯️",
    "raid": "🐲",
    "collection": "📖",
    "used": "📊",
    "winning": "📈",
}


class BoardView(NamedTuple):
    key: str
    """Of a ruleset for the kinds that go by one, else of a format."""
    kind: str
    season: int
    """0 for whichever is running."""
    latest_season: int
    formats: Mapping[str, str]
    """The server's, by key, with their names."""

    @property
    def route(self) -> str:
        """How a button's id names this board."""
        return f"{self.key}:{self.kind}:{self.season}"

    @property
    def ended(self) -> bool:
        return self.kind in SEASONAL_KINDS and 0 < self.season < self.latest_season


def board_view(server: Server, pack: Pack, key: str, kind: str, season: int) -> BoardView:
    """From a button's id."""
    formats = {each.key: each.name for each in formats_of(server, pack)}
    if kind not in KINDS or (key and key not in formats and not MADE_KEY.fullmatch(key)):
        raise Refusal("stale")
    return BoardView(key_for(server, pack, kind, key), kind, season, server.season, formats)


def board_screen(t: Text, view: BoardView, board: Board, *, public: bool = False) -> Screen:
    """A public one speaks to no reader in particular."""
    footer = t("page.of", page=board.page.number, last=board.page.last)
    screen = Screen(board_title(t, view), _listing(t, view, board, None if public else board.own), footer=footer)
    listed = board.own in (*board.page.items, *board.unplaced)
    if not public:
        screen.fields = [] if listed else [(t("board.own"), _own(t, view, board))]
        around, more = Button(f"board_around:{view.route}", t("board.around"), "🎯"), more_button(t, view)
        share = share_button(t, "board", view.key, view.kind, view.season, board.page.number)
        placed = board.own and board.own.rank
        last = [share] if board.page.items or board.unplaced else []
        screen.rows = [
            pager(f"board:{view.route}", board.page),
            *switches(t, view),
            *([[around, more], last] if placed and board.page.last > 1 else [[more, *last]]),
            [season_button(t)] if view.kind in SEASONAL_KINDS else [],
        ]
        if view.kind == "duel" and not (placed or view.ended):
            screen.inner_row = [Button(f"duel:{view.key}", t("format.duel"), "⚔️", Style.GREEN)]
    elif board.own and not listed:
        screen.body += f"\n⋯\n{_line(t, view, board.own)}"
    return screen


def around_screen(t: Text, view: BoardView, board: Board, name: str | None) -> Screen:
    """The places around a member, or the top if they have none. With no name, the member is the reader."""
    screen = Screen(board_title(t, view), _listing(t, view, board, marked=board.own), footer=_ranked(t, board))
    if name is None and not board.own:
        screen.fields = [(t("board.own"), _own(t, view, board))]
    elif name is not None and not board.own:
        screen.body = lines(t("board.member_unranked", name=short_name(name)), "", screen.body)
    elif board.own and board.own not in (*board.page.items, *board.unplaced):
        screen.body += f"\n⋯\n{_line(t, view, board.own)}"
    screen.rows = [[Button(f"board:{view.route}", t("board.top"), "🔝"), more_button(t, view)]]
    return screen


def live_board_screen(t: Text, view: BoardView, board: Board) -> Screen:
    own = Button(f"board_around:{view.route}", t("live_board.own"), "🎯")
    footer = f"{t('live_board.footer')} · {_ranked(t, board)}"
    return Screen(
        board_title(t, view),
        _listing(t, view, board),
        [[own, season_button(t)] if view.kind in SEASONAL_KINDS else [own]],
        footer=footer,
    )


def board_title(t: Text, view: BoardView) -> str:
    title = f"{ICONS[view.kind]} {t(f'board.kind.{view.kind}')}"
    if view.kind in (*FORMAT_KINDS, *RULESET_KINDS):
        title += f" · {format_label(t, view.key, view.formats[view.key])}"
    if view.kind in SEASONAL_KINDS:
        title += f" · {t('board.season', season=view.season or view.latest_season)}"
    return title


def switches(t: Text, view: BoardView) -> list[Row]:
    """To another kind of board, another format and another season."""
    key, kind, season, latest, formats = view
    kinds = [Option(each, t(f"board.kind.{each}"), emoji=ICONS[each], chosen=each == kind) for each in KINDS]
    played = [
        Option(each, format_name(t, each, formats[each]), chosen=each == key)
        for each in (formats if kind in FORMAT_KINDS else RULESETS if kind in RULESET_KINDS else ())
    ]
    seasons = [
        Button(f"board:{key}:{kind}:{each}", t("board.season", season=each), emoji)
        for each, emoji in (((season or latest) - 1, "⏪"), ((season or latest) + 1, "⏩"))
        if 1 <= each <= latest
    ]
    return [
        [Menu(f"boards:{key}:{season}", t("board.switch"), kinds)],
        [Menu(f"ladders:{season}:{kind}", t("home.duel.format"), played)] if played else [],
        seasons if kind in SEASONAL_KINDS else [],
    ]


def more_button(t: Text, view: BoardView) -> Button:
    return Button(f"board_more:{view.route}", t("board.more"), "🔎")


def short_name(name: str) -> str:
    return inert(name, 24)


def _ranked(t: Text, board: Board) -> str:
    return t("board.ranked", count=board.page.total, total=board.page.total)


def _listing(t: Text, view: BoardView, board: Board, marked: Standing | None = None) -> str:
    listed = (_line(t, view, each, marked=each == marked) for each in (*board.page.items, *board.unplaced))
    return lines(*listed, *_legend(t, view, board)) or t("board.ended_empty" if view.ended else "board.empty")


def _legend(t: Text, view: BoardView, board: Board) -> list[str]:
    """What the marks on show mean."""
    shown, told = [*board.page.items, *board.unplaced, *([board.own] if board.own else [])], []
    if any(each.duels_missing for each in shown):
        told.append(t("rating.ended_missing_note" if view.ended else "rating.missing_note"))
    if view.kind == "streak" and not view.ended and any(each.wins for each in shown):
        told.append(f"-# {t('board.going')}")
    return told


def _own(t: Text, view: BoardView, board: Board) -> str:
    if board.own:
        return _line(t, view, board.own)
    return t("board.ended_unranked" if view.ended else f"board.unranked.{view.kind}", duels=DUELS_TO_PLACE)


def _line(t: Text, view: BoardView, standing: Standing, *, marked: bool = False) -> str:
    """Its name is cut as far as it must be for the row not to wrap."""
    if standing.rank is None:
        place, score = f"` -` {'👉' * marked}", f"{t.number(standing.score)} · ⏳{standing.duels_missing}"
    else:
        place = f"`{standing.rank:>2}` {'👉' * marked}{MEDALS.get(standing.rank, '')}"
        score = _score(t, view, standing)
    return row(place, standing.name, score)


def _score(t: Text, view: BoardView, standing: Standing) -> str:
    match view.kind:
        case "duel" | "ladder":
            record = f"{standing.wins}–{standing.losses}"  # draws would not fit a phone
            return f"{t.number(standing.score)} · {record}"
        case "streak":
            going = f" 🔥{standing.wins}" if standing.wins and not view.ended else ""
            return t("board.streak", count=standing.score) + going
        case "wins" | "cups":
            return t(f"board.{view.kind}", count=standing.score)
        case "delve":
            rooms, health = divmod(standing.score, ROOM_POINTS)
            return t("board.rooms", count=rooms, health=round(100 * health / ROOM_POINTS))
        case "raid":
            return stopwatch(t, raid_time(standing.score))
        case "collection":
            return t("board.species", count=standing.score)
    return t("board.floor", floor=standing.score)
