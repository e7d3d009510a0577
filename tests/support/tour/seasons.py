"""The set-up screen, and a season that ends on its schedule."""

from tests.support.admin import choose, set_schedule, step, switch_off
from tests.support.seasons import pick, put_rating
from tests.support.tour.steps import REFUSAL, offered


async def seasons_leg(world, ana, bo):
    yield "setup", ana, (shown := await ana.slash("arena setup"))
    yield "setup, next step", ana, await ana.press(shown, "setup:spawns")
    for name in offered(shown, "setup:jump"):
        yield f"setup {name}", ana, await ana.press(shown, "setup:jump", name)
    yield "announcements", ana, (shown := await step(ana, "announcements"))
    yield "announcements picked", ana, await pick(ana, shown, "setup_pick:", world.channel)
    yield "time zone", ana, (shown := await ana.slash("arena timezone", zone="UTC+1"))
    yield "time zone typed", ana, await ana.fill(shown, "setup_zone", {"zone": "-3"})
    yield f"{REFUSAL} time zone", ana, await ana.slash("arena timezone", zone="+99")
    yield "champion role", ana, await choose(ana, "champion", world.guild.create_role("1"))
    yield "schedule", ana, (shown := await set_schedule(ana, "month"))
    yield "schedule picked", ana, await ana.press(shown, "setup_season:period", "week")
    await put_rating(world.game, world.who(bo), 1200)
    yield "this season", bo, (shown := await bo.slash("season"))
    await ana.slash("ruleset set", key="daily_coins", value="7")
    ends_at = (await world.game.server(world.guild.id)).season_ends_at
    for name, at in (
        ("rules announced", world.game.clock.now() + 130_000),
        ("warning", ends_at - 60_000),
        ("ended", ends_at),
    ):
        world.skip((at - world.game.clock.now()) / 1000)
        await world.wait(4)
        yield name, bo, bo.inbox[-1]
    yield "hall of fame", bo, (shown := await bo.press(await bo.slash("season"), "hall"))
    yield "back to the season", bo, await bo.press(shown, "season")
    yield "audit of seasons", ana, await ana.slash("arena audit")
    await set_schedule(ana, "hand")
    await switch_off(ana, "champion")
    shown = await ana.press(await ana.slash("arena setup"), "setup:jump", "announcements")
    yield "announcements off", ana, await ana.press(shown, "setup_off:")
