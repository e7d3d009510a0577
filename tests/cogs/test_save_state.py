"""What each save keeps, and whether the load preview tells the truth about it."""

from engine.game.economy import releasing
from engine.game.tower import climbing, saving
from engine.storage.tables.creatures import creatures
from tests.support.climbing import alter, fall, spot
from tests.support.playing import finish, stock, stored


async def floors_saved(world, member):
    return {each["slot"]: each["run"] and each["run"]["floor"] for each in (await stored(world, member))["saves"]}


async def test_a_save_point_outlives_later_fights_and_is_offered_on_defeat(world, ana):
    await ana.slash("tower climb", ruleset="mercy")
    await alter(world.game, world.who(ana), floor=4)
    await ana.press(await ana.press(await ana.slash("tower climb"), "wayside:"), "savepoint:")
    state = (await climbing.status(world.game, world.who(ana))).run.state
    hurt = state.wanderer.model_copy(update={"hp": 3, "kills": [0, 2, 0, 0]})
    await alter(world.game, world.who(ana), floor=6, wanderer=hurt)
    fallen = await fall(ana)
    await ana.press(await ana.press(fallen, fallen.controls("load:")[0]["custom_id"]), "confirm:load")
    back = (await climbing.status(world.game, world.who(ana))).run.state
    assert (back.floor, back.wanderer.hp, back.wanderer.all_kills) == (4, 20, 0)
    assert await floors_saved(world, ana) == {0: 6, 11: 4}
    assert "SAVE point" in (await ana.slash("save list")).text
    assert (await ana.slash("save load", slot=11)).controls("confirm:load")


async def test_a_defeat_resolved_at_once_leaves_an_autosave(world, ana):
    game, who = world.game, world.who(ana)
    state = (await climbing.climb(game, who, "mercy")).run.state
    lobby = await alter(game, who, floor=15, wanderer=state.wanderer.model_copy(update={"hp": 1, "stance": "fight"}))
    assert (await climbing.resolve_at_once(game, who, spot(lobby), stray=True)).run.state.over
    saved = (await saving.find(game, who, 0)).snapshot.run
    assert (saved.floor, saved.wanderer.hp, saved.over) == (15, 1, False)


async def test_a_climb_that_was_left_outlives_the_next(world, ana):
    game, who = world.game, world.who(ana)
    await alter(game, who, floor=7)
    await fall(ana)
    await ana.press(await ana.slash("tower leave"), "confirm:")
    await finish(world, await ana.press(await ana.slash("tower climb"), "enter:"))
    assert await floors_saved(world, ana) == {0: 2, 12: 7}
    assert "in place of Floor 7" in (await ana.slash("tower leave")).text
    await ana.press(await ana.slash("save load", slot=12), "confirm:")
    assert (await climbing.status(game, who)).run.state.floor == 7


async def test_line_ups_alone_never_replace_a_saved_climb(world, ana):
    await alter(world.game, world.who(ana), floor=3)
    await ana.slash("save create", slot=1)
    question = await ana.slash("save create", slot=1)
    await fall(ana)
    answer = await ana.press(question, "confirm:")
    assert (await floors_saved(world, ana))[1] == 3
    assert "holds a climb" in answer.text
    assert "no climb under way" in (await ana.slash("save create", slot=2)).text


async def test_the_preview_turns_no_creature_back_and_returns_none(world, ana):
    game, who = world.game, world.who(ana)
    await stock(world, ana, "pirua")
    await ana.slash("save create", slot=1)
    await releasing.release(game, who, 2)
    async with game.player_scope(who, write=True) as scope:
        await scope.tx.update(creatures, creatures.c.number == 1, species="guarazar", level=60)
    text = (await ana.slash("save load", slot=1)).text
    assert "→" not in text
    assert "not coming back: #2" in text


async def test_the_preview_says_that_a_fallen_climb_goes_on(world, ana):
    await fall(ana, "tower climb")
    text = (await ana.slash("save load", slot=0)).text
    assert "Nothing differs" not in text
    assert "ended → under way" in text


async def test_a_refused_pick_redraws_the_saves(world, ana):
    await ana.slash("save create", slot=1)
    listing = await ana.slash("save list")
    await saving.delete(world.game, world.who(ana), 1)
    await ana.press(listing, "load", "1")
    assert not listing.controls("load")


async def test_a_save_from_before_the_first_fight_is_at_full_health(world, ana):
    await ana.slash("tower climb")
    await ana.slash("save create", slot=1)
    await fall(ana)
    text = (await ana.slash("save load", slot=1)).text
    assert "ended → under way" in text and "→ 0%" not in text
