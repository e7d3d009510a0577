"""Climbs, saves and the delve."""

from engine.game.tower.state import Wanderer
from tests.support.admin import manage
from tests.support.climbing import alter, twisted_lobby
from tests.support.playing import finish
from tests.support.tour.steps import NAMES, REFUSAL, battle_stops, give_up


async def climb_leg(world, ana, ruleset):
    yield f"{ruleset} lobby", ana, (shown := await ana.slash("tower climb", ruleset=ruleset))
    async for stop in battle_stops(world, f"{ruleset} floor", ana, await ana.press(shown, "enter:"), overlays=True):
        yield stop
    yield f"{ruleset} floor over", ana, await finish(world, shown)
    yield f"{ruleset} leave", ana, (shown := await ana.slash("tower leave"))
    yield f"{ruleset} left", ana, await ana.press(shown, "confirm:leave")


async def route_leg(world, ana):
    shown = await ana.slash("tower climb", ruleset="mercy")
    yield "wayside", ana, await ana.press(shown, "wayside:")
    yield "stray", ana, await ana.press(shown, "stray:")
    yield "stray over", ana, await finish(world, shown)
    yield "save point", ana, await ana.press(await ana.press(shown, "wayside:"), "savepoint:")
    yield "ware bought", ana, await ana.press(shown, "ware:", "cheese_bun")
    yield "stance", ana, await ana.press(shown, "stance:")
    yield "swept", ana, await ana.press(shown, "sweep:")
    await alter(world.game, world.who(ana), wanderer=Wanderer(hp=5))  # standing orders may have dodged everything
    yield "item used", ana, await ana.press(shown := await ana.slash("tower climb"), "apply:")
    yield "inn", ana, await ana.press(await ana.press(shown, "wayside:"), "inn:")
    await alter(world.game, world.who(ana), gold=99, items=["chili_drop"], wanderer=Wanderer(hp=9, weapon="iron_ladle"))
    shown = await ana.press(await ana.slash("tower climb"), "wayside:")
    yield "weaker gear", ana, await ana.press(shown, "ware:", "wooden_spoon")
    yield "weaker gear declined", ana, await ana.press(shown, "lobby:")
    await ana.press(shown, "wayside:")
    yield "weaker gear bought", ana, await ana.press(await ana.press(shown, "ware:", "wooden_spoon"), "confirm:ware")
    yield "battle item", ana, await ana.press(await ana.press(shown, "lobby:"), "apply:", "chili_drop")
    yield "battle item used", ana, await ana.press(shown, "confirm:apply")
    yield "murder level", ana, await ana.fill(await manage(ana, ana), "member_murder:", {"number": "2"})
    await alter(world.game, world.who(ana), items=["corn_cake", "clay_tonic"], wanderer=Wanderer())
    yield "bag in battle", ana, (shown := await ana.press(await ana.slash("tower climb"), "enter:"))
    yield "item from the bag", ana, await ana.press(shown, "eat:", "clay_tonic")
    await finish(world, shown)
    yield "climb status", ana, await ana.slash("tower climb")


async def saves_leg(ana):
    yield "saved", ana, await ana.slash("save create", slot=1, name=NAMES[0])
    yield "saves", ana, (shown := await ana.slash("save list"))
    yield "overwrite", ana, await ana.press(shown, "store", "1")
    yield "overwritten", ana, await ana.press(shown, "confirm:overwrite")
    yield "load", ana, await ana.press(shown, "load", "0")
    lobby = await ana.press(await ana.press(shown, "saves"), "climb")
    yield "fallen", ana, await give_up(ana, await ana.press(lobby, "enter:"))
    yield "afresh, in place of another climb", ana, await ana.press(lobby, "climb:")
    yield "begun afresh", ana, await ana.press(lobby, "confirm:afresh")
    yield "load after a fall", ana, (shown := await ana.slash("save load", slot=1))
    yield "loaded", ana, await ana.press(shown, "confirm:load")
    yield "delete save", ana, (shown := await ana.slash("save delete", slot=1))
    yield "save deleted", ana, await ana.press(shown, "confirm:delete")
    await ana.press(await ana.slash("tower leave"), "confirm:leave")


async def delve_leg(world, ana):
    yield "opening rushed", ana, (shown := await ana.press(await ana.slash("tower climb"), "sweep:"))
    while not shown.controls("boon:"):
        await finish(world, await ana.press(shown, "enter:"))
    yield "boons", ana, shown
    yield "boon chosen", ana, await ana.press(shown, "boon:")
    shown = await twisted_lobby(world, ana)
    yield "twists", ana, shown
    yield "squad sent", ana, await ana.press(shown, "squad:")
    await alter(world.game, world.who(ana), floor=7)
    yield "delve", ana, (shown := await ana.slash("delve"))
    outdated = await ana.slash("delve")
    async for stop in battle_stops(world, "delve room", ana, await ana.press(shown, "enter:"), overlays=True):
        yield stop
    yield "delve room over", ana, await finish(world, shown)
    yield f"{REFUSAL} moved on", ana, (shown := await ana.press(outdated, "enter:"))
    shown = await ana.press(shown, "delve")
    while shown.controls("enter:") or shown.controls("boon:"):
        await give_up(ana, await ana.press(shown, "boon:" if shown.controls("boon:") else "enter:"))
    yield "delve over", ana, shown
