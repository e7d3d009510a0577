from dataclasses import replace

from engine.content.rules.model import Rules
from engine.game.creatures import teams
from tests.support.menus import move_to, take_out, teammate
from tests.support.playing import stock, stored


async def test_building_a_team(world, ana):
    alone = await teammate(ana, 1)
    assert not alone.controls("bench:")
    await ana.press_stale(alone, "bench:1")
    assert "at least one" in ana.inbox[-1].text
    await stock(world, ana, "botiri", count=4)
    await stock(world, ana, "guarito")
    assert "A team holds 5" in (await ana.slash("team add", creature="6")).text
    await take_out(ana, 1)
    await ana.slash("team add", creature="6")
    await move_to(ana, 5, 2)
    await move_to(ana, 4, 1)
    assert (await stored(world, ana))["team"] == [4, 2, 5, 3, 6]


async def test_a_lineup_never_brings_back_a_released_creature(world, ana):
    await stock(world, ana, "botiri", count=2)
    assert "Água" in (await ana.slash("team save", name="Água")).text
    await ana.press(await ana.slash("creature release", creature="2"), "confirm:")
    await take_out(ana, 1)
    await ana.slash("team use", name="AGUA")
    assert (await stored(world, ana))["team"] == [1, 3]
    await ana.slash("team forget", name="agua")
    assert "no line-up" in (await ana.slash("team use", name="agua")).text


async def test_any_creature_of_a_large_collection_joins_by_taps_and_the_best_come_first(world, ana):
    await stock(world, ana, "botiri", count=30)
    await stock(world, ana, "pirua", level=40)
    shown = await ana.press(await ana.slash("team show"), "candidates")
    first = [each["value"] for each in shown.control("enlist:")["options"]]
    await ana.press(shown, "candidates::2:")
    second = [each["value"] for each in shown.control("enlist:")["options"]]
    assert first[0] == "32" and sorted(map(int, first + second)) == list(range(6, 33))
    await ana.press(await ana.press(shown, "enlist:", second[-1]), "recruit:", "3")
    assert (await stored(world, ana))["team"] == [1, 2, int(second[-1]), 4, 5]


async def test_lineups_are_saved_used_and_deleted_by_taps(world, ana):
    await stock(world, ana, "botiri")
    await ana.fill(await ana.press(await ana.slash("team show"), "lineups"), "lineup:save", {"name": "a: b"})
    shown = await ana.press(await ana.press(await take_out(ana, 1), "lineups"), "lineup:use")
    assert (await stored(world, ana))["team"] == [1, 2]
    await ana.press(await ana.press(shown, "lineups"), "lineup:forget")
    assert (await teams.show(world.game, world.who(ana))).lineups == ["a: b"]
    assert not (await ana.press(shown, "confirm:")).controls("lineup:use")


async def test_standing_orders(world, ana):
    async def orders():
        return (await stored(world, ana))["creatures"][0]["orders"]

    default, shown = await orders(), await ana.press(await teammate(ana, 1), "orders:")
    await ana.press(shown, "order:1:first", default[-1])
    assert await orders() == [default[-1], *default[:-1]]
    assert "Only on a press" in (await ana.press(shown, "order:1:only", default[0])).text
    assert await orders() == default[:1]
    await ana.press(shown, "order:1:reset")
    assert await orders() == default


async def test_a_banned_species_is_marked_and_takes_no_place_in_the_fight(world, ana):
    await stock(world, ana, "guarazar", count=2)
    server = await world.game.server(world.guild.id)
    rules = Rules(battle={"banned_species": [world.game.pack.starters[0].id]}, tempo={"team_size": 1})
    world.game.servers[server.id] = replace(server, rules=rules)
    for command in ("collection", "team show"):
        text = (await ana.slash(command)).text
        assert ["`#1`" in line for line in text.splitlines() if "🚫 banned" in line] == [True]
    assert text.index("`#2`") < text.index("In reserve") < text.index("`#3`")
