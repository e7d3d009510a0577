"""Steps of a raid."""

from engine.game.admin import revisions
from engine.game.core.context import Who
from engine.game.raids import lobbies
from tests.support.playing import message_ref

PUSHOVER = {"raid.boss_health": "0.1", "raid.boss_power": "0.1"}
"""A boss that standing orders beat."""


async def set_rules(game, server_id, values):
    await revisions.set_values(game, Who(server_id, 99, "Ana"), values)


async def begun(game, first, *others):
    """Through the use cases."""
    lobby_id = await lobbies.start(game, first, 1, "en")
    for each in others:
        await lobbies.join(game, each, lobby_id)
    return await lobbies.begin(game, first, lobby_id, message_ref())


async def gathered(first, *others):
    """Through the cogs. Returns the public message."""
    public = await first.slash("raid start")
    for each in others:
        await each.press(public, "join:")
    return public


async def raiding(first, *others):
    return await first.press(await gathered(first, *others), "begin:")
