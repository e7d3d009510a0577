from engine.game.creatures import ownership
from engine.game.wild import nerve
from tests.support.playing import at_once, stock, stored


async def seasoned(world, member, *, knows_all):
    await member.press(await member.slash("capture"), "throw:")
    await stock(world, member, "guarazar", level=60)
    async with world.game.player_scope(world.who(member), write=True) as scope:
        for species in world.game.pack.species if knows_all else ():
            await ownership.record_species(scope, species)


async def test_a_first_fight_explains_nerve_and_orders_end_it(world, ana):
    wild = await ana.slash("capture")
    assert "**You lead**, its nerve" in wild.text and "shake its nerve" in wild.text and "100–100" not in wild.text
    for turn in range(4):
        if moves := wild.controls("move:"):
            await ana.press(wild, moves[-(turn % 2)]["custom_id"])
            await world.wait(2)
    assert "has had enough" in wild.text and "💡" not in wild.text


async def test_a_quick_catch_is_one_tap_and_the_next_encounter_follows_at_once(world, ana):
    await seasoned(world, ana, knows_all=True)
    world.bot.command_tree.limits_rates = True
    wild = await ana.slash("capture")
    assert "Win and throw" in wild.control("hurry:")["label"]
    before = len((await stored(world, ana))["creatures"])
    await at_once(world, (ana, wild, "hurry:"), (ana, wild, "hurry:"))
    assert "You caught" in wild.text and len((await stored(world, ana))["creatures"]) == before + 1
    await ana.press_stale(wild, "capture")
    assert "You caught" in wild.text  # the second half of a double tap
    await world.wait(1)
    await ana.press(wild, "capture")
    assert wild.controls("move:")


async def test_a_skipped_fight_leaves_the_throws_and_a_way_out_that_ignores_a_late_tap(world, ana):
    await seasoned(world, ana, knows_all=False)
    world.bot.command_tree.limits_rates = True
    wild = await ana.slash("capture")
    assert "Win at once" in wild.control("hurry:")["label"]
    await ana.press(wild, "hurry:")
    assert not any(each.get("disabled") for each in wild.components) and "💡" not in wild.text
    await world.wait(1)
    await ana.press_stale(wild, "home:guarded")
    assert "3 throws" in wild.text
    await world.wait(3)
    assert (await ana.press(wild, "home")).controls("places")


async def test_a_miss_counts_the_throws_once(world, ana):
    await seasoned(world, ana, knows_all=False)
    wild = await ana.press(await ana.slash("capture"), "throw:")
    assert "broke free" in wild.text and wild.text.count("2 throws") == 1
    assert "Throw a ball" in (await ana.press(wild, "explain:")).text
    assert "**Win at once** skips" in (await ana.press(wild, "explain:")).text
    assert "attacks by itself" in (await ana.press(wild, "explain:")).text and "Knock out" not in wild.text
    await ana.press(await ana.press(wild, "watch:"), "hurry:")
    assert wild.text.index("broke free") < wild.text.index("has had enough")


async def test_a_first_creature_that_comes_hurt_says_so(world, ana, monkeypatch):
    monkeypatch.setattr(nerve, "FIRST_FOE_HEALTH", (0.4,))
    assert "It came tired" in (await ana.slash("capture")).text
