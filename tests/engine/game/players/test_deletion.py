import pytest
from sqlalchemy import select

from engine.game import alarm_loop, battle_loop
from engine.game.admin import members, retention
from engine.game.battles import store
from engine.game.core.context import DAY_MS, Who
from engine.game.core.messages import Refusal
from engine.game.duels import duel_xp, starting
from engine.game.players import deletion
from engine.storage.every_table import metadata
from tests.support.playing import SERVER, all_rows, enrol, export, message_ref, play_out

DAY = 86_400


async def everything(game):
    async with game.database.read() as tx:
        return {name: rows for name, table in metadata.tables.items() if (rows := await all_rows(tx, select(table)))}


async def forget(game, who):
    await deletion.delete(game, who, (await deletion.preview(game, who)).player_id)


async def sweep(game, *present, ours=lambda server_id: True):
    await retention.sweep(game, ours, present.__contains__)


async def test_only_a_ban_and_a_nameless_mark_outlive_an_account(game):
    ana, admin = await enrol(game, 7001), Who(SERVER, 7002, "Warden")
    await play_out(game, await starting.practise(game, ana, message_ref()))
    await members.set_banned(game, admin, ana, True)
    assert len((await export(game, ana))["admin_actions_received"]) == 1
    await forget(game, ana)
    await forget(game, admin)
    await alarm_loop.ring_due(game)  # the ban's own alarm
    rows = await everything(game)
    assert set(rows) == {"servers", "bans", "audit", "farewells", "carryovers", "activity_totals"}
    (duels,) = [each for each in rows["carryovers"] if not each.key.startswith("activity:")]
    day = game.clock.now() // DAY_MS
    assert (duels.key, duels.amount, duels.until) == (duel_xp.key_of(day), 1, (day + 1) * DAY_MS)
    assert not {ana.user_id, str(ana.user_id), ana.name} & {*duels}.union(*rows["carryovers"], *rows["activity_totals"])
    assert [(row.actor_id, row.actor_name, row.target_id, row.target_name) for row in rows["audit"]] == [(None, "") * 2]
    with pytest.raises(Refusal, match="no_account"):
        await forget(game, admin)


async def test_an_account_on_another_server_stays(game):
    here, there = await enrol(game, 1), await enrol(game, 1, server=2)
    before = await export(game, there)
    await forget(game, here)
    assert (await export(game, here), await export(game, there)) == (None, before)


async def test_a_battle_against_a_deleted_ghost_plays_on_unnamed(game):
    ana, bo = await enrol(game, 1), await enrol(game, 2)
    live = await starting.ghost(game, ana, bo, message_ref())
    await forget(game, bo)
    assert live.record.participants[1].name == ""
    await play_out(game, live)
    assert len((await export(game, ana))["other_battles"]) == 1
    assert (await store.look_up(game, SERVER, live.record.id)).participants == live.record.participants


async def test_a_ghost_does_not_keep_a_battle_alive(game):
    ana, bo = await enrol(game, 1), await enrol(game, 2)
    live = await starting.ghost(game, ana, bo, message_ref())
    game.clock.skip(live.record.setup.time_cap_ms / 1000)
    await battle_loop.tick(game)
    with pytest.raises(Refusal, match="result_on_its_way"):
        await forget(game, ana)
    await battle_loop.retire(game, live)
    await forget(game, ana)
    assert "battles" not in await everything(game)


async def test_a_server_goes_thirty_days_after_the_bot_left(game):
    for user_id in range(1, 13):
        ana = await enrol(game, user_id)
    await play_out(game, await starting.practise(game, ana, message_ref()))
    await sweep(game)
    game.clock.skip(30 * DAY - 1)
    await retention.left(game, SERVER)
    await sweep(game)
    assert await export(game, ana)
    game.clock.skip(1)
    await sweep(game)
    assert (await everything(game), game.servers) == ({}, {})


async def test_a_return_while_offline_starts_the_count_afresh(game):
    ana = await enrol(game, 1)
    await retention.left(game, SERVER)
    game.clock.skip(40 * DAY)
    await sweep(game, SERVER)
    await sweep(game)
    assert await export(game, ana)


async def test_another_shards_servers_are_left_alone(game):
    ana, bo = await enrol(game, 1), await enrol(game, 1, server=2)
    for _ in range(2):
        await sweep(game, ours=lambda server_id: server_id == 2)
        game.clock.skip(31 * DAY)
    assert await export(game, ana) and not await export(game, bo)
