from tests.support.playing import answer_to, at_once, duel, finish, give_up, stored


async def test_a_climb_with_a_save_a_defeat_a_restart_and_a_load(world, ana):
    lobby = await ana.slash("tower climb")
    assert "is beaten by" in lobby.text
    await finish(world, await ana.press(lobby, "enter:"))
    assert "Floor 2" in lobby.text
    listing = await ana.slash("save create", slot=1, name="a: **b**")
    assert "Floor 2 · Tempo\nGuarito Lv 5" in listing.text
    await give_up(ana, await ana.press(lobby, "enter:"))
    assert lobby.controls("load:")
    await world.restart()
    question = await ana.slash("save load", slot=1)
    assert "load 1 of this run" in question.text
    await at_once(world, (ana, question, "confirm:"), (ana, question, "confirm:"))
    status = await ana.slash("tower climb")
    assert "Floor 2" in status.text
    assert "1 save loaded" in status.text
    assert (await ana.press(status, "enter:")).controls("move:")
    record = await stored(world, ana)
    assert ([each["slot"] for each in record["saves"]], record["tower"]["tempo"]) == ([0, 1], {"best_floor": 1})


async def test_a_slot_is_overwritten_or_deleted_only_after_asking(world, ana):
    await ana.slash("save create", slot=1, name="old")
    listing = await ana.press(await ana.slash("save create", slot=1, name="new: one"), "confirm:")
    assert "Slot 1 · new" in listing.text
    assert (await stored(world, ana))["saves"][0]["name"] == "new: one"
    assert "slots 1 to 3" in (await ana.slash("save create", slot=4)).text
    await ana.press(await ana.slash("save delete", slot=1), "confirm:")
    assert "is empty" in (await ana.slash("save load", slot=1)).text


async def test_between_floors_a_player_is_free_but_a_duel_blocks_a_load(world, ana, bo):
    lobby = await ana.slash("tower climb")
    assert "someone else's run" in await answer_to(bo, lobby, "enter:")
    await ana.slash("save create", slot=1)
    question = await ana.slash("save load", slot=1)
    shown = await duel(ana, bo)
    assert "in a battle" in (await ana.press(question, "confirm:")).text
    assert "in a battle" in (await ana.press(lobby, "enter:")).text
    assert shown.controls("move:")


async def test_the_route_and_the_delve_play_through_their_buttons(world, ana):
    lobby = await ana.slash("tower climb", ruleset="mercy")
    assert "Root Cellar" in lobby.text and "LV is not a creature's level" in lobby.text
    assert "Floor 1 · Mercy · 0 kills\nGuarito Lv 5" in (await ana.slash("save create", slot=1)).text
    assert len(lobby.controls("")) == 6
    await ana.press(lobby, "wayside:")
    assert "goes on its way" in (await finish(world, await ana.press(lobby, "stray:"))).text
    await ana.press(lobby, "wayside:")
    assert "30/20" in (await ana.press(lobby, "inn:")).text
    assert "Saved" in (await ana.press(lobby, "savepoint:")).text
    assert "Cheese Bun" in (await ana.press(lobby, "ware:", "cheese_bun")).text
    await ana.press(lobby, "stance:")
    assert "battles won: +" in (await ana.press(lobby, "sweep:")).text
    assert "Leave on floor" in (await ana.slash("tower climb", ruleset="tempo")).text
    assert "Root Cellar" in (await ana.slash("tower climb")).text
    await ana.press(await ana.slash("tower leave"), "confirm:")
    assert "not on a climb" in (await ana.slash("tower leave")).text
    resuming = (await ana.slash("save load", slot=12)).text
    assert "take up this climb again:\n**Ruleset**: Mercy\n**Floor**: 1" in resuming and "→" not in resuming
    delve = await ana.slash("delve")
    assert "Guarito as Guarazar Lv 50" in delve.text
    await give_up(ana, await ana.press(delve, "enter:"))
    assert "0 of 5" in delve.text and "Guarito as Guarazar Lv 50" in delve.text
