"""Who the computer members are, and how they take their turns."""

import contextlib
import dataclasses
import functools
import random
from collections.abc import Sequence

from cli.demo import internals
from cli.demo.computers.computer import Computer, Seen
from cli.demo.computers.earlier_weeks import invent_earlier_weeks
from cli.demo.computers.habits import HABITS
from cli.demo.computers.past import play_the_past
from cli.demo.members import Shown
from cli.demo.world import World
from engine.game.core.messages import Refusal

NAMES = ("Anvil", "Bucket", "Compass", "Drum", "Kettle", "Lantern", "Magnet")


async def add_computer_members(world: World) -> list[Computer]:
    """From then on they act whenever `world.wait` passes time. Call it early: their past moves the clock by minutes."""
    members = [await world.member(f"{name} Bot", admin=name == NAMES[0]) for name in NAMES]
    backstage = world.guild.create_text_channel("backstage")  # so that the arena's channel starts empty
    await world.wait(0)
    await play_the_past(world, [dataclasses.replace(each, channel=backstage) for each in members])
    await invent_earlier_weeks(world)
    fellows = frozenset(each.id for each in members)
    computers = [Computer(world, each, place, fellows, random.Random(place)) for place, each in enumerate(members)]
    world.every_second.append(functools.partial(_take_turns, world, computers))
    return computers


async def _take_turns(world: World, computers: Sequence[Computer]) -> None:
    messages = [
        (shown.message, [Seen(shown, each["custom_id"]) for each in shown.controls()])
        for shown in map(Shown, internals.messages(world.env, world.channel.id))
    ]
    for me in computers:
        me.look([each for sent, buttons in messages if internals.is_visible(sent, me.member.id) for each in buttons])
        with contextlib.suppress(Refusal):  # an admin may have banned it
            for habit in HABITS:
                await habit(me)
