"""Deeds that take a few taps."""


async def teammate(member, number):
    return await member.press(await member.slash("team show"), "teammate", str(number))


async def take_out(member, number):
    return await member.press(await teammate(member, number), "bench:")


async def move_to(member, number, place):
    return await member.press(await teammate(member, number), f"place:{number}:{place}")


async def manage(admin, deed=None, member=None):
    """The screen that runs the newest tournament, or its question about a deed to `member` or their match."""
    shown = await admin.press(await admin.slash("tournament show"), "tournament_manage:")
    if not deed:
        return shown
    options = shown.control(f"tournament_{deed}:").get("options", [])
    picked = [each["value"] for each in options if member.actor.name in each["label"]]
    assert picked or not member
    return await admin.press(shown, f"tournament_{deed}:", *picked[:1])
