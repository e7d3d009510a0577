"""A whole board as a CSV file."""

import asyncio
import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.game.core.context import Game
from engine.game.rankings import leaderboards, species_boards
from engine.game.rankings.board_kinds import SPECIES_KINDS, stored_as
from engine.game.rankings.boards import raid_time

MOST_ROWS = 10_000
_RECORD = ("wins", "losses", "draws")
_MORE_COLUMNS = {"duel": (*_RECORD, "duels_missing"), "ladder": _RECORD}
# A spreadsheet set to another separator starts a cell in the middle of a name.
_FORMULA = re.compile(r"""(^|[;,\t\r\n])(?=[\s"]*[-=+@\uff1d\uff0b\uff0d\uff20])""")


class BoardFile(NamedTuple):
    content: bytes
    rows: int
    total: int


async def export(game: Game, server_id: int, kind: str, key: str, season: int | None = None) -> BoardFile:
    rows: list[Sequence[object]]
    if kind in SPECIES_KINDS:
        board = await species_boards.read(game, server_id, kind, key, season)
        header = ["rank", "species", "teams", "wins", "duels_counted"]
        rows = [(rank, row.species, row.teams, row.wins, board.duels) for rank, row in board.ranked]
        total = len(rows)
    else:
        async with game.scope(server_id) as scope:
            stored = stored_as(scope, kind, key, season)
            best, total = await leaderboards.best(scope, stored, MOST_ROWS)
            waiting = await leaderboards.unplaced(scope, stored, MOST_ROWS) if kind == "duel" else []
        best, total = [*best, *waiting][:MOST_ROWS], total + len(waiting)
        header = ["rank", "user_id", "name", "score", *_MORE_COLUMNS.get(kind, ())]
        rows = [[getattr(each, column) for column in header] for each in best]
        if kind == "raid":
            header[-1], rows = "seconds", [(*each[:3], raid_time(each.score) / 1000) for each in best]
    return BoardFile(await asyncio.to_thread(_written, header, rows), len(rows), total)


def _written(header: Sequence[str], rows: Sequence[Sequence[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows([_FORMULA.sub(r"\1'", each) if isinstance(each, str) else each for each in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # the mark tells a spreadsheet the encoding
