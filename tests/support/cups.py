"""Steps of play in a tournament."""

from engine.game.tournaments import finding
from engine.storage.tables.tournaments import entrants
from tests.support.playing import join, newest


async def signed_up(world, admin, count, **options):
    """Returns the public message and the entrants."""
    public = await admin.slash("tournament create", **{"name": "Cup", **options})
    members = [await join(world, f"P{number:02}", starter=number % 3) for number in range(1, count + 1)]
    for member in members:
        await member.press(public, "join:")
    return public, members


async def bracket_of(world, number=1):
    return await finding.look(world.game, world.guild.id, number)


async def miss_deadline(world, seconds=181):
    world.skip(seconds)
    await world.wait(6)


async def left_alone(world, seconds=181, number=1):
    """Nobody turns up until it is over."""
    for _ in range(16):
        if (bracket := await bracket_of(world, number)).tournament.is_over:
            return bracket
        await miss_deadline(world, seconds)
    raise AssertionError(f"it is stuck: {bracket}")


async def all_turn_up(world, members):
    """Each checks in as if long ago, so that they can be placed and their games are still fought unseen."""
    async with world.game.scope(world.guild.id, write=True) as scope:
        for member in members:
            player = await scope.find_player(member.id)
            await scope.tx.update(entrants, entrants.c.player_id == player.id, turned_up=True)


async def check_in(member):
    return await member.press(newest(member, "ready:tournament:"), "ready:")


async def meet(world, *pair):
    for member in pair:
        await check_in(member)
    await world.wait(3)


async def weekly_form(admin, shown, channel):
    """Picks the cup's channel, which opens the form if that channel will do."""
    return await admin.actor.select(shown.message, [channel], custom_id=shown.control("cup_channel")["custom_id"])
