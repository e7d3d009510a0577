"""Events, from the ready-made ones to the end of one."""

from tests.support.tour.steps import NAMES, REFUSAL


async def events_leg(world, ana, bo):
    yield "no events", ana, (shown := await ana.slash("arena event"))
    yield "event of double XP", ana, await ana.press(shown, "event_ready:xp")
    await world.wait(2)
    yield "event announced", bo, (news := bo.inbox[-1])
    yield "event of an element", ana, await ana.press(await ana.press(shown, "events"), "event_ready:element")
    species = {"species": world.game.pack.final_forms[0].name}
    yield "event of a species", ana, await ana.fill(await ana.press(shown, "events"), "event_species", species)
    yield "home during events", bo, await bo.slash("start")
    yield "rule under an event", ana, await ana.slash("ruleset set", key="xp_factor", value="1.5")
    await ana.slash("ruleset undo")
    later = {"name": NAMES[0], "hours": 4, "key": "throws", "value": "5", "start": "friday 20:00", "weekly": True}
    yield "event planned", ana, (shown := await ana.slash("arena event", **later))
    yield f"{REFUSAL} event twice", ana, await ana.slash("arena event", **later)
    yield "event's rule", ana, await ana.press(shown, "rule:")
    yield "event replanned", ana, await ana.fill(await ana.press(shown, "rules:"), "event_form:", {"hours": "5"})
    yield "event's start asked", ana, await ana.press(shown, "event_begin:")
    yield "event begun early", ana, await ana.press(shown, "confirm:event_begin:")
    yield "event's end asked", ana, await ana.press(shown, "event_stop:")
    yield "events", ana, await ana.press(shown, "confirm:event")
    while world.game.servers[world.guild.id].events:
        await ana.press(await ana.press(await ana.press(shown, "event_open"), "event_stop:"), "confirm:event")
    await world.wait(2)
    yield "event over", bo, news
