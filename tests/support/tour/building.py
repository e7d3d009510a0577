"""The team builder, and a duel with built teams."""

from tests.support.playing import newest, panel_of
from tests.support.tour.steps import give_up


async def building_leg(world, ana, bo):
    yield "builder", ana, (shown := await ana.press(await ana.slash("team show"), "build"))
    yield "built creature", ana, await ana.press(shown, "build:place:")
    yield "species to build", ana, await ana.press(shown, "build:browse:")
    await ana.press(shown, "build:browse:", "fire")
    await ana.press(shown, "build:species:")
    await ana.press(shown, "build:moves:")
    yield "built creature changed", ana, await ana.press(shown, "build:nature:")
    yield "team code handed back", ana, await ana.slash("team build", code="123: 456")
    code = "Guarazar: 4567, 4567 / Guarazar / 12 34 56"
    yield "team from a code", ana, (shown := await ana.slash("team build", code=code))
    yield "team's code", ana, await ana.press(shown, "build:code:")
    await ana.fill(shown, "build:type:", {"code": "Guarazar"})
    yield "built teams", ana, await ana.press(shown, "build:teams")
    await ana.fill(shown, "build:name:", {"name": "2026"})
    await ana.press(shown, "build:new:")
    yield "delete built team", ana, await ana.press(await ana.press(shown, "build:teams"), "build:delete:")
    await ana.press(await ana.press(shown, "confirm:unbuild:"), "build:use")
    yield "open practice", ana, await ana.press(shown, "build:try:")
    await ana.press(shown, "ready:")
    await world.wait(2)
    await give_up(ana, panel_of(ana))
    await world.wait(3)
    yield "open challenge", bo, await ana.slash("duel challenge", opponent=bo, format="open", rated=False)
    await bo.press(newest(bo, "accept:"), "decline:")
