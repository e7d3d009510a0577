"""The queue and the ladder."""

from tests.support.playing import newest, panel_of
from tests.support.tour.steps import give_up


async def opponents_leg(world, ana, bo):
    yield "queue", ana, (shown := await ana.press(await ana.press(await ana.slash("start"), "duel"), "queue:join:"))
    yield "queue left", ana, await ana.press(shown, "queue:leave:")
    await world.wait(3)
    await ana.slash("duel queue")
    yield "queue invitation", bo, (invitation := newest(bo, "queue:take:"))
    world.skip(130)
    held = await bo.press(invitation, "queue:take:")
    await world.wait(3)
    yield "queue held", bo, held
    yield "queue call", ana, (call := newest(ana, "ready:queue:"))
    await ana.press(call, "ready:queue:")
    await world.wait(3)
    await give_up(bo, panel_of(bo))
    await world.wait(6)
    yield "queue invitation over", bo, invitation
    yield "ladder", ana, (shown := await ana.slash("duel ladder"))
    yield "ladder battle over", ana, (shown := await give_up(ana, await ana.press(shown, "ladder:attack:")))
    yield "ladder defence", ana, (shown := await ana.press(await ana.press(shown, "ladder:show:"), "ladder:defence:"))
    yield "ladder defence set", ana, await ana.press(shown, "ladder:keep:")
