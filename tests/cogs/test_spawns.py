from collections import Counter

from cogs.ui import delivery
from engine.game.admin import settings as server_settings
from engine.game.core.context import Who
from engine.game.wild import spawns
from tests.support.playing import enrol, join, stored


async def test_a_spawn_is_claimed_drawn_after_a_restart_and_paid_for(world, ana, bo):
    admin = await join(world, "Root", admin=True)
    await admin.slash("arena spawns", channel=world.channel)
    await world.wait(5)
    shown = ana.inbox[-1]
    for member in (ana, ana, bo):
        assert "in the draw" in (await member.press(shown, "claim:")).text
    await world.restart(downtime=60)
    await world.wait(5)
    assert "drawn from 2" in shown.text
    records = [await stored(world, member) for member in (ana, bo)]
    assert sorted((len(each["creatures"]), each["energy"]) for each in records) == [(1, 10), (2, 9)]
    world.skip(45 * 60)
    await world.wait(5)
    assert ana.inbox[-1].controls("claim:")
    await admin.slash("arena spawns")
    world.skip(45 * 60)
    await world.wait(5)
    assert "unclaimed" in ana.inbox[-1].text


async def test_pressing_first_and_often_gains_nothing(game):
    script, person = await enrol(game, 1), await enrol(game, 2)
    await server_settings.choose_spawn_channel(game, script, 7)
    wins = Counter()
    for _ in range(40):
        spawn = await spawns.appear(game, script.server_id)
        for _ in range(3):
            await spawns.claim(game, script, spawn.id)
        game.clock.skip(59)
        await spawns.claim(game, person, spawn.id)
        game.clock.skip(45 * 60)
        drawn = await spawns.draw(game, spawn)
        assert await spawns.draw(game, spawn) == drawn
        wins[drawn.winner] += 1
    assert 13 <= wins[person.name] <= 27


async def spawn_for(world, member):
    await (await join(world, "Root", admin=True)).slash("arena spawns", channel=world.channel)
    await world.wait(5)
    return member.inbox[-1]


async def test_a_backlog_is_spread_out_and_every_spawn_shows_its_result(world, monkeypatch):
    posted, shown = {}, set()

    async def send(client, channel_id, parcel, nonce):
        posted[channel_id] = world.clock.now()
        return channel_id

    async def edit(client, channel_id, message_id, parcel):
        shown.add(channel_id)

    monkeypatch.setattr(delivery, "send_to_channel", send)
    monkeypatch.setattr(delivery, "edit_in_channel", edit)
    for server in range(1, 121):
        await server_settings.choose_spawn_channel(world.game, Who(server, 1), server)
    await world.wait(20)
    assert len(posted) == 120 and max(Counter(at // 1000 for at in posted.values()).values()) <= 11
    world.skip(60)
    await world.wait(20)
    assert len(shown) == 120


async def test_a_post_and_a_result_that_fail_are_tried_again(world, ana, monkeypatch, caplog):
    def fail_once(name):
        real = getattr(delivery, name)

        async def cut(*_):
            monkeypatch.setattr(delivery, name, real)
            raise ConnectionResetError("cut")

        monkeypatch.setattr(delivery, name, cut)

    fail_once("send_to_channel")
    fail_once("edit_in_channel")
    await spawn_for(world, ana)
    await world.wait(20)
    await ana.press(shown := ana.inbox[-1], "claim:")
    world.skip(60)
    await world.wait(25)
    assert "Ana** takes it home" in shown.text and len((await stored(world, ana))["creatures"]) == 2
    assert "/arena check" not in caplog.text


async def test_a_spawn_lost_for_want_of_energy_says_so(world, ana):
    await ana.press(shown := await spawn_for(world, ana), "claim:")
    async with world.game.player_scope(world.who(ana), write=True) as scope:
        await scope.change(energy=0, energy_at=scope.now)
    world.skip(60)
    await world.wait(5)
    assert "needs 1 energy" in shown.text and "unclaimed" not in shown.text


async def test_a_clock_that_ran_ahead_does_not_stop_spawns(game):
    game.clock.skip(30 * 86_400)
    await server_settings.choose_spawn_channel(game, await enrol(game, 1), 7)
    early = await spawns.appear(game, 1)
    game.clock.skip(-30 * 86_400)
    assert not spawns.is_open(game, early)
    assert await spawns.due(game, bool) == ([1], [early]) and await spawns.appear(game, 1)
