"""Beto trades a legendary to Caio for nothing, Caio passes it on to Dani, and Ana undoes both."""

from tests.support.playing import newest, stock, stored

LEGENDARY = "boitata"


async def traded(giver, taker, number):
    offer = await giver.slash("trade", member=taker, creature=f"#{number}")
    for each in (giver, taker):
        await each.press(offer, "confirm:trade")


async def play(world, members):
    named = {each.actor.name: each for each in members}
    ana, beto, caio, dani = (named[name] for name in ("Ana", "Beto", "Caio", "Dani"))
    (prize,) = await stock(world, beto, LEGENDARY, 40)

    async def held_by(member):
        return next((each for each in (await stored(world, member))["creatures"] if each["id"] == prize.id), None)

    before = await held_by(beto)
    await traded(beto, caio, prize.number)
    await traded(caio, dani, (await held_by(caio))["number"])
    await ana.slash("arena ban", member=caio)

    record = await ana.slash("arena member", member=caio)
    assert "Got far more from **Beto**" in record.text and "**Caio** gave nothing" in record.text
    asked = await ana.press(record, record.controls("reverse:")[1]["custom_id"])
    assert "has moved on to **Dani**" in asked.text and not asked.controls("confirm:")
    await ana.press(asked, "reverse:")
    assert "**Dani** → **Caio**" in asked.text
    await world.restart()
    await ana.press(asked, "confirm:")
    assert "**Caio** → **Beto**" in asked.text
    await ana.press(asked, "confirm:")
    assert asked.text.count("↩️ reversed") == 2 and "Got far more" not in asked.text

    assert await held_by(beto) | {"number": 0} == before | {"number": 0}
    assert not await held_by(caio) and not await held_by(dani)
    await world.wait(2)
    call = newest(beto, "corrections")
    assert f"<@{beto.id}>" in call.text and "Boitat" not in call.text
    assert "Got Boitat" in (await beto.press(call, "corrections")).text
    assert "Lost Boitat" in (await dani.press(await dani.slash("start"), "corrections")).text
    assert (await ana.slash("arena audit")).text.count("reversed trade") == 2
    await ana.slash("arena unban", member=caio)
