"""The home screen, sharing, and the commands on a member."""

from cli.demo.members import Shown
from tests.support.tour.steps import REFUSAL


async def right_click(member, name, target):
    return Shown((await member.actor.context_menu(member.channel, name, target.actor)).response)


async def pick_member(member, shown, target, menu="opponent"):
    await member.actor.select(shown.message, [target.actor], custom_id=shown.control(menu)["custom_id"])
    return member.inbox[-1]


async def home_leg(world, ana, bo):
    yield "home", ana, (shown := await ana.slash("start"))
    yield "own profile from home", ana, await ana.press(shown, "profile")
    yield "profile shared", ana, await ana.press(shown, "share:")
    yield f"{REFUSAL} shared twice", ana, await ana.press(shown, "share:")
    yield "duel menu", ana, await ana.press(await ana.press(shown, "home"), "duel")
    yield "challenge from home", ana, (offer := await pick_member(ana, shown, bo))
    await bo.press(offer, "decline:")
    for name, command, options in (
        ("creature", "creature info", {"creature": "#1"}),
        ("board", "leaderboard", {"board": "collection"}),
        ("replay", "replay", {}),
    ):
        world.skip(20)
        yield f"{name} shared", ana, await ana.press(await ana.slash(command, **options), "share:")
