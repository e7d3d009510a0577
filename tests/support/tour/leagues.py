"""A member's round robin over days."""

from tests.support.playing import join, newest, panel_of
from tests.support.tour.home import from_home
from tests.support.tour.steps import NAMES, REFUSAL, give_up


async def leagues_leg(world, ana, bo):
    cy = await join(world, NAMES[2])
    shown = await from_home(bo, "tournaments")
    await bo.submit(await bo.open_form(shown, "friendly_form"), {"name": "Bo", "pace": "24"})
    yield "friendly sign-up", bo, (public := newest(bo, "join:tournament:"))
    yield f"{REFUSAL} second friendly", bo, await bo.slash("tournament create", name="Ana")
    for member in (ana, bo, cy):
        await member.press(public, "join:")
    yield "league started", bo, await bo.slash("tournament start")
    await world.wait(4)
    yield "league call", bo, newest(bo, "rivals:")
    yield "league rivals", bo, (shown := await bo.press(public, "rivals:"))
    match = shown.controls("ready:match:")[0]["custom_id"]
    yield "league wait", bo, (waiting := await bo.press(shown, match))
    yield "league wait stopped", bo, await bo.press(waiting, "stop_waiting:")
    await bo.press(waiting, match)
    for rival in (ana, cy):
        if (theirs := await rival.press(public, "rivals:")).controls(match):
            await rival.press(theirs, match)
    await world.wait(3)
    yield "league panel", bo, panel_of(bo)
    yield "league result", bo, await give_up(bo, panel_of(bo))
    await world.wait(6)
    yield "league table", bo, public
    yield "league details", bo, (shown := await bo.press(public, "tournament:"))
    yield "friendly managed", bo, await bo.press(shown, "tournament_manage:")
    yield "friendly cancelled", bo, await bo.press(await bo.press(shown, "tournament_cancel:"), "confirm:")
    await world.wait(4)
