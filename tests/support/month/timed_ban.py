"""Eli is banned for three days, appeals, has it cut to two, and is back by himself after a restart."""

from tests.support.admin import hub

DAY = 86_400


async def play(world, members):
    ana, eli = (next(each for each in members if each.actor.name == name) for name in ("Ana", "Eli"))

    async def on_the_board():
        return "Eli" in (await ana.slash("leaderboard", board="collection")).text

    assert await on_the_board()
    ends = world.clock.now() // 1000 + 3 * DAY
    await ana.slash("arena ban", member=eli, days=3, reason="Sold *air* to @everyone")
    barred = await eli.slash("daily")
    assert f"<t:{ends}:R>" in barred.text and "Sold \\*air\\* to @\u200beveryone" in barred.text
    assert not await on_the_board()

    await eli.fill(barred, "report:write:appeal", {"text": "It was a joke"})
    appeal = await ana.press(await hub(ana), "reports")
    assert "It was a joke" in appeal.text
    await ana.fill(await ana.press(appeal, f"member:{eli.id}"), "ban_terms:", {"days": "2"})
    await ana.press(await ana.press(await hub(ana), "reports"), "reports:close")

    world.skip(2 * DAY - 600)
    await world.wait(1)
    assert "Sold" in (await eli.slash("team show")).text
    await world.restart(downtime=1200)
    await world.wait(2)
    assert "Your team" in (await eli.slash("team show")).text
    assert await on_the_board()
    assert "The ban of Eli ran out" in (await ana.slash("arena audit")).text
