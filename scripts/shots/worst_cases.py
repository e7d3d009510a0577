"""The fullest panel of each kind of battle under each ruleset, and of a raid, frame by frame."""

from collections.abc import AsyncIterator
from typing import NamedTuple
from unittest import mock

from cli.demo import Member, Shown, World
from engine.combat.dice import dice_from
from engine.combat.mercy.gear import ITEMS
from engine.combat.registry import RULESETS
from engine.combat.stats import roll
from engine.game.creatures import editing, ownership
from engine.game.creatures.names import LONGEST_NAME
from engine.game.economy import wallet
from engine.game.tower.state import BAG_SIZE
from engine.game.wild import captures, nerve
from tests.support import climbing, playing, raids

LONGEST_MEMBER_NAME = 32
PAUSES = (2, 2, 2, 3, 3, 3, 5, 5, 8, 8, 13, 13, 21, 21)
"""Seconds between presses: close at first, then far enough apart for creatures to fall."""
PICTURED = (2, 9)


class Frame(NamedTuple):
    name: str
    viewer: Member
    shown: Shown
    pictured: bool = True
    """The others are only measured."""


async def veteran(world: World, name: str, picks: slice, locale: str = "en-US") -> Member:
    """A member with a grown team."""
    member: Member = await playing.join(world, name, locale=locale)
    async with world.game.player_scope(world.who(member), write=True) as scope:
        grown = [
            await ownership.grant(scope, each, 50, roll(dice_from(each.id))) for each in scope.pack.final_forms[picks]
        ]
        await ownership.set_lineup(scope, [each.id for each in grown])
    return member


async def worst_cases(world: World, locale: str) -> AsyncIterator[Frame]:
    admin, mentions = await world.member("Admin", admin=True), world.bot.texts.emojis.mentions
    await admin.slash("ruleset set", key="tempo.team_size", value="5")
    for look, first in (("emojis", 0), ("text", 2)):
        if look == "text":
            mentions.clear()
        ana, bo = [await _long_named(world, first + each, locale) for each in (0, 1)]
        await ana.press(await ana.slash("capture"), "throw:")  # a first capture offers only the plain ball
        async with world.game.player_scope(world.who(ana), write=True) as scope:
            for ball in {*captures.BALLS} - {captures.PLAIN}:
                await wallet.move_item(scope, ball, 99)
        for ruleset in RULESETS:
            await admin.slash("ruleset set", key="ruleset", value=ruleset)
            async for kind, panel in _battles(world, ana, bo, ruleset):
                async for frame in _frames(world, f"{ruleset} {kind}, {look}", ana, panel, every_page=kind == "duel"):
                    yield frame
        others = [bo, *[await _long_named(world, first + each, locale) for each in (4, 5, 8)]]
        await raids.raiding(ana, *others)
        async for frame in _frames(world, f"raid, {look}", ana, playing.panel_of(ana), every_page=True):
            yield frame


async def _long_named(world: World, number: int, locale: str) -> Member:
    name = f"{number} Maximiliano Wenceslau Wommbaum"[:LONGEST_MEMBER_NAME]
    member = await veteran(world, name, slice(number % 8, number % 8 + 40, 8), locale)
    for place in range(2, 7):
        await editing.rename(
            world.game, world.who(member), f"#{place}", "MW"[place % 2] * (LONGEST_NAME - 1) + "mwoab"[place - 2]
        )
    return member


async def _battles(world: World, ana: Member, bo: Member, ruleset: str) -> AsyncIterator[tuple[str, Shown]]:
    yield "duel", await playing.duel(ana, bo, format=ruleset, rated=False)
    yield "capture", await _encounter(ana, outmatched=True)
    wild = await _encounter(ana, outmatched=False)
    if len(wild.controls("throw:")) != len(captures.BALLS):
        raise LookupError(f"the capture does not offer every ball:\n{wild.text}")
    yield "tough capture", wild
    await ana.slash("tower climb", ruleset=ruleset)
    await climbing.alter(world.game, world.who(ana), floor=12, **_full_bag(ruleset))
    yield "floor", await ana.press(await ana.slash("tower climb"), "enter:")
    await ana.press(await ana.slash("tower leave"), "confirm:leave")
    yield "guided fight", await ana.press(await ana.slash("help"), "lesson")


async def _encounter(member: Member, *, outmatched: bool) -> Shown:
    with mock.patch.object(nerve, "is_outmatched", return_value=outmatched):
        shown = await member.slash("capture")
        return shown if shown.controls("move:") else await member.press(shown, "capture:")  # lets the last one go


def _full_bag(ruleset: str) -> dict[str, list[str]]:
    """Only mercy takes items into a battle."""
    return {"items": [*ITEMS, *ITEMS][:BAG_SIZE]} if ruleset == "mercy" else {}


async def _frames(world: World, name: str, member: Member, panel: Shown, *, every_page: bool) -> AsyncIterator[Frame]:
    yield Frame(f"{name}: start", member, panel)
    page = 0
    if panel.controls("guide:"):  # it has help's place until the first tap
        await member.press(panel, "move:")
    while not panel.control("explain:")["custom_id"].endswith(":0"):
        page += 1
        yield Frame(f"{name}: help {page}", member, await member.press(panel, "explain:"), every_page)
    await member.press(panel, "explain:")
    yield Frame(f"{name}: give up?", member, await member.press(panel, "forfeit:"))
    await member.press(panel, "watch:")
    for number, seconds in enumerate(PAUSES):
        if not (moves := panel.controls("move:")):
            break
        await member.press(panel, moves[number % len(moves)]["custom_id"])
        yield Frame(f"{name}: press {number + 1}", member, panel, number in PICTURED)
        world.skip(seconds - 2)
        await world.wait(2.1)
        yield Frame(f"{name}: after press {number + 1}", member, panel, False)
    if panel.controls("forfeit:"):
        await playing.give_up(member, panel)
    await world.wait(3)
    yield Frame(f"{name}: end", member, panel)
