"""An admin's taps on the set-up screen and on a member's screen."""

from tests.support.seasons import pick


async def step(admin, name):
    return await admin.press(await admin.slash("arena setup"), "setup:jump", name)


async def choose(admin, name, handle):
    """A channel or a role. Returns the answer."""
    shown = await step(admin, name)
    menu = shown.control("setup_pick:")["custom_id"]
    return admin._answer(await admin.actor.select(shown.message, [handle], custom_id=menu))


async def switch_off(admin, name):
    return await admin.press(await step(admin, name), "setup_off:")


async def set_language(admin, language):
    return await admin.press(await step(admin, "language"), "setup_language", language)


async def set_schedule(admin, period, **parts):
    shown = await step(admin, "seasons")
    for part, value in {"period": period, **parts}.items():
        await admin.press(shown, f"setup_season:{part}", str(value))
    return shown


async def ban(admin, member, **terms):
    """One that costs a tournament, and so asks first."""
    asked = await admin.slash("arena ban", member=member, **terms)
    assert "takes them out of" in asked.text
    return await admin.press(asked, "confirm:")


async def summary(admin):
    return await admin.press(await admin.slash("arena setup"), "setup:done")


async def hub(admin):
    return await admin.press(await admin.slash("help", topic="admin"), "admin")


async def manage(admin, member):
    return await pick(admin, await hub(admin), "member_pick", member.actor)
