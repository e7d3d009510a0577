"""Quests, achievements, titles, frames and reminders."""

from tests.support.playing import newest
from tests.support.quests import deal
from tests.support.tour.home import from_home, pick_member
from tests.support.tour.steps import REFUSAL, give_up


async def goals_leg(world, ana, cy):
    await cy.press(await cy.slash("start"), "starter:")
    await deal(world.game, world.who(cy), "habitat", "trade", "ruleset:tempo")
    yield "quests", cy, (shown := await cy.slash("quests"))
    yield "partner to trade with", cy, await cy.press(shown, "trade_with")
    await cy.press(await pick_member(cy, shown, ana, "trade_with"), "call_off:")
    yield "reminders", cy, (shown := await cy.press(await from_home(cy, "quests"), "reminders"))
    await cy.press(shown, "reminders:on:match")
    yield "reminders on", cy, await cy.press(shown, "reminders:on:energy")
    await cy.press(shown, "reminders:off:match")
    await cy.press(await cy.press(shown, "prefer_stage:off"), "prefer_stage:on")
    await give_up(cy, await cy.slash("capture", habitat="lakes"))
    yield "quest finished", cy, (shown := await cy.slash("quests"))
    yield "quest collected", cy, await cy.press(shown, "quests:collect")
    yield "achievements", cy, await cy.press(shown, "achievements")

    await ana.slash("arena grant", member=cy, coins=1000)
    yield "wardrobe", cy, await cy.press(shown, "wardrobe")
    yield "title to earn", cy, await cy.press(shown, "cosmetic:title", "errant")
    for kind in ("title", "frame"):
        yield f"{kind} for sale", cy, await cy.press(await cy.press(shown, "wardrobe"), f"cosmetic:{kind}")
        yield f"{kind} bought", cy, await cy.press(shown, "confirm:cosmetic")
    yield "frame taken off", cy, await cy.press(shown, "take_off:")
    await cy.press(shown, "wear:")
    yield "profile with a title", cy, await cy.slash("profile")

    world.skip(60 * (await world.game.server(world.guild.id)).rules.capture.energy_minutes)
    await world.wait(4)
    yield "energy reminder", cy, (shown := newest(cy, "reminders:stop:"))
    yield f"{REFUSAL} another's reminder", ana, await ana.press(shown, "reminders:stop:")
    yield "reminder stopped", cy, await cy.press(shown, "reminders:stop:")
