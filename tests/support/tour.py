"""A walk through the game's screens, by commands and buttons alone."""

from typing import NamedTuple

import discord

from cli.demo.members import Member, Shown
from cogs.ui.text import language_of
from engine.combat.registry import RULESETS
from engine.game.core.paging import PAGE_SIZE
from tests.support.playing import finish

NAMES = ("Ana", "Bo", "Cy")
REFUSAL = "refusal"
"""Starts the name of each stop that is meant to be refused."""


class Stop(NamedTuple):
    name: str
    viewer: Member
    shown: Shown


async def tour(world, locale="en-US"):
    """Yields a Stop for each screen, on a fresh world. Read it before asking for the next: messages are redrawn.

    Each name comes once. The rules preview takes real seconds unless `cogs.runtime.preview.PAIRS` is lowered.
    """
    ana, bo, cy = [await world.member(name, admin=name == NAMES[0], locale=locale) for name in NAMES]
    await ana.slash("arena language", language=language_of(discord.Locale(locale)))  # spawns follow the server's
    legs = (
        *(_first_steps(world, ana, bo, cy), _capture(world, ana), _shop(ana), _collection(ana, bo), _team(ana)),
        *(_codex(ana), *(_duels(world, ana, bo, each) for each in RULESETS), _challenges(ana, bo)),
        *(*(_climb(world, ana, each) for each in RULESETS), _route(world, ana), _saves(ana), _delve(world, ana)),
        *(_trade(ana, bo), _standings(ana, bo), _rules(ana), _admin(world, ana, bo), _account(bo)),
    )
    for leg in legs:
        async for stop in leg:
            yield Stop(*stop)


def _choices(world, command, option):
    return [each.value for each in world.bot.tree.get_command(command).get_parameter(option).choices]


def _offered(shown, prefix):
    return [each["value"] for each in shown.control(prefix)["options"]]


async def _first_steps(world, ana, bo, cy):
    yield f"{REFUSAL} not started", ana, (shown := await ana.slash("capture"))
    yield "starters", ana, await ana.press(shown, "start")
    yield "starter chosen", ana, await ana.press(shown, "starter:")
    yield "help", ana, await ana.press(shown, "help")
    for topic in _choices(world, "help", "topic"):
        yield f"help {topic}", ana, (shown := await ana.slash("help", topic=topic))
    yield "tutorial", ana, (shown := await ana.press(shown, "lesson"))
    for number in range(1, 4):
        await ana.press(shown, "move:")
        await world.wait(4)
        yield f"tutorial step {number}", ana, shown
    yield "tutorial over", ana, await finish(world, shown)
    yield "started already", ana, await ana.slash("start")
    await bo.press(await bo.slash("start"), "starter:")
    yield f"{REFUSAL} not an admin", cy, await cy.slash("arena show")


async def _capture(world, ana):
    yield "wild", ana, (shown := await ana.slash("capture"))
    yield f"{REFUSAL} busy", ana, (busy := await ana.slash("capture"))
    yield "watch", ana, await ana.press(busy, "watch:")
    yield "caught", ana, await ana.press(shown, "throw:")
    yield "recruited", ana, await ana.press(shown, "recruit:")
    yield "wild again", ana, (shown := await ana.press(shown, "capture"))
    yield "wild fought out", ana, await finish(world, shown)
    while shown.controls("throw:"):
        await ana.press(shown, "throw:")
    yield "wild settled", ana, shown


async def _shop(ana):
    yield "granted coins", ana, await ana.slash("arena grant", member=ana, coins=5000)
    yield "daily", ana, (shown := await ana.press(await ana.slash("shop"), "daily"))
    yield "shop", ana, await ana.press(shown, "shop")
    for offer in _offered(shown, "buy:")[::2]:
        yield f"bought {offer}", ana, await ana.press(shown, "buy:", offer)
    yield "snack", ana, await ana.press(shown, "consume:")
    yield "drink", ana, await ana.press(shown, "consume:")
    yield f"{REFUSAL} daily", ana, await ana.slash("daily")
    yield "refunded", ana, await ana.slash("arena refund", member=ana)


async def _collection(ana, bo):
    for species in _offered(await ana.slash("codex"), "entry")[:PAGE_SIZE]:
        await ana.slash("arena grant", member=ana, species=species.split("/")[1], level=60)
    await ana.slash("arena grant", member=bo, species=species.split("/")[1], level=60)
    yield "collection", ana, (shown := await ana.slash("collection"))
    yield "collection page 2", ana, await ana.press(shown, "collection:")
    yield "creature", ana, await ana.press(shown, "inspect")
    yield "favourite", ana, await ana.press(shown, "favourite:")
    yield "moves", ana, await ana.press(shown, "moves:")
    yield "moves taught", ana, await ana.press(shown, "teach:")
    yield "collection filtered", ana, await ana.slash("collection", favourites=True, sort="level")
    for command in ("info", "moves", "favourite"):
        yield f"creature {command}", ana, await ana.slash(f"creature {command}", creature="#4")
    yield "renamed", ana, await ana.slash("creature rename", creature="#4", name=NAMES[2])
    yield "release", ana, (shown := await ana.slash("creature release", creature="#10"))
    yield "released", ana, await ana.press(shown, "confirm:release")


async def _team(ana):
    yield "team remove", ana, await ana.slash("team remove", creature="#2")
    yield "team add", ana, await ana.slash("team add", creature="#7")
    yield "team reorder", ana, await ana.slash("team reorder", creature="#1", place=3)
    for command in ("save", "use", "forget"):
        yield f"line-up {command}", ana, await ana.slash(f"team {command}", name=NAMES[0])
    yield "team find", ana, await ana.slash("team find", strong_against=(await _an_element(ana)))
    yield "team", ana, (shown := await ana.slash("team show"))
    yield "team lead", ana, await ana.press(shown, "lead", "7")
    yield "orders", ana, await ana.press(shown, "orders")
    yield "orders changed", ana, await ana.press(shown, "order:")
    yield "counters", ana, await ana.press(await ana.press(shown, "team"), "counters", "nature")
    yield "enlisted", ana, await ana.press(shown, "enlist:")
    yield "team orders", ana, await ana.slash("team orders", creature="#7")


async def _an_element(member):
    return (await member.suggest("team find", "strong_against", ""))[0]["value"]


async def _codex(ana):
    yield "codex", ana, (shown := await ana.slash("codex"))
    yield "codex page 2", ana, await ana.press(shown, "codex:")
    yield "codex species", ana, await ana.press(shown, "entry")
    yield "codex element", ana, await ana.press(shown, "entry:element")
    move = (await ana.suggest("calc", "move", ""))[0]
    yield "codex move", ana, await ana.slash("codex", entry=move["name"])
    yield f"{REFUSAL} unknown name", ana, await ana.slash("codex", entry="0000")


async def _battle(world, name, member, shown):
    yield name, member, shown
    await member.press(shown, "move:")
    await world.wait(4)
    yield f"{name} under way", member, shown


async def _duels(world, ana, bo, ruleset):
    yield f"{ruleset} calc", ana, await ana.slash("calc", attacker="#7", defender="#1", ruleset=ruleset)
    yield f"{ruleset} challenge", bo, (shown := await ana.slash("duel challenge", opponent=bo, ruleset=ruleset))
    async for stop in _battle(world, f"{ruleset} duel", ana, await bo.press(shown, "accept:")):
        yield stop
    yield f"{ruleset} duel over", ana, await finish(world, shown)
    yield f"{ruleset} replay", ana, (shown := await ana.press(shown, "replay:"))
    if shown.controls("replay_jump:"):
        yield f"{ruleset} replay later", ana, await ana.press(shown, "replay_jump:", _offered(shown, "replay_jump:")[1])
    while not shown.controls("replay_hit:"):
        await ana.press(shown, shown.controls("replay:")[-2]["custom_id"])
    yield f"{ruleset} hit", ana, await ana.press(shown, "replay_hit:")
    for kind, options in (("practice", {}), ("ghost", {"opponent": bo})):
        shown = await ana.slash(f"duel {kind}", ruleset=ruleset, **options)
        async for stop in _battle(world, f"{ruleset} {kind}", ana, shown):
            yield stop
        yield f"{ruleset} {kind} over", ana, await _give_up(ana, shown)


async def _give_up(member, shown):
    return await member.press(shown, "forfeit:") if shown.controls("forfeit:") else shown


async def _challenges(ana, bo):
    yield "quick practice", ana, (shown := await ana.press(await ana.slash("team show"), "practice"))
    await _give_up(ana, shown)
    for _ in range(PAGE_SIZE):  # for a second page of history
        shown = await bo.press(await ana.slash("duel challenge", opponent=bo, rated=False), "accept:")
        await _give_up(bo, shown)
    yield "friendly duel forfeited", ana, shown
    yield "rematch", bo, (shown := await ana.press(shown, "rematch:"))
    yield "declined", ana, await bo.press(shown, "decline:")
    yield "duel history", ana, (shown := await ana.slash("duel history"))
    yield "duel history page 2", ana, await ana.press(shown, "duels:")
    yield "replay picked", ana, await ana.press(shown, "replay_pick")
    yield "latest replay", ana, await ana.slash("replay")


async def _climb(world, ana, ruleset):
    yield f"{ruleset} lobby", ana, (shown := await ana.slash("tower climb", ruleset=ruleset))
    async for stop in _battle(world, f"{ruleset} floor", ana, await ana.press(shown, "enter:")):
        yield stop
    yield f"{ruleset} floor over", ana, await finish(world, shown)
    yield f"{ruleset} leave", ana, (shown := await ana.slash("tower leave"))
    yield f"{ruleset} left", ana, await ana.press(shown, "confirm:leave")


async def _route(world, ana):
    shown = await ana.slash("tower climb", ruleset="mercy")
    yield "stray", ana, await ana.press(shown, "stray:")
    yield "stray over", ana, await finish(world, shown)
    yield "save point", ana, await ana.press(shown, "savepoint:")
    yield "ware bought", ana, await ana.press(shown, "ware:", "cheese_bun")
    yield "stance", ana, await ana.press(shown, "stance:")
    yield "swept", ana, await ana.press(shown, "sweep:")
    yield "item used", ana, await ana.press(shown, "apply:")
    yield "inn", ana, await ana.press(shown, "inn:")
    yield "murder level", ana, await ana.slash("arena murder", member=ana, level=2)
    yield "climb status", ana, await ana.slash("tower status")


async def _saves(ana):
    yield "saved", ana, await ana.slash("save create", slot=1, name=NAMES[0])
    yield "saves", ana, (shown := await ana.slash("save list"))
    yield "overwrite", ana, await ana.press(shown, "store", "1")
    yield "overwritten", ana, await ana.press(shown, "confirm:overwrite")
    yield "load", ana, await ana.press(shown, "load", "0")
    lobby = await ana.press(await ana.press(shown, "saves"), "climb")
    yield "fallen", ana, await _give_up(ana, await ana.press(lobby, "enter:"))
    yield "load after a fall", ana, (shown := await ana.slash("save load", slot=1))
    yield "loaded", ana, await ana.press(shown, "confirm:load")
    yield "delete save", ana, (shown := await ana.slash("save delete", slot=1))
    yield "save deleted", ana, await ana.press(shown, "confirm:delete")
    await ana.press(await ana.slash("tower leave"), "confirm:leave")


async def _delve(world, ana):
    shown = await ana.slash("tower climb")
    while not shown.controls("boon:"):
        await finish(world, await ana.press(shown, "enter:"))
    yield "boons", ana, shown
    yield "boon chosen", ana, await ana.press(shown, "boon:")
    yield "delve", ana, (shown := await ana.slash("delve"))
    outdated = await ana.slash("delve")
    async for stop in _battle(world, "delve room", ana, await ana.press(shown, "enter:")):
        yield stop
    yield "delve room over", ana, await finish(world, shown)
    yield f"{REFUSAL} moved on", ana, (shown := await ana.press(outdated, "enter:"))
    shown = await ana.press(shown, "delve")
    while shown.controls("enter:") or shown.controls("boon:"):
        await _give_up(ana, await ana.press(shown, "boon:" if shown.controls("boon:") else "enter:"))
    yield "delve over", ana, shown


async def _trade(ana, bo):
    yield "trade", bo, (shown := await ana.slash("trade", member=bo, creature="#9"))
    yield "trade creature", bo, await bo.press(shown, shown.controls("offer:")[1]["custom_id"])
    yield "trade coins", ana, await ana.press(shown, "offer_coins:")
    yield "trade half confirmed", ana, await ana.press(shown, "confirm:trade")
    yield "traded", bo, await bo.press(shown, "confirm:trade")
    yield "trade history", ana, await ana.press(shown, "trades")
    yield "trade called off", ana, await ana.press(await ana.slash("trade", member=bo), "call_off:")


async def _standings(ana, bo):
    yield "profile", ana, await ana.slash("profile")
    yield "another's profile", ana, await ana.slash("profile", member=bo)
    shown = await ana.slash("leaderboard")
    yield "leaderboard of another ruleset", ana, await ana.press(shown, "board:")
    shown = await ana.slash("leaderboard")
    for kind in _offered(shown, "boards:"):
        yield f"leaderboard {kind}", ana, await ana.press(shown, "boards:", kind)


async def _rules(ana):
    shown = await ana.slash("ruleset show")
    for section in _offered(shown, "rules:"):
        yield f"rules {section}", ana, await ana.press(shown, "rules:", section)
    yield "rules exported", ana, (shown := await ana.slash("ruleset export"))
    exported = await shown.message.attachments[0].read()
    yield "rules preview", ana, (shown := await ana.slash("ruleset preview", key="tempo.damage_scale", value="10"))
    yield "rules applied", ana, await ana.press(shown, "confirm:rule:")
    yield "rules imported", ana, await ana.slash("ruleset import", file=("rules.toml", exported))
    yield "ruleset chosen", ana, await ana.slash("ruleset use", ruleset="formation")
    for coins in range(1, PAGE_SIZE):  # for a second page of history
        shown = await ana.slash("ruleset set", key="daily_coins", value=str(coins))
    yield "rule set", ana, shown
    yield f"{REFUSAL} bad value", ana, await ana.slash("ruleset set", key="daily_coins", value="-1")
    yield "rule undone", ana, await ana.slash("ruleset undo")
    yield "rules reset", ana, (shown := await ana.slash("ruleset reset"))
    yield "rules were reset", ana, await ana.press(shown, "confirm:rules_reset")
    yield "revisions", ana, (shown := await ana.slash("ruleset history"))
    yield "revisions page 2", ana, await ana.press(shown, "revisions:")


async def _admin(world, ana, bo):
    yield "spawns on", ana, await ana.slash("arena spawns", channel=world.channel)
    await world.wait(5)
    yield "spawn", bo, (shown := bo.inbox[-1])
    yield "spawn claimed", bo, await bo.press(shown, "claim:")
    world.skip(120)
    await world.wait(5)
    yield "spawn drawn", bo, shown
    yield "spawns off", ana, await ana.slash("arena spawns")
    yield "arena channel", ana, await ana.slash("arena channel", channel=world.channel)
    for command in ("show", "role", "check"):
        yield f"arena {command}", ana, await ana.slash(f"arena {command}")
    yield "banned", ana, await ana.slash("arena ban", member=bo)
    yield f"{REFUSAL} banned", bo, await bo.slash("capture")
    yield "unbanned", ana, await ana.slash("arena unban", member=bo)
    yield "season", ana, (shown := await ana.slash("arena season"))
    yield "season begun", ana, await ana.press(shown, "confirm:season")
    yield "audit", ana, (shown := await ana.slash("arena audit"))
    yield "audit last page", ana, await ana.press(shown, shown.controls("audit:")[-1]["custom_id"])


async def _account(bo):
    yield "account exported", bo, await bo.slash("account export")
    yield "account deletion", bo, (shown := await bo.slash("account delete"))
    yield "account kept", bo, await bo.press(shown, "account:")
    yield "account deleted", bo, await bo.press(await bo.slash("account delete"), "confirm:account")
