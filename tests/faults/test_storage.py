"""The disk is full, or something else holds the database."""

import asyncio
import contextlib
import sqlite3

import pytest
from sqlalchemy import text

from cogs.live import battle_messages as display
from engine.storage import database
from tests.faults.steps import expect_settled_once_and_free, run_out
from tests.support.playing import duel, give_up, join, spectated, stored


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(database, "BUSY_MS", 5)


@contextlib.asynccontextmanager
async def locked(world):
    with contextlib.closing(sqlite3.connect(world.game.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextlib.asynccontextmanager
async def full(world):
    """The file may not grow, and every new row and saved battle needs it to."""

    async def run(*statements):
        async with world.game.database.write() as tx:
            for statement in statements:
                await tx.run(text(statement))

    grow = "BEGIN INSERT INTO ballast VALUES (zeroblob(1000000)); END"
    await run(
        "CREATE TABLE ballast (weight)",
        *(
            f"CREATE TRIGGER grow_{name} AFTER UPDATE ON {name} {grow}"
            for name in ("players", "battles", "checkpoints")
        ),
        "PRAGMA max_page_count = 1",
    )
    yield
    await run("PRAGMA max_page_count = 1000000")


@pytest.mark.parametrize(("fault", "said"), [(locked, "database is busy"), (full, "disk is full")])
async def test_a_refusal_changes_nothing_while_battles_run_and_settle_later(world, ana, bo, fault, said):
    cy, shown = await join(world, "Cy"), await duel(ana, bo)
    before, first_frame = await stored(world, cy), shown.text
    async with fault(world):
        refusal = await cy.slash("daily")
        assert refusal.private and said in refusal.text
        await world.wait(3)
        assert shown.text != first_frame
        assert (await ana.press(shown, "move:1:0:")).controls("move:")
        await run_out(world)
        assert "Recording the result" in shown.text
        assert await stored(world, cy) == before and not (await stored(world, ana))["duels"]
    await world.wait(3)
    assert shown.controls("rematch:")
    assert "+100" in (await cy.slash("daily")).text
    await expect_settled_once_and_free(world, ana, bo)


@pytest.mark.parametrize("from_a_refusal", [False, True])
async def test_giving_up_is_answered_while_a_write_is_stuck(world, ana, bo, monkeypatch, from_a_refusal):
    monkeypatch.setattr(display, "SETTLE_SECONDS", 0)
    shown, unstuck, settle = await duel(ana, bo), asyncio.Event(), display.battle_loop.settle

    async def stuck(game, live):
        if live.over:
            await world.env.external_wait(unstuck.wait(), reason="a stuck database")
        await settle(game, live)

    monkeypatch.setattr(display.battle_loop, "settle", stuck)
    pressed = await ana.slash("capture") if from_a_refusal else shown
    assert "Recording the result" in (await give_up(ana, pressed)).text
    unstuck.set()
    await world.wait(3)
    assert "Ana gave up" in spectated(ana).text and pressed.controls("rematch:")
    await expect_settled_once_and_free(world, ana, bo)


async def test_a_battle_is_put_away_once_the_database_is_back(world, ana, bo):
    await give_up(ana, await duel(ana, bo))
    async with locked(world):
        await world.wait(3)
    await world.wait(11)
    await world.restart()
    await expect_settled_once_and_free(world, ana, bo)
