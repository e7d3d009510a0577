"""What `/leaderboard` shows besides a ranking of members: species, a head-to-head record and a file."""

from cogs.ui import widths
from cogs.ui.markup import inert, moment
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Row, Screen, lines
from cogs.ui.screens.boards.board import BoardView, board_title, more_button, short_name, switches
from cogs.ui.text import Text
from engine.game.core.paging import page_of
from engine.game.rankings.board_files import BoardFile
from engine.game.rankings.board_kinds import MEMBER_KINDS
from engine.game.rankings.head_to_head import Record
from engine.game.rankings.species_boards import FEWEST_TEAMS, SpeciesBoard


def more_screen(t: Text, view: BoardView, *, admin: bool) -> Screen:
    find = [Menu(f"board_member:{view.route}", t("board.find"), (), of_members=True)]
    csv = [Button(f"board_csv:{view.route}", t("board.csv_button"), "📄")]
    rows: list[Row] = [
        find if view.kind in MEMBER_KINDS else [],
        [_rival_menu(t)],
        [Button(f"board:{view.route}", t("board.top"), "🔝"), *(csv if admin else [])],
    ]
    return Screen(board_title(t, view), t("board.more_hint"), rows)


def species_screen(t: Text, view: BoardView, board: SpeciesBoard, number: int) -> Screen:
    page, listed = page_of(board.ranked, number), []
    for rank, row in page.items:
        share = row.teams / board.teams if view.kind == "used" else row.wins / row.teams
        told = t(f"board.{view.kind}", percent=round(100 * share), count=row.teams)
        listed.append(widths.row(f"`{rank:>2}`", t.species(row.species), told))
    sample = t("board.sample", count=board.duels)
    meaning = t(f"board.meaning.{view.kind}", fewest=FEWEST_TEAMS)
    return Screen(
        board_title(t, view),
        lines(*listed, "" if listed else None, f"{sample} {meaning}") if board.duels else t("board.no_sample"),
        [pager(f"board:{view.route}", page), *switches(t, view), [more_button(t, view)]],
        footer=t("page.of", page=page.number, last=page.last),
    )


def versus_screen(t: Text, record: Record) -> Screen:
    first, second = short_name(record.first), short_name(record.second)
    screen = Screen(t("versus.title"), t("versus.never", first=first, second=second), footer=t("versus.footer"))
    if record.recent:
        tally = f"{record.wins} \N{EN DASH} {record.losses}"
        score = widths.fitted(lambda most: f"**{inert(record.first, most)}** {tally} **{inert(record.second, most)}**")
        screen.body = lines(score, t("versus.draws", count=record.draws) if record.draws else None)
        results = {"win": first, "loss": second, "draw": t("versus.drawn")}
        met = (f"`#{each.battle_id}` {results[each.result]} · {moment(each.ended_at)}" for each in record.recent)
        screen.fields = [(t("versus.recent"), lines(*met))]
    replays = [Button(f"replay:{each.battle_id}", f"#{each.battle_id}", "🎞️") for each in record.recent]
    screen.rows = [replays[:3], replays[3:], [_rival_menu(t)]]
    return screen


def file_screen(t: Text, view: BoardView, file: BoardFile) -> Screen:
    told = "board.file" if file.rows == file.total else "board.file_cut"
    body = t(told, count=file.rows, rows=t.number(file.rows), total=file.total)
    return Screen(board_title(t, view), body, files=[(f"wildring-{view.kind}.csv", file.content)])


def _rival_menu(t: Text) -> Menu:
    return Menu("board_versus", t("versus.pick"), (), of_members=True)
