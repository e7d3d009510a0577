from tests.support.playing import newest


async def pick(member, shown, prefix, target):
    await member.actor.select(shown.message, [target.actor], custom_id=shown.control(prefix)["custom_id"])
    return shown


async def boards_leg(world, ana, bo):
    shown = await ana.slash("leaderboard", member=bo)
    yield "board around a member", ana, shown
    yield "more of a board", ana, await ana.press(shown, "board_more:")
    yield "board as a file", ana, await ana.press(shown, "board_csv:")
    yield "member found on a board", ana, await pick(ana, shown, "board_member:", bo)
    yield "head to head", ana, await pick(ana, await ana.press(shown, "board_more:"), "board_versus", bo)
    yield "live board placed", ana, await ana.slash("arena board")
    await world.wait(3)
    yield "live board", bo, (live := newest(bo, "board_around:"))
    yield "own place from the live board", bo, await bo.press(live, "board_around:")
    yield "live board removed", ana, await ana.slash("arena board", remove=True)
    await world.wait(3)
    yield "live board ended", bo, live
