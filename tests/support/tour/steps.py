"""What the legs of the tour share."""

from tests.support import playing

NAMES = ("Ana", "Bo", "Cy")
REFUSAL = "refusal"
"""Starts the name of each stop that is meant to be refused."""


def choices_of(world, command, option):
    return [each.value for each in world.bot.tree.get_command(command).get_parameter(option).choices]


def offered(shown, prefix):
    return [each["value"] for each in shown.control(prefix)["options"]]


async def battle_stops(world, name, member, shown):
    yield name, member, shown
    await member.press(shown, "move:")
    await world.wait(4)
    yield f"{name} under way", member, shown


async def give_up(member, shown):
    return await playing.give_up(member, shown) if shown.controls("forfeit:") else shown
