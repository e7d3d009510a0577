"""Drafts, and a team that breaks an entry rule."""

from engine.game.creatures.ownership import lineup, set_lineup
from tests.support.playing import newest, panel_of, stock
from tests.support.tour.steps import REFUSAL, give_up


async def drafts_leg(world, ana, bo):
    yield (
        "duel in rental",
        ana,
        await ana.press(await ana.press(await ana.slash("start"), "duel"), "duel_format", "rental"),
    )
    yield (
        "rental challenge",
        bo,
        (shown := await ana.slash("duel challenge", opponent=bo, format="rental", rated=False)),
    )
    yield "draft for spectators", bo, await bo.press(shown, "accept:")
    yield "draft", ana, (panel := newest(ana, "pick:"))
    yield f"{REFUSAL} drafting", ana, await ana.slash("capture")
    for _ in range(3):
        await ana.press(panel, next(each for each in panel.controls("pick:") if each["style"] == 1)["custom_id"])
    yield "draft picked", ana, panel
    yield "draft moves", ana, await ana.press(panel, "draft:")
    yield "draft locked", ana, await ana.press(panel, "ready:")
    await bo.press(newest(bo, "ready:"), "ready:")
    await world.wait(6)
    yield "rental duel over", bo, await give_up(bo, panel_of(bo))
    await world.wait(6)
    async with world.game.player_scope(world.who(ana), write=True) as scope:
        team = [each.id for each in await lineup(scope)]
    twins = await stock(world, ana, world.game.pack.starters[2].id, count=2)
    await field(world, ana, [each.id for each in twins])
    yield "team barred", ana, await ana.slash("duel challenge", opponent=bo)
    yield "challenge with loans", bo, (shown := newest(bo, "accept:"))
    await bo.press(shown, "decline:")
    await field(world, ana, team)


async def field(world, member, creature_ids):
    async with world.game.player_scope(world.who(member), write=True) as scope:
        await set_lineup(scope, creature_ids)
