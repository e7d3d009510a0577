"""Members' reports, from where they are sent to where they are closed."""

import re

import pytest

from engine.game.admin import reports, retention
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.players import deletion, reporting
from engine.game.players.reporting import Topic
from tests.support.admin import hub
from tests.support.playing import SERVER, enrol, export, join, newest
from tests.support.seasons import pick

FAULT, ADMIN, DAY = Topic("fault"), Who(SERVER, 9, "Root"), 86_400


async def test_a_one_sided_trade_warns_and_its_report_reaches_only_the_other_admin(world, ana):
    root, mod = await world.member("Root", admin=True), await join(world, "Mod", admin=True)
    for each in (ana, mod):
        await root.slash("arena grant", member=each, species="pirua", coins=500)
    assert "far below" in (await ana.slash("market sell", creature="#2", price=1)).text
    assert "far below" not in (await ana.slash("market sell", creature="#2", price=200)).text
    trade = await ana.slash("trade", member=mod, creature="#2", coins=100)
    assert "Ana gets nothing back" in trade.text
    await mod.slash("trade", member=ana, coins=200)
    assert "⚠️" not in trade.text
    await mod.slash("trade", member=ana, coins=1)
    assert "Ana gets far less back" in trade.text
    for each in (ana, mod):
        await each.press(trade, "confirm:trade")

    assert "Only the two" in (await root.press(trade, "report:")).text
    world.bot.contact = "host@example.com"
    sent = await ana.fill(trade, "report:", {"text": "@everyone\n**He** lied"})
    assert sent.private and "host@example.com" in sent.text
    assert f"owner, <@{world.bot.get_guild(world.guild.id).owner_id}>, can: if there is no other admin" in sent.text
    assert "host@example.com" in (await ana.slash("help")).text
    assert not (await hub(mod)).controls("reports") and not (await mod.slash("start")).controls("reports")
    shown = await root.press(await hub(root), "reports")
    assert "> @\u200beveryone \\*\\*He\\*\\* lied" in shown.text
    assert shown.control("member:")["custom_id"] == f"member:{mod.id}"
    assert "Piruá" in (await root.press(await root.press(await hub(root), "reports"), "reverse:")).text
    close = shown.control("reports:close")["custom_id"]
    for outsider in (ana, mod):
        await outsider.press_stale(trade, close)
    assert "No reports are waiting" in (await root.press(shown, close)).text
    await ana.fill(await ana.press(await ana.slash("help"), "report"), "report:write:fault", {"text": "Stuck"})
    assert "1 report" in (await mod.slash("start")).text


async def test_a_report_about_the_owner_warns_first_and_reaches_them(world, ana):
    root, world.bot.contact = await join(world, "Root", admin=True), "host@example.com"
    world.make_owner(root)
    shown = await ana.press(await ana.slash("help"), "report")
    await pick(ana, shown, "report:member", root.actor)
    await ana.press(shown, "report:write")
    assert "they can read your words and your name" in shown.text and "host@example.com" in shown.text
    assert "who can read it too" in (await ana.fill(shown, "report:write", {"text": "Rude"})).text

    def reminders():
        return [each for each in root.inbox if each.controls("reports")]

    for skipped, expected in ((0, 1), (60, 1), (3600, 2)):
        world.skip(skipped)
        await root.slash("arena audit")
        await world.wait(1)
        assert len(reminders()) == expected
    told = newest(root, "reports")
    assert told.private and "1 report" in told.text and "Ana" not in told.text
    assert "> Rude" in (await root.press(told, "reports")).text
    assert "No reports are waiting" in (await root.press(told, "reports:close")).text


async def test_an_owner_who_reports_is_not_told_to_tell_the_owner(world, ana):
    world.make_owner(ana)
    shown = await ana.press(await ana.slash("help"), "report")
    await pick(ana, shown, "report:member", (await join(world, "Bo")).actor)
    sent = await ana.fill(shown, "report:write", {"text": "Rude"})
    assert "cannot read it" in sent.text and "owner" not in sent.text


async def test_a_ban_can_be_appealed_and_stays_in_the_record(world, ana):
    root = await world.member("Root", admin=True)
    await root.slash("arena ban", member=ana, days=2, reason="Spam")
    await root.slash("arena ban", member=ana, days=1)
    barred = await ana.slash("daily")
    assert barred.text.index("The ban ends") < barred.text.index("Spam") < barred.text.index("/account export")
    appeal = barred.control("report:write:appeal")["custom_id"]
    assert "appeal is waiting" not in barred.text
    assert "Your appeal is waiting" in (await ana.fill(barred, appeal, {"text": "Sorry"})).text
    assert "Your appeal is waiting" in (await ana.slash("daily")).text
    assert "An appeal against a ban" in (await root.press(await hub(root), "reports")).text
    assert "past ban" not in (await root.slash("arena member", member=ana)).text
    world.skip(DAY)
    await world.wait(2)
    await root.slash("arena ban", member=ana, reason="*Scam*")
    record = (await root.slash("arena unban", member=ana)).text
    assert re.search(r"2 past bans.*\n.*lifted .*: \\\*Scam\\\*\n.*ran out .*: Spam", record)
    with pytest.raises(Refusal, match="nothing_to_appeal"):
        await reporting.check(world.game, world.who(ana), Topic("appeal"))


async def test_limits(game, monkeypatch):
    ana = Who(SERVER, 1, "Ana")

    async def refused(reason, text="More", who=ana):
        with pytest.raises(Refusal, match=reason):
            await reporting.send(game, who, FAULT, text)

    await refused("report_empty", " \n")
    await refused("text_too_long", "x" * 501)
    for text in "aabc":
        await reporting.send(game, ana, FAULT, text)
    await refused("reports_today")
    game.clock.skip(DAY)
    for text in "de":
        await reporting.send(game, ana, FAULT, text)
    await refused("reports_open")
    monkeypatch.setattr(reporting, "OPEN_IN_ALL", 5)
    await refused("reports_full", who=ADMIN)
    game.clock.skip(89 * DAY)
    await retention.sweep(game, lambda _: True, lambda _: True)
    assert await reports.waiting(game, ADMIN) == 2


async def test_a_reporter_with_no_account_can_export_and_delete_what_they_wrote(game):
    stranger, bo = Who(SERVER, 1, "Ana"), await enrol(game, 2)
    await reporting.send(game, stranger, Topic("name", bo.user_id), "Rude")
    assert [each["text"] for each in (await export(game, stranger))["reports"]] == ["Rude"]
    await deletion.delete(game, stranger, deletion.NO_PLAYER)
    assert not await reports.waiting(game, ADMIN)
