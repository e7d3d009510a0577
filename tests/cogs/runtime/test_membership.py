from sqlalchemy import select

from engine.storage.tables.servers import servers
from tests.support.playing import stored

DAY = 86_400


async def left_at(world):
    async with world.game.database.read() as tx:
        return await tx.value(select(servers.c.left_at))


async def test_commands_are_for_server_installs_only(world):
    tree = world.bot.tree
    assert {tuple(each.to_dict(tree)["integration_types"]) for each in tree.get_commands()} == {(0,)}


async def test_a_server_without_the_bot_gets_the_invite_and_is_kept_while_it_is_used(world, ana, monkeypatch):
    monkeypatch.setattr(world.bot, "get_guild", lambda _: None)
    sweep = world.bot.get_cog("Retention").sweep
    for _ in range(3):
        await sweep()
        world.skip(20 * DAY)
        assert "oauth2/authorize" in (await ana.slash("capture")).text
    await sweep()
    assert (await ana.slash("account export")).message.attachments
    assert (await stored(world, ana))["energy"] == 10
    world.skip(31 * DAY)
    await sweep()
    assert await stored(world, ana) is None


async def test_a_kick_during_a_lost_session_starts_the_grace_period(world, ana):
    bot = world.bot

    async def reconnect(*guilds):
        await bot.membership.on_shard_disconnect(0)
        user = bot.user._to_minimal_user_json()
        listed = [{"id": str(each), "unavailable": True} for each in guilds]
        bot._connection.parsers["READY"]({"shard": [0, 1], "user": user, "guilds": listed})

    await world.as_bot(reconnect(world.guild.id))
    await world.wait(3)
    assert await left_at(world) is None
    await world.as_bot(reconnect())
    await world.wait(3)
    assert bot.get_guild(world.guild.id) and await left_at(world)
