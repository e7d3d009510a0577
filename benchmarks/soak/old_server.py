"""A server with a past: a full board, two full collections, a long history, and a tournament's worth of full teams."""

import random

from sqlalchemy import select

from benchmarks.scratch import SERVER, enrol_pairs, start_duel
from config.settings import Settings
from engine.game import startup
from engine.game.core.clock import Clock
from engine.game.core.context import DAY_MS, Who
from engine.game.core.duel_formats import duel_board
from engine.game.rankings.board_files import MOST_ROWS
from engine.game.tournaments.store import MOST
from tests.support.invariants.left_alone import end_battles
from tests.support.playing import ManualClock
from tests.support.schema import tables

CREATURES, BATTLES, PAYMENTS = 5_000, 20_000, 40_000


async def fill(url: str) -> list[Who]:
    """Returns those with teams. The first two own the collections, and the first has the history."""
    clock = ManualClock()
    clock.ms = Clock().now() - 10 * DAY_MS
    game = startup.build_game(Settings(_env_file=None, database_url=url), clock)
    try:
        await startup.prepare(game)
        pairs = await enrol_pairs(game, MOST // 2)
        await start_duel(game, pairs[0], "tempo")
        await end_battles(game)
        async with game.database.write() as tx:
            await _copy_history(tx)
            await _fill_board(tx)
            for player in (1, 2):
                await _fill_collection(tx, player, list(game.pack.species))
    finally:
        await game.database.close()
    return [who for pair in pairs for who in pair]


async def _first(tx, table, **where):
    return (await tx.mappings(select(table).filter_by(**where).limit(1)))[0]


async def _copy_history(tx) -> None:
    battle, seat = await _first(tx, tables.battles), await _first(tx, tables.seats, player_id=1)
    numbers = range(2, BATTLES + 1)
    await tx.insert_all(tables.battles, [battle | {"id": each} for each in numbers])
    await tx.insert_all(tables.seats, [seat | {"battle_id": each} for each in numbers])
    payment = {"player_id": 1, "amount": 1, "reason": "capture", "at": battle["ended_at"]}
    await tx.insert_all(tables.ledger, [payment | {"key": f"old:{each}"} for each in range(PAYMENTS)])
    await tx.update(tables.players, tables.players.c.id == 1, coins=tables.players.c.coins + PAYMENTS)


async def _fill_board(tx) -> None:
    player, numbers = await _first(tx, tables.players, id=MOST), range(MOST + 1, MOST + 1 + MOST_ROWS)
    await tx.insert_all(tables.players, [player | {"id": n, "user_id": n, "name": f"Player {n}"} for n in numbers])
    board = {"server_id": SERVER, "board": duel_board("mercy"), "season": 1}
    await tx.insert_all(tables.scores, [board | {"player_id": each, "score": each} for each in numbers])
    await tx.insert_all(tables.headcounts, [board | {"score": each, "players": 1} for each in numbers])


async def _fill_collection(tx, player: int, species: list[str]) -> None:
    dice, model = random.Random(player), await _first(tx, tables.creatures, player_id=player)
    del model["id"]
    numbers = range(await tx.count(tables.creatures, tables.creatures.c.player_id == player) + 1, CREATURES + 1)
    rows = [model | {"number": n, "species": dice.choice(species), "level": dice.randint(1, 100)} for n in numbers]
    await tx.insert_all(tables.creatures, rows)
    await tx.update(tables.players, tables.players.c.id == player, last_number=CREATURES)
