"""Boards, rules and a server's set-up."""

from engine.game.core.paging import PAGE_SIZE
from tests.support.admin import choose, hub, manage, step, summary, switch_off
from tests.support.tour.steps import REFUSAL, offered


async def standings_leg(ana, bo):
    yield "profile", ana, await ana.slash("profile")
    yield "another's profile", ana, await ana.slash("profile", member=bo)
    shown = await ana.slash("leaderboard", board="duel")
    yield "leaderboard of another ruleset", ana, await ana.press(shown, "ladders:", "formation")
    shown = await ana.slash("leaderboard")
    for kind in offered(shown, "boards:"):
        yield f"leaderboard {kind}", ana, await ana.press(shown, "boards:", kind)


async def rules_leg(ana):
    shown = await ana.slash("ruleset show")
    for section in offered(shown, "rule_part:"):
        yield f"rules {section}", ana, await ana.press(shown, shown.controls("rule_part:")[-1]["custom_id"], section)
    yield "rules exported", ana, (shown := await ana.slash("ruleset export"))
    exported = await shown.message.attachments[0].read()
    yield "rules preview", ana, (shown := await ana.slash("ruleset preview", key="tempo.damage_scale", value="10"))
    yield "rules applied", ana, await ana.press(shown, "confirm:rule:")
    yield "rules imported", ana, await ana.slash("ruleset import", file=("rules.toml", exported))
    yield "ruleset chosen", ana, await ana.slash("ruleset set", key="ruleset", value="formation")
    for coins in range(1, PAGE_SIZE):  # for a second page of history
        shown = await ana.slash("ruleset set", key="daily_coins", value=str(coins))
    yield "rule set", ana, shown
    yield f"{REFUSAL} bad value", ana, await ana.slash("ruleset set", key="daily_coins", value="-1")
    yield "rule undone", ana, await ana.slash("ruleset undo")
    yield "rule redone", ana, await ana.press(ana.inbox[-1], "rule_step:redo")
    yield "rules question", ana, await ana.slash("ruleset import", file=("rules.toml", b"throws = 5"))
    first, second = [each["name"] for each in await ana.suggest("ruleset add", "value", "", key="banned_moves")][:2]
    yield "rule added to", ana, await ana.slash("ruleset add", key="banned_moves", value=first)
    yield "rule list question", ana, await ana.slash("ruleset set", key="banned_moves", value=second)
    yield "rule removed from", ana, await ana.slash("ruleset remove", key="banned_moves", value=first)
    yield "rules reset", ana, (shown := await ana.slash("ruleset reset"))
    yield "rules were reset", ana, await ana.press(shown, "confirm:rule:")
    yield "revisions", ana, (shown := await ana.press(await ana.slash("rules"), "revisions:"))
    yield "revisions page 2", ana, await ana.press(shown, "revisions::2")
    yield "revisions opened", ana, await ana.press(shown, "revision:")


async def admin_leg(world, ana, bo):
    yield "spawns on", ana, await choose(ana, "spawns", world.channel)
    await world.wait(5)
    yield "spawn", bo, (shown := bo.inbox[-1])
    yield "spawn claimed", bo, await bo.press(shown, "claim:")
    world.skip(120)
    await world.wait(5)
    yield "spawn drawn", bo, shown
    yield "spawns off", ana, await switch_off(ana, "spawns")
    yield "arena channel", ana, await choose(ana, "channel", world.channel)
    yield "channel unlisted", ana, await ana.press(await step(ana, "channel"), "setup_unlist")
    yield "set-up done", ana, await summary(ana)
    yield "hub", ana, (shown := await hub(ana))
    yield "check from the hub", ana, await ana.press(shown, "admin_check")
    yield "season from the hub", ana, await ana.press(shown, "season_end")
    yield "activity from the hub", ana, await ana.press(await hub(ana), "admin_activity")
    yield "activity", ana, await ana.slash("arena activity")
    yield "arena check", ana, await ana.slash("arena check")
    yield "member", ana, (shown := await manage(ana, bo))
    yield "coins given", ana, await ana.fill(shown, "member_coins:", {"number": "5"})
    yield "species to give", ana, await ana.press(shown, "member_species:")
    menu = shown.control("member_pick_species:")
    form = await ana.actor.select(shown.message, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    yield "creature given", ana, await ana.submit(form, {})
    yield "ban question", ana, await ana.press(shown, "member_ban:")
    yield "ban declined", ana, await ana.press(shown, "member:")
    yield "ban confirmed", ana, await ana.press(await ana.press(shown, "member_ban:"), "confirm:ban")
    yield "battle pictures off", ana, await ana.press(await ana.press(shown, "admin"), "admin_stage:off")
    await ana.press(shown, "admin_stage:on")
    yield "banned member", ana, await ana.press(shown, "member_banned")
    yield "ban lifted", ana, await ana.press(shown, "member_unban:")
    yield "live board's step", ana, (shown := await choose(ana, "board", world.channel))
    yield "live board's kind", ana, await ana.press(shown, "setup_board:kind", "wins")
    await switch_off(ana, "board")
    yield "banned", ana, await ana.slash("arena ban", member=bo)
    yield f"{REFUSAL} banned", bo, await bo.slash("capture")
    yield "unbanned", ana, await ana.slash("arena unban", member=bo)
    yield "ban of oneself", ana, (shown := await ana.slash("arena ban", member=ana, days=1))
    await ana.press(await ana.press(shown, "confirm:ban_as"), "member_unban:")
    yield "season", ana, (shown := await ana.slash("arena season"))
    yield "season begun", ana, await ana.press(shown, "confirm:season")
    yield "old season", ana, await ana.slash("leaderboard", season=1, board="ascent", format="formation")
    yield "help for admins", ana, await ana.slash("help", topic="admin")
    yield "audit", ana, (shown := await ana.slash("arena audit"))
    yield "audit last page", ana, await ana.press(shown, shown.controls("audit:")[-1]["custom_id"])
