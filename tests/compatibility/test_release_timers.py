"""What release cbf52cd kept for its loops becomes alarms and notices."""

import contextlib
import dataclasses
import shutil
import sqlite3

import pytest

from engine.game import alarm_loop, startup
from engine.game.core import notices
from engine.game.core.context import Who
from engine.game.duels.drafts import CALLED_OFF
from engine.game.wild import spawns
from engine.storage.tables.timers import NoticeRow
from engine.storage.tables.timers import notices as notice_table
from tests.support.invariants import rows
from tests.support.playing import ManualClock
from tests.support.release import RELEASE_CBF52CD
from tests.support.schema import tables

KINDS = ("challenge", "trade", "spawn", CALLED_OFF)

FOLDER, FACTS = RELEASE_CBF52CD.folder, RELEASE_CBF52CD.facts
GUILD, CHANNEL, HELPER = FACTS["guild"], FACTS["channel"], 11

# States that last seconds, and that the fixture therefore lacks.
UNFINISHED = f"""
INSERT INTO closures VALUES
    ({GUILD}, 'trade', 9, 501, {CHANNEL}, 'pt-BR', 'replaced', 2, 0),
    ({GUILD}, 'trade', 9, 502, {CHANNEL}, 'en', 'expired', 0, 0),
    ({GUILD}, 'challenge', 9, 0, NULL, '', 'gone', 0, 0);
INSERT INTO spawns SELECT 2, server_id, wild, channel_id, NULL, closes_at, 0, NULL FROM spawns WHERE id = 1;
INSERT INTO spawns SELECT 3, server_id, wild, channel_id, 503, 1, 1, {HELPER} FROM spawns WHERE id = 1;
INSERT INTO spawn_entries VALUES (3, {HELPER}), (3, 1);
"""


@pytest.fixture
async def upgraded(request, tmp_path, surprises):
    (folder := tmp_path / "release").mkdir()
    path = shutil.copyfile(FOLDER / "database.sqlite", folder / "database.sqlite")
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(getattr(request, "param", ""))
    async with dataclasses.replace(RELEASE_CBF52CD, folder=folder).settings(tmp_path) as settings:
        game = startup.build_game(settings, ManualClock())
        game.clock.ms = FACTS["now"]
        await startup.prepare(game)
        yield game
        await game.database.close()


async def after(game, seconds):
    """The notices of offers and spawns, by their message, once the alarms have rung."""
    game.clock.skip(seconds)
    while await alarm_loop.ring_due(game):
        pass
    (found,) = await rows(game, notice_table)
    return {each.message_id: NoticeRow(*each) for each in found if each.kind in KINDS}


@pytest.mark.parametrize("table", ["challenges", "trades"])
async def test_an_open_offer_expires_on_time_and_its_message_is_told(upgraded, table):
    *_, (expires_at, message_id) = RELEASE_CBF52CD.query(f"SELECT expires_at, message_id FROM {table} ORDER BY id")
    assert message_id not in await after(upgraded, (expires_at - FACTS["now"]) / 1000 - 1)
    assert notices.data_of((await after(upgraded, 1))[message_id]) == {"reason": "expired"}


async def test_the_draft_ends_on_time_in_its_messages(upgraded):
    """Its hands were dealt for an earlier version of tempo, so it is called off."""

    async def told_after(seconds):
        return [each for each in (await after(upgraded, seconds)).values() if each.kind == CALLED_OFF]

    assert not await told_after(55)
    assert await told_after(1)
    async with upgraded.database.read() as tx:
        assert not await tx.count(tables.drafters)


async def test_the_claimed_spawn_is_drawn_on_time_and_the_next_one_follows(upgraded):
    ((message_id,),) = RELEASE_CBF52CD.query("SELECT message_id FROM spawns")
    assert not (await after(upgraded, 53))[message_id].final
    assert (await spawns.shown_by(upgraded, (await after(upgraded, 1))[message_id])).winner == "Helper"
    assert (await after(upgraded, 45 * 60))[None].subject == "2"


@pytest.mark.parametrize("upgraded", ["DELETE FROM spawn_entries; DELETE FROM spawns"], indirect=True, ids=["none"])
async def test_the_schedule_is_kept_and_no_id_is_used_again(upgraded):
    ((due_at,),) = RELEASE_CBF52CD.query("SELECT next_spawn_at FROM servers")
    assert None not in await after(upgraded, (due_at - FACTS["now"]) / 1000 - 1)
    assert (await after(upgraded, 1))[None].subject == "2"


@pytest.mark.parametrize("upgraded", [UNFINISHED], indirect=True, ids=["unfinished"])
async def test_what_a_channel_was_still_owed(upgraded):
    owed = await after(upgraded, 0)
    assert [(owed[each].language, notices.data_of(owed[each])["reason"]) for each in (501, 502)] == [
        ("pt-BR", "replaced"),
        ("en", "expired"),
    ]
    assert all(owed[each].final and owed[each].due_at is not None for each in (501, 502, 503))
    drawn = await spawns.shown_by(upgraded, owed[503])
    assert (drawn.winner, drawn.entrants) == ("Helper", 2)
    await after(upgraded, 3600)
    assert [(each.id, each.closes_at) for each in (await rows(upgraded, tables.spawns))[0]] == [(2, None)]
    assert await spawns.claim(upgraded, Who(GUILD, FACTS["members"]["Ana"]), int(owed[None].subject))
