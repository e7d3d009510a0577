"""Duel formats, from the list to a deletion."""

from tests.support.tour.steps import NAMES, REFUSAL


async def formats_leg(ana, bo):
    """Its formats are named after members, whose names are in no language."""
    first, second = NAMES[2], NAMES[1]
    yield "formats", bo, (shown := await bo.slash("format list"))
    yield "format rental", bo, await bo.press(shown, "format", "rental")
    yield "formats again", bo, await bo.press(shown, "formats")
    yield "format made", ana, (shown := await ana.fill(await ana.slash("format list"), "format_new", {"name": first}))
    key = shown.control("format_more:")["custom_id"].partition(":")[2]
    answers = {"entry.legendaries": "0", "entry.evened_rolls": "true"}
    yield "rules of a format filled in", ana, await ana.fill(shown, f"format_form:{key}:entry", answers)
    yield "rules of a format undone by button", ana, await ana.press(shown, "format_undo:")
    yield "rules of a format redone by button", ana, await ana.press(shown, "format_redo:")
    yield "format more", ana, await ana.press(shown, "format_more:")
    yield "format made default", ana, await ana.press(shown, "format_default:")
    await ana.press(shown, "format_more:")
    yield "format renamed by form", ana, await ana.fill(shown, f"format_form:{key}:name", {"name": second})
    yield "format renamed", ana, await ana.slash("format rename", format=key, name=first)
    yield "format default dropped", ana, await ana.slash("format default")
    yield "rules of a format set", ana, await ana.slash("format set", format=key, key="level_cap", value="10")
    yield f"{REFUSAL} no such format", ana, await ana.slash("format show", format="0000")
    shown = await ana.slash("format preview", format=key, key="damage_scale", value="10")
    yield "rules of a format previewed", ana, shown
    yield "rules of a format applied", ana, await ana.press(shown, "confirm:format:")
    species = ",".join(each["value"] for each in (await ana.suggest("format ban", "species", "", format=key))[:8])
    yield "rules of a format ban", ana, await ana.slash("format ban", format=key, species=species)
    yield "format shown", bo, (shown := await bo.slash("format show", format=key))
    yield "format bans", bo, await bo.press(shown, "format_bans:")
    yield "rules of a format unban", ana, await ana.slash("format unban", format=key, species=species)
    yield "rules of a format undone", ana, await ana.slash("format undo", format=key)
    yield "rules of a format redone", ana, await ana.slash("format redo", format=key)
    yield "revisions of a format", bo, (shown := await bo.slash("format history", format=key))
    yield "revisions of a format, page 2", bo, await bo.press(shown, "format_history:")
    yield "revisions of a format opened", bo, await bo.press(shown, "format_revision:", "2")
    yield "format exported", bo, (shown := await bo.slash("format export", format=key))
    file = ("format.toml", await shown.message.attachments[0].read())
    yield "rules of a format to reset", ana, (shown := await ana.slash("format reset", format=key))
    yield "rules of a format reset", ana, await ana.press(shown, "confirm:format:")
    yield "rules of a format to import", ana, (shown := await ana.slash("format import", file=file))
    await ana.press(await ana.press(shown, "confirm:format:"), "format_more:")
    yield "format exported by button", ana, await ana.press(shown, "format_export:")
    yield "rules of a format to reset by button", ana, await ana.press(shown, "format_reset:")
    yield "format ladder", bo, await bo.press(await bo.slash("leaderboard", format="rental"), "ladders:", key)
    yield "format copied", ana, (shown := await ana.slash("format create", name=second, copy="rental"))
    yield "format to delete by button", ana, await ana.press(await ana.press(shown, "format_more:"), "format_delete:")
    yield "format to delete", ana, (shown := await ana.slash("format delete", format=first))
    yield "format deleted", ana, await ana.press(shown, "confirm:format_delete:")
    yield "audit of formats", ana, await ana.slash("arena audit")
