"""The home screen, sharing, and the commands on a member."""

from cli.demo.members import Shown
from tests.support.tour.steps import REFUSAL


async def right_click(member, name, target):
    return Shown((await member.actor.context_menu(member.channel, name, target.actor)).response)


async def pick_member(member, shown, target, menu="opponent"):
    await member.actor.select(shown.message, [target.actor], custom_id=shown.control(menu)["custom_id"])
    return member.inbox[-1]


async def from_home(member, place):
    """Its button is on the home screen or under More."""
    shown = await member.slash("start")
    return await member.press(shown if shown.controls(place) else await member.press(shown, "places"), place)


async def home_leg(world, ana, bo):
    yield "home", ana, (shown := await ana.slash("start"))
    yield "more places", ana, await ana.press(shown, "places")
    yield "tower rulesets", ana, await ana.press(await from_home(ana, "climb"), "tower_rulesets")
    yield "own profile from home", ana, (shown := await from_home(ana, "profile"))
    yield "profile shared", ana, await ana.press(shown, "share:")
    yield f"{REFUSAL} shared twice", ana, await ana.press(shown, "share:")
    yield "duel menu", ana, await ana.press(await ana.press(shown, "home"), "duel")
    yield "challenge from home", ana, (offer := await pick_member(ana, shown, bo))
    await bo.press(offer, "decline:")
    for name, command, options in (
        ("creature", "creature info", {"creature": "#1"}),
        ("board", "leaderboard", {"board": "collection"}),
    ):
        world.skip(20)
        yield f"{name} shared", ana, await ana.press(await ana.slash(command, **options), "share:")
