import pytest

from engine.game import alarm_kinds, startup, uptime
from engine.game.core import outages
from engine.game.core.alarms import set_alarm
from engine.game.core.outages import GRACE_MS, Outage
from engine.storage.transaction import Transaction

EVEN, ODD = 2 << 22, 3 << 22
HOUR = 3600


@pytest.fixture
async def made_up(game, monkeypatch):
    """The outages that were made up for, as a server and its seconds."""

    async def note(scope, outage):
        found.append((scope.server.id, outage.length_ms // 1000))

    found = []
    monkeypatch.setattr(alarm_kinds, "MAKE_UPS", [note])
    for server in (EVEN, ODD):
        async with game.scope(server, write=True) as scope:
            await set_alarm(scope, "queue", "", scope.now + 10**10)
    return found


@pytest.fixture
async def process(game, settings):
    async def start(shard_count, *shards):
        started.append(new := startup.build_game(settings, game.clock))
        await uptime.start(new, shard_count, shards)
        new.presence.connected |= {*shards}
        await uptime.beat(new)
        return new

    started = []
    yield start
    for each in started:
        await each.database.close()


async def run(game, seconds):
    for _ in range(seconds // 5):
        game.clock.skip(5)
        await uptime.beat(game)


async def seconds_down(game, server):
    async with game.scope(server) as scope:
        return [each.length_ms // 1000 for each in await outages.of_server(scope)]


async def test_each_shard_has_its_own_outages_whatever_the_count_becomes(process, made_up):
    even, _ = await process(2, 0), await process(2, 1)
    await run(even, 305)
    both = await process(1, 0)
    assert (await seconds_down(both, EVEN), await seconds_down(both, ODD)) == ([], [305])
    assert made_up == [(ODD, 305)]


async def test_an_outage_is_made_up_once_though_the_bot_dies_before_it_can(game, process, made_up):
    await process(1, 0)
    for hours in (1, 2):
        game.clock.skip(hours * HOUR)
        last = await process(1, 0)
    assert await seconds_down(last, ODD) == await seconds_down(last, ODD) == [HOUR, 2 * HOUR]
    assert made_up == [(ODD, HOUR), (ODD, 2 * HOUR)]


@pytest.mark.parametrize(
    ("kind", "due_in", "away", "owed"),
    [
        ("season_end", 60, HOUR, False),
        ("events", 60, 60, True),
        ("market", 5 * HOUR, 60, False),
        ("market", 5 * HOUR, HOUR, True),
        ("match", 5 * HOUR, 60, True),
    ],
)
async def test_only_a_server_with_a_deadline_to_move_is_made_up(game, process, made_up, kind, due_in, away, owed):
    async with game.scope(server := 4 << 22, write=True) as scope:
        await set_alarm(scope, kind, "", scope.now + 1000 * due_in)
    await process(1, 0)
    game.clock.skip(away)
    await seconds_down(await process(1, 0), server)
    assert made_up == [(server, away)] * owed


async def test_a_clock_set_back_leaves_no_outage_in_the_future(process, made_up):
    game = await process(1, 0)
    for seconds in (100 * HOUR, -100 * HOUR):
        game.clock.skip(seconds)
        await uptime.beat(game)
    await run(game, 60)
    game.clock.skip(200 * HOUR)
    await uptime.beat(game)
    assert await seconds_down(game, ODD) == [200 * HOUR]


async def test_an_idle_shard_writes_twice_a_minute(process, monkeypatch):
    async def counted(self, table, **values):
        written.append(table.name)

    game, written = await process(1, 0), []
    monkeypatch.setattr(Transaction, "put", counted)
    await run(game, 120)
    assert written == ["uptimes"] * 4


async def test_a_fault_in_making_up_does_not_shut_the_server(game, process, made_up, surprises):
    alarm_kinds.MAKE_UPS.append(None)
    await process(1, 0)
    game.clock.skip(HOUR)
    assert await seconds_down(await process(1, 0), ODD) == [HOUR]
    assert "old deadlines" in surprises.pop().getMessage()


def test_a_deadline_keeps_its_time_within_the_grace_and_the_whole_wait():
    hour = 1000 * HOUR
    outage, now = Outage(0, 5 * hour), 5 * hour
    assert [outage.moved(now, left, hour) - now for left in (1, hour // 2, 9 * hour)] == [GRACE_MS, hour // 2, hour]
