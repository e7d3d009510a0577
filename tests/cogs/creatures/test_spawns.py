from collections import Counter

from cogs.ui import delivery
from engine.game import alarm_loop
from engine.game.admin import retention
from engine.game.admin import settings as server_settings
from engine.game.core.context import Who
from engine.game.wild import spawns
from tests.support.admin import choose, switch_off
from tests.support.invariants import rows
from tests.support.playing import SERVER, enrol, join, stored
from tests.support.schema import tables


async def test_a_spawn_is_claimed_drawn_after_a_restart_and_paid_for(world, ana, bo):
    admin = await join(world, "Root", admin=True)
    await choose(admin, "spawns", world.channel)
    await world.wait(5)
    shown = ana.inbox[-1]
    for member in (ana, ana, bo):
        assert "in the draw" in (await member.press(shown, "claim:")).text
    await world.restart(downtime=300)
    await world.wait(5)
    assert shown.controls("claim:")
    world.skip(60)
    await world.wait(5)
    assert "drawn from 2" in shown.text
    records = [await stored(world, member) for member in (ana, bo)]
    assert sorted((len(each["creatures"]), each["energy"]) for each in records) == [(1, 10), (2, 9)]
    world.skip(45 * 60)
    await world.wait(5)
    assert ana.inbox[-1].controls("claim:")
    await switch_off(admin, "spawns")
    await world.wait(5)
    assert "unclaimed" in ana.inbox[-1].text


async def test_pressing_first_and_often_gains_nothing(game):
    script, person = await enrol(game, 1), await enrol(game, 2)
    await server_settings.choose_spawn_channel(game, script, 7)
    for _ in range(40):
        spawn_id = await only_spawn(game)
        for _ in range(3):
            await spawns.claim(game, script, spawn_id)
        game.clock.skip(59)
        await spawns.claim(game, person, spawn_id)
        game.clock.skip(1)
        await alarm_loop.ring_due(game)
        game.clock.skip(45 * 60)
    (claims,) = await rows(game, tables.claims)
    wins = Counter(each.player_id for each in claims if each.key.startswith("spawn:"))
    assert wins.total() == 40 and 13 <= min(wins.values()) <= max(wins.values()) <= 27


async def only_spawn(game):
    await alarm_loop.ring_due(game)
    ((spawn,),) = await rows(game, tables.spawns)
    return spawn.id


async def spawn_for(world, member):
    await choose(await join(world, "Root", admin=True), "spawns", world.channel)
    await world.wait(5)
    return member.inbox[-1]


def posts(member):
    return [each for each in member.inbox if "appears!" in each.text]


async def test_it_waits_for_a_claim_and_the_next_is_timed_from_its_draw(world, ana):
    shown = await spawn_for(world, ana)
    for _ in range(10):
        world.skip(86_400)
        await world.wait(2)
    assert len(posts(ana)) == 1 and "waits here" in shown.text
    world.skip(44 * 60 + 30)  # so that the server's alarm rings during the draw
    await ana.press(shown, "claim:")
    world.skip(50)
    await world.wait(3)
    assert "same chance in the draw, <t:" in shown.text
    await world.wait(10)
    assert "takes it home" in shown.text
    world.skip(44 * 60 + 45)
    await world.wait(3)
    assert len(posts(ana)) == 1
    world.skip(15)
    await world.wait(3)
    assert len(posts(ana)) == 2


async def test_one_whose_message_is_deleted_is_posted_again(world, ana):
    shown = await spawn_for(world, ana)
    button = shown.control("claim:")["custom_id"]
    del world.env.backend.messages[world.channel.id][shown.id]
    world.skip(45 * 60)
    await world.wait(4)
    assert ana.inbox[-1].id != shown.id and ana.inbox[-1].controls(button)


async def test_one_that_waits_follows_the_setting_to_another_channel(world, ana):
    shown, meadow = await spawn_for(world, ana), world.guild.create_text_channel("meadow")
    await choose(await world.member("Mod", admin=True), "spawns", meadow)
    await world.wait(4)
    assert "has moved" in shown.text and not shown.controls()
    assert len(world.env.backend.messages[meadow.id]) == 1


async def test_a_backlog_is_spread_out(world, monkeypatch):
    posted = {}

    async def send(client, channel_id, parcel, nonce):
        posted[channel_id] = world.clock.now()
        return channel_id

    monkeypatch.setattr(delivery, "send_to_channel", send)
    for server in range(1, 61):
        await server_settings.choose_spawn_channel(world.game, Who(server, 1), server)
    await world.wait(8)
    assert len(posted) == 60 and max(Counter(at // 1000 for at in posted.values()).values()) <= 20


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
    await spawns.claim(game, Who(SERVER, 1), early := await only_spawn(game))
    game.clock.skip(-30 * 86_400)
    for seconds in (0, 60, 45 * 60):
        game.clock.skip(seconds)
        await alarm_loop.ring_due(game)
    assert await only_spawn(game) != early


async def test_none_come_while_the_bot_is_out_of_the_server(game):
    await server_settings.choose_spawn_channel(game, await enrol(game, 1), 7)
    await retention.left(game, SERVER)
    await alarm_loop.ring_due(game)
    assert await rows(game, tables.spawns) == [[]]
    await retention.returned(game, SERVER)
    game.clock.skip(45 * 60)
    assert await only_spawn(game)
