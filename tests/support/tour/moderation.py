"""Reports, timed bans and new accounts."""

from tests.support.admin import hub
from tests.support.playing import join
from tests.support.seasons import pick
from tests.support.tour.steps import REFUSAL


async def moderation_leg(world, ana, bo):
    words = {"text": "…"}
    yield "report", bo, (shown := await bo.press(await bo.slash("help"), "report"))
    yield "trade to report", bo, await bo.press(shown, "report:trade")
    yield "trade reported", bo, await bo.fill(shown, "report:write", words)
    await pick(bo, shown := await bo.press(await bo.slash("help"), "report"), "report:member", ana.actor)
    yield "name to report", bo, shown
    shown = await bo.press(await bo.slash("help"), "report")
    yield "fault reported", bo, await bo.fill(shown, "report:write:fault", words)
    await ana.slash("arena ban", member=bo, days=2, reason="…")
    yield f"{REFUSAL} banned for a time", bo, (shown := await bo.slash("daily"))
    yield "ban appealed", bo, await bo.fill(shown, "report:write:appeal", words)
    yield "hub with reports", ana, (shown := await hub(ana))
    yield "reports", ana, await ana.press(shown, "reports")
    yield "report closed", ana, await ana.press(shown, "reports:close")
    await ana.press(await ana.press(shown, "admin"), "member_banned")
    yield "ban changed", ana, await ana.fill(shown, "ban_terms:", {"days": "1"})
    await ana.press(shown, "member_unban:")
    new = await join(world, "D", days_old=1, locale=world.locale_of(ana.id))
    yield "market for a new account", new, (shown := await new.slash("market browse"))
    yield f"{REFUSAL} new account", new, await new.press(shown, "market:choose")
    yield "gift to a new account", ana, (shown := await ana.slash("trade", member=new, coins=1))
    await ana.press(shown, "call_off:")
