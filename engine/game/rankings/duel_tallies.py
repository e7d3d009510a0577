"""What a rated duel adds to the boards of wins, streaks and species."""

from sqlalchemy import select

from engine.combat.interface import Outcome
from engine.game.core.context import Scope
from engine.game.core.duel_formats import duel_board
from engine.game.core.live_battles import BattleRecord
from engine.game.rankings import species_boards
from engine.game.rankings.boards import ladder_board, streak_board, wins_board
from engine.game.rankings.score_counts import BoardKey, drop_board, put_score
from engine.storage.tables.boards import ScoreRow, scores


async def count_duel(scope: Scope, key: BoardKey, record: BattleRecord, outcome: Outcome) -> None:
    """Call once the duel is on the board `key`: the board of wins copies its count, so that the two agree."""
    format_key = key.board.removeprefix(duel_board(""))
    wins, streak = (key._replace(board=board(format_key)) for board in (wins_board, streak_board))
    players = {seat: each.player_id for seat, each in enumerate(record.participants) if each.player_id}
    theirs = select(scores).where(
        scores.c.player_id.in_(players.values()),
        scores.c.board.in_([key.board, wins.board, streak.board]),
        scores.c.season == key.season,
    )
    rows = {(row.player_id, row.board): row for row in await scope.tx.all(ScoreRow, theirs)}
    for seat, player_id in players.items():
        rated, won, run = (rows.get((player_id, each.board)) for each in (key, wins, streak))
        if rated and rated.wins > (won.score if won else 0):
            await put_score(scope.tx, wins, player_id, won.score if won else None, rated.wins)
        best, going = (run.score, run.wins) if run else (0, 0)
        if outcome.winner == record.side_of(seat):
            await put_score(scope.tx, streak, player_id, best or None, max(best, going + 1), wins=going + 1)
        elif going:
            await put_score(scope.tx, streak, player_id, best, best, wins=0)
    await species_boards.count_teams(scope.tx, key, record.setup, outcome)


async def drop_format(scope: Scope, format_key: str) -> None:
    for board in (wins_board(format_key), streak_board(format_key), ladder_board(format_key)):
        await drop_board(scope.tx, scope.server.id, board)
    await species_boards.drop(scope, duel_board(format_key))
