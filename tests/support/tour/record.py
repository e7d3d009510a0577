"""A member's record, and putting things right."""

from engine.game.admin.records.deals import PAGE_SIZE
from tests.support.deals import sale, trade
from tests.support.playing import duel, give_up, newest, stock
from tests.support.seasons import pick


async def record_leg(world, ana, bo, cy):
    game, (first, second, third) = world.game, map(world.who, (ana, bo, cy))
    await ana.slash("arena grant", member=bo, coins=500)
    spare, prize = await stock(world, cy, "boitata", 40, count=2)
    for _ in range(PAGE_SIZE - 1):  # for a second page
        await trade(game, second, first, coins=1)
    await sale(game, third, second, spare, 100)
    await trade(game, third, second, prize)
    yield "record", ana, (shown := await ana.slash("arena member", member=bo))
    yield "record page 2", ana, await ana.press(shown, "member_deals:")
    await ana.press(shown, "member_deals:")
    yield "another's record", ana, await ana.press(shown, "member_other", str(cy.id))
    yield "record's ledger", ana, await ana.press(shown, "member_ledger:")
    yield "coins to take", ana, await ana.fill(await ana.press(shown, "member:"), "member_take:", {"number": "99999"})
    yield "coins taken", ana, await ana.fill(shown, "with_reason:", {"reason": "…"})
    yield "sale to reverse", ana, await ana.press(shown, "reverse:sale")
    yield "sale partly reversed", ana, await ana.press(shown, "confirm:reverse")
    yield "record's corrections", ana, await ana.press(shown, "member_corrections:")
    shown = await ana.slash("arena member", member=bo)
    yield "record's creatures", ana, await ana.press(shown, "member_owned:")
    yield "creature found", ana, await ana.fill(shown, "member_find:", {"query": "boitata"})
    yield "record's creature", ana, await ana.press(shown, "member_owned_pick:")
    yield "creature to move", ana, await pick(ana, shown, "member_move:", ana.actor)
    await ana.press_stale(shown, shown.control("confirm:")["custom_id"].removeprefix("confirm:").rpartition(":")[0])
    yield "creature moved", ana, await ana.press(shown, "confirm:take_creature")
    yield "trade that moved on", ana, await ana.press(shown, "reverse:trade")
    yield "creature to seize", ana, await ana.press(shown, "reverse:trade")
    yield "trade reversed", ana, await ana.press(shown, "confirm:reverse")
    shown = await ana.press(await ana.slash("arena member", member=cy), "member_owned:")
    await ana.press(shown, "member_owned_pick:")
    yield "creature to remove", ana, await ana.press(shown, "member_remove:")
    await world.wait(2)
    yield "call to corrections", cy, (call := newest(cy, "corrections"))
    yield "own corrections", cy, await cy.press(call, "corrections")
    await give_up(cy, await duel(cy, bo))
    await world.wait(2)
    yield (
        "record's rating",
        ana,
        (shown := await ana.press(await ana.slash("arena member", member=bo), "member_rating:")),
    )
    yield "duels to void", ana, await ana.press(shown, f"member_void:{bo.id}:rival")
    yield "duels voided", ana, await ana.press(shown, "confirm:void")
