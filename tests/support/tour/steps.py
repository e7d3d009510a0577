"""What the legs of the tour share."""

from tests.support import playing

NAMES = ("Ana", "Bo", "Cy")
REFUSAL = "refusal"
"""Starts the name of each stop that is meant to be refused."""


def choices_of(world, command, option):
    return [each.value for each in world.bot.tree.get_command(command).get_parameter(option).choices]


def offered(shown, prefix):
    return [each["value"] for each in shown.control(prefix)["options"]]


async def battle_stops(world, name, member, shown, *, overlays=False):
    yield name, member, shown
    if overlays:
        async for stop in overlay_stops(name, member, shown):
            yield stop
    await member.press(shown, "move:")
    await world.wait(4)
    yield f"{name} under way", member, shown


async def overlay_stops(name, member, shown):
    """Each page of a panel's help, and the question before giving up."""
    if shown.controls("guide:"):  # it has help's place until the first tap
        yield f"{name} begun", member, await member.press(shown, "move:")
    while shown.controls("move:") and not shown.control("explain:")["custom_id"].endswith(":0"):
        page = shown.control("explain:")["custom_id"].rpartition(":")[2]
        yield f"{name} help {page}", member, await member.press(shown, "explain:")
        if page == "1":
            await member.press(await member.press(shown, "stage:off"), "stage:on")
    yield f"{name} give up", member, await member.press(await member.press(shown, "watch:"), "forfeit:")
    await member.press(shown, "watch:")


async def give_up(member, shown):
    return await playing.give_up(member, shown) if shown.controls("forfeit:") else shown
