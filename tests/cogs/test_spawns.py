from collections import Counter

from engine.game.admin import settings as server_settings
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
