"""What the computer members did before anybody came: their teams, rated duels, ladder battles and listings."""

import random
from collections.abc import Sequence

from cli.demo.computers.dealing import stock_the_market
from cli.demo.members import Member
from cli.demo.world import World

GIFTS = 2
ROUNDS = 3
ONE_SIDED_COINS = 100
"""Traded for nothing, so that `/arena member` has something to point out and reverse."""


async def play_the_past(world: World, members: Sequence[Member]) -> None:
    """The first member is an admin, and gives out the creatures."""
    pack = world.game.pack
    others = [each for each in pack.first_forms if each not in pack.starters and each.rarity != "legendary"]
    random.Random(0).shuffle(others)
    for place, member in enumerate(members):
        offer = await member.slash("start")
        starters = offer.controls("starter:")
        await member.press(offer, starters[place % len(starters)]["custom_id"])
        for gift in range(GIFTS):
            await members[0].slash(
                "arena grant", member=member, species=others[(GIFTS * place + gift) % len(others)].id
            )
    for number in range(ROUNDS):
        # A round robin by the circle method, in which the odd one out plays the ladder.
        resting, *circle = [*members[number:], *members[:number]]
        for first, second in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            await second.press(await first.slash("duel challenge", opponent=second), "accept:")
        await resting.press(await resting.slash("duel ladder"), "ladder:attack:")
        await _fight_out(world, members)
    await stock_the_market(members, others[::-1])
    offer = await members[-1].slash("trade", member=members[-2], coins=ONE_SIDED_COINS)
    for member in members[-2:]:
        await member.press(offer, "confirm:trade")


async def _fight_out(world: World, members: Sequence[Member]) -> None:
    """On standing orders, and at a stroke: drawing every frame would take most of a minute."""
    ids = {each.id for each in members}
    while caps := [
        live.record.setup.time_cap_ms
        for live in world.game.live.values()
        if not live.record.report and any(each.user_id in ids for each in live.record.participants)
    ]:
        world.skip(max(caps) / 1000)
        await world.wait(1)
