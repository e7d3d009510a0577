"""The rules editor, on the server and on a duel format from its making to its deletion."""

from engine.game.admin.revisions import HISTORY_PAGE
from tests.support.rules import manage, open_rule
from tests.support.tour.steps import NAMES, REFUSAL, offered


async def formats_leg(ana, bo):
    """Its formats are named after members, whose names are in no language."""
    first, second = NAMES[2], NAMES[1]
    yield "formats", bo, (shown := await bo.slash("rules"))
    yield "format rental", bo, await bo.press(shown, "rules::", "rental")
    yield "format made", ana, (shown := await ana.fill(await manage(ana), "format_form:", {"name": first}))
    key = shown.control("rules_manage:")["custom_id"].partition(":")[2]
    yield "format tools", ana, await ana.press(shown, "rules_manage:")
    yield "format made default", ana, await ana.press(shown, "format_default:")
    await ana.press(shown, "rules_manage:")
    yield "format renamed by form", ana, await ana.fill(shown, f"format_form:{key}", {"name": second})
    yield "format renamed", ana, await ana.slash("format rename", format=key, name=first)
    yield "format default dropped", ana, await ana.slash("format default")
    yield f"{REFUSAL} no such format", ana, await ana.slash("rules", format="0000")
    yield "format number", ana, (shown := await open_rule(ana, "battle.level_cap", format=key))
    yield "format number set", ana, await ana.fill(shown, "rule_form:", {"value": "10"})
    yield "format undone", ana, await ana.press(shown, "rule_step:undo")
    yield "format redone", ana, await ana.press(shown, "rule_step:redo")
    yield "format number reset", ana, await ana.press(await ana.press(shown, "rule:"), "rule_drop:")
    yield "format choice", ana, (shown := await open_rule(ana, "entry.evened_rolls", format=key))
    yield "format choice set", ana, await ana.press(shown, "rule_set:", "true")
    yield "format bans", ana, (shown := await open_rule(ana, "battle.banned_species", format=key))
    yield "format banned", ana, await ana.press(shown, "rule_set:", *offered(shown, "rule_set:")[:8])
    yield "format elements", ana, (shown := await open_rule(ana, "entry.elements", format=key))
    yield "format limited", ana, await ana.press(shown, "rule_set:", "water", "ice")
    yield "format shown", bo, (shown := await bo.slash("rules", format=key))
    yield "format exported", bo, (exported := await bo.press(shown, "rules_export:"))
    file = ("format.toml", await exported.message.attachments[0].read())
    yield "format history", bo, await bo.press(shown, "revisions:")
    yield "format revision", bo, await bo.press(shown, "revision:", str(HISTORY_PAGE))
    yield "format to reset", ana, (shown := await ana.press(await manage(ana, format=key), "rules_reset:"))
    yield "format reset", ana, await ana.press(shown, "confirm:rule:")
    yield "format imported", ana, await ana.fill(await manage(ana, format=key), "rules_upload:", {"file": file})
    yield "format ladder", bo, await bo.press(await bo.slash("leaderboard", format="rental"), "ladders:", key)
    yield "format copied", ana, (shown := await ana.slash("format create", name=second, copy="rental"))
    yield "format to delete by button", ana, await ana.press(await ana.press(shown, "rules_manage:"), "format_delete:")
    yield "format to delete", ana, (shown := await ana.slash("format delete", format=first))
    yield "format deleted", ana, await ana.press(shown, "confirm:format_delete:")
    yield "audit of formats", ana, await ana.slash("arena audit")
