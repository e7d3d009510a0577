import asyncio

import pytest

from engine.errors import Unavailable
from engine.game import alarm_loop
from engine.game.alarm_kinds import HANDLERS
from engine.game.alarm_loop import ring_due
from engine.game.core.alarms import clear_alarm, set_alarm
from engine.game.core.next_look import NextLook
from engine.storage.tables.timers import alarms
from engine.storage.transaction import Transaction
from tests.support.invariants import rows
from tests.support.playing import SERVER


@pytest.fixture
def rung(monkeypatch):
    subjects = []

    async def note(scope, subject):
        subjects.append(subject)

    monkeypatch.setitem(HANDLERS, "test", note)
    return subjects


async def set_in(game, seconds, subject, kind="test", server=SERVER):
    async with game.scope(server, write=True) as scope:
        await set_alarm(scope, kind, subject, scope.now + 1000 * seconds)


async def after(game, seconds):
    game.clock.skip(seconds)
    return await ring_due(game)


async def test_alarms_ring_once_when_due_and_the_earliest_first(game, rung):
    for subject, seconds in (("a", 9), ("b", 8), ("cleared", 1), ("moved", 1), ("moved", 20)):
        await set_in(game, seconds, subject)
    async with game.scope(SERVER, write=True) as scope:
        await clear_alarm(scope, "test", "cleared")
    assert [await after(game, seconds) for seconds in (7, 2, 10, 1, 600)] == [0, 2, 0, 1, 0]
    assert rung == ["b", "a", "moved"]


async def test_two_looks_at_once_ring_an_alarm_once(game, rung):
    async def look():
        game.next_alarm = NextLook()
        await ring_due(game)

    await set_in(game, 0, "a")
    await asyncio.gather(look(), look())
    assert rung == ["a"]


async def test_a_failing_handler_is_undone_holds_up_no_other_and_rings_again(game, rung, monkeypatch, surprises):
    async def fail(scope, subject):
        await set_alarm(scope, "test", "half done", scope.now)
        raise ValueError

    monkeypatch.setitem(HANDLERS, "faulty", fail)
    await set_in(game, 1, "first", "faulty")
    await set_in(game, 2, "second")
    await after(game, 2)
    assert rung == ["second"]
    assert "faulty alarm of first failed" in surprises.pop().getMessage()
    HANDLERS["faulty"] = HANDLERS["test"]
    assert [await after(game, seconds) for seconds in (59, 1)] == [0, 1]
    assert rung == ["second", "first"]


async def test_an_alarm_waits_for_a_database_that_is_away(game, rung, monkeypatch):
    async def away(scope, subject):
        raise Unavailable("busy")

    monkeypatch.setitem(HANDLERS, "away", away)
    await set_in(game, 0, "a", "away")
    assert await ring_due(game) == 0
    HANDLERS["away"] = HANDLERS["test"]
    assert (await after(game, 1), rung) == (1, ["a"])


async def test_a_clock_set_back_rings_what_was_set_in_its_future(game, rung):
    await set_in(game, 30, "a")
    assert [await after(game, seconds) for seconds in (0, -5, -86_400)] == [0, 0, 1]
    assert rung == ["a"]


async def test_a_backlog_is_spread_over_looks(game, rung, monkeypatch):
    monkeypatch.setattr(alarm_loop, "EACH_LOOK", 2)
    for subject in "abcde":
        await set_in(game, 0, subject)
    assert [await after(game, 1) for _ in range(4)] == [2, 2, 1, 0]
    assert sorted(rung) == [*"abcde"]


async def test_the_alarms_of_another_process_are_left(game, rung):
    await set_in(game, 0, "ours")
    await set_in(game, 0, "theirs", server=2)
    await ring_due(game, lambda server_id: server_id == SERVER)
    assert (rung, [each.subject for each in (await rows(game, alarms))[0]]) == (["ours"], ["theirs"])


async def crowd(game, places):
    for server in {server for _, server in places}:
        await game.server(server)
    times = {"due_at": game.clock.now() - 1000, "set_at": 0}
    named = [{"server_id": server, "kind": kind, "subject": str(n)} for n, (kind, server) in enumerate(places)]
    async with game.database.write() as tx:
        await tx.insert_all(alarms, [each | times for each in named])


@pytest.mark.parametrize(
    "places",
    [[("crowd", SERVER)] * 2000, [("crowd", server) for server in range(2, 40)], [("test", 2)] * 2000],
    ids=["one kind", "one kind in many servers", "one server"],
)
async def test_a_crowd_holds_up_no_other_alarm(game, rung, monkeypatch, places):
    monkeypatch.setattr(alarm_loop, "EACH_LOOK", 6)
    monkeypatch.setitem(HANDLERS, "crowd", HANDLERS["test"])
    await crowd(game, places)
    assert await ring_due(game) == 6
    await set_in(game, 1, "urgent")
    assert await after(game, 1) > 1
    assert "urgent" in rung


async def test_a_look_reads_few_of_the_rows_that_are_due(game, rung, monkeypatch):
    async def counted(self, *arguments, **bound):
        read.extend(found := await read_all(self, *arguments, **bound))
        return found

    read, read_all = [], Transaction.all
    await crowd(game, [("test", SERVER)] * 2000)
    monkeypatch.setattr(alarm_loop, "EACH_LOOK", 6)
    monkeypatch.setattr(Transaction, "all", counted)
    assert await ring_due(game) == 6
    assert len(read) < 10
