"""The kill benchmark's checks can fail."""

from collections import Counter
from types import SimpleNamespace

import pytest

from benchmarks import kills
from engine.game.admin.audit import record_unasked
from engine.game.events import planning
from engine.storage import backups, files
from engine.storage.tables.events import events
from engine.storage.tables.timers import alarms
from tests.support import cluster
from tests.support.playing import SERVER, duel, enrol
from tests.support.seasons import end_season
from tests.support.standin.kills.admin_remains import AdminRemains
from tests.support.standin.kills.copies import Copies
from tests.support.standin.kills.moments import AIMS
from tests.support.standin.kills.onlooker import Onlooker
from tests.support.standin.kills.remains import Remains
from tests.support.standin.kills.tally import Tally
from tests.support.standin.kills.witness import Told

DAMAGE = {
    "began or ended twice": lambda scope: record_unasked(scope, "unasked.event_began", name="Feast1"),
    "2 seasons have ended": lambda scope: record_unasked(scope, "unasked.season", season=2),
    "moved 1 creatures": lambda scope: record_unasked(scope, "reversed.sale", id=1, count=1, coins=0),
    "but the log leaves": lambda scope: scope.tx.update(events, events.c.running, running=False),
    "alarm is not set": lambda scope: scope.tx.delete(alarms, alarms.c.kind == "events"),
}


async def govern(game):
    admin = await enrol(game, 1)
    await end_season(game, admin)
    await planning.create(game, admin, planning.Plan("Feast1", 1), 1)
    return await AdminRemains.read(game)


@pytest.mark.parametrize("fault", DAMAGE)
async def test_work_done_twice_or_by_half_is_found(game, fault):
    assert not [*(await govern(game)).faults()]
    async with game.scope(SERVER, write=True) as scope:
        await DAMAGE[fault](scope)
    assert fault in " ".join((await AdminRemains.read(game)).faults())


async def test_what_is_lost_stuck_or_announced_twice_is_found(game):
    left, posts = await govern(game), ["Season 1 has ended", "Feast1"]
    assert left.bears_out(Told("season's end", (1,))) and not left.bears_out(Told("season's end", (2,)))
    assert not left.wrong_announcements(posts) and not left.overdue()
    assert len(left.wrong_announcements([])) == len(left.wrong_announcements(2 * posts)) == 2
    game.clock.skip(3600)
    left = await AdminRemains.read(game)
    assert left.overdue() and left.wrong_announcements(posts)


@pytest.mark.skipif(bool(cluster.URL), reason="Only SQLite is backed up")
async def test_a_torn_backup_and_litter_are_found(game):
    await enrol(game, 1)
    database = game.database.path
    (folder := files.backup_folder(database)).mkdir()
    backups.back_up(database, copy := folder / f"{database.stem}-20270101-000000.db")
    assert not [*Copies(database).faults()]
    copy.write_bytes(copy.read_bytes()[:8192])
    for name in (".a.partial", ".b.partial"):
        (folder / name).touch()
    assert len([*Copies(database).faults()]) == 2


def test_runs_add_up_and_a_long_one_must_reach_everything():
    half = Tally(kills=Counter(any=kills.LONG_RUN // 2), resumed=Counter(any=1), stages_awaited=1)
    half.told, half.cut_short, half.reached = Counter(kills.TOLD), Counter([*AIMS]), Counter(kills.REACHED)
    assert not kills.never_reached(half + half)
    del half.reached["season prizes"]
    assert not kills.never_reached(half) and len(kills.never_reached(half + half)) == 1


@pytest.mark.parametrize(("kills_in_time", "asked", "failures"), [(0, 0, 1), (1, 0, 1), (2, 0, 0), (1, 1, 0)])
async def test_each_further_panel_needs_a_lost_id_or_a_press(world, ana, bo, kills_in_time, asked, failures):
    frames = [SimpleNamespace(viewer="Ana", message=SimpleNamespace(data={"id": each})) for each in range(3)]
    table = SimpleNamespace(discord=SimpleNamespace(api=SimpleNamespace(frames={1: frames})))
    onlooker = Onlooker(table, SimpleNamespace(panels_asked={(1, "Ana"): asked}))
    await duel(ana, bo)
    for kill in range(3):
        onlooker.remains = await Remains.read(world.game)
        if kill < kills_in_time:
            onlooker.remains.checkpoints[1].panels["0"]["message_id"] = None
        onlooker._note_lost_ids()
    onlooker._check_messages()
    assert len(onlooker.tally.failures) == failures
