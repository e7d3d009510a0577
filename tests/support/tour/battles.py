"""First steps, captures and duels."""

from unittest import mock

from engine.game.wild import nerve
from tests.support.playing import finish, newest, panel_of
from tests.support.tour.steps import REFUSAL, battle_stops, choices_of, give_up, offered, overlay_stops


async def first_steps_leg(world, ana, bo, cy):
    yield f"{REFUSAL} not started", ana, (shown := await ana.slash("capture"))
    yield "starters", ana, await ana.press(shown, "start")
    yield "starter chosen", ana, await ana.press(shown, "starter:")
    yield "help", ana, await ana.press(shown, "help")
    for topic in choices_of(world, "help", "topic"):
        yield f"help {topic}", ana, (shown := await ana.slash("help", topic=topic))
    yield "tutorial", ana, (shown := await ana.press(shown, "lesson"))
    for number in range(1, 4):
        await ana.press(shown, "move:")
        await world.wait(4)
        yield f"tutorial step {number}", ana, shown
    yield "tutorial over", ana, await finish(world, shown)
    yield "started already", ana, await ana.slash("start")
    await bo.press(await bo.slash("start"), "starter:")
    yield f"{REFUSAL} not an admin", cy, await cy.slash("tournament start")


async def capture_leg(world, ana):
    yield "wild", ana, (shown := await ana.slash("capture"))
    yield f"{REFUSAL} busy", ana, (busy := await ana.slash("capture"))
    yield "watch", ana, (shown := await ana.press(busy, "watch:"))
    async for stop in overlay_stops("wild", ana, shown):
        yield stop
    yield "caught", ana, await ana.press(shown, "throw:")
    number = shown.control("share:creature:")["custom_id"].rpartition(":")[2]
    await ana.press_stale(shown, f"recruit:{ana.id}:{number}")  # only a full team is offered this button
    yield "recruited", ana, shown
    yield "wild again", ana, (shown := await ana.press(shown, "capture"))
    yield "wild fought out", ana, await finish(world, shown)
    if shown.controls("throw:"):
        yield "home with an open encounter", ana, (home := await ana.slash("start"))
        yield "wild returned to", ana, await ana.press(home, "capture")
    while shown.controls("throw:"):
        await ana.press(shown, "throw:")
    yield "wild settled", ana, shown
    with mock.patch.object(nerve, "is_outmatched", return_value=True):
        await ana.press(shown, "capture")
    yield "wild hurried", ana, await ana.press(shown, "hurry:")
    while shown.controls("throw:"):
        await ana.press(shown, "throw:")


async def duels_leg(world, ana, bo, ruleset):
    yield f"{ruleset} calc", ana, await ana.slash("calc", attacker="#7", defender="#1", ruleset=ruleset)
    await ana.slash("duel challenge", opponent=bo, format=ruleset)
    yield f"{ruleset} challenge", bo, (shown := newest(bo, "accept:"))
    yield f"{ruleset} spectators", bo, await bo.press(shown, "accept:")
    async for stop in battle_stops(world, f"{ruleset} duel", ana, panel := panel_of(ana), overlays=True):
        yield stop
    yield f"{ruleset} spectators under way", bo, shown
    yield f"{ruleset} panel restored", ana, (restored := await ana.press(shown, "controls:"))
    yield f"{ruleset} panel moved", ana, panel
    yield f"{ruleset} panel at the end", ana, await finish(world, restored)
    await world.wait(6)
    yield f"{ruleset} duel over", ana, shown
    yield f"{ruleset} replay", ana, (shown := await ana.press(shown, "replay:"))
    yield f"{ruleset} film", ana, (film := await ana.press(shown, "film:"))
    yield f"{ruleset} film shared", bo, await ana.press(film, "share:")
    for number, moment in enumerate(shown.controls("replay_moment:"), 1):
        yield f"{ruleset} moment {number}", ana, await ana.press(shown, moment["custom_id"])
    yield f"{ruleset} log", ana, await ana.press(shown, "replay:")
    yield f"{ruleset} whole log", ana, await ana.press(shown, "replay_all:")
    yield f"{ruleset} hit", ana, await ana.press(shown, "replay_hit:")
    for hit in offered(shown, "replay_hit:"):
        if (await ana.press(shown, "replay_hit:", hit)).controls("calc:"):  # a miss has no range
            yield f"{ruleset} hit's range", ana, await ana.press(shown, "calc:")
            break
    for kind, options in (("practice", {}), ("ghost", {"opponent": bo})):
        shown = await ana.slash("duel practice", format=ruleset, **options)
        async for stop in battle_stops(world, f"{ruleset} {kind}", ana, shown):
            yield stop
        yield f"{ruleset} {kind} over", ana, await give_up(ana, shown)
