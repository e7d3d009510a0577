from dataclasses import replace

from engine.content.rules.model import Rules
from tests.support.playing import stock, stored


async def test_building_a_team(world, ana):
    assert "at least one" in (await ana.slash("team remove", creature="1")).text
    await stock(world, ana, "botiri", count=4)
    await stock(world, ana, "guarito")
    assert "A team holds 5" in (await ana.slash("team add", creature="6")).text
    await ana.slash("team remove", creature="guarito")  # two are owned, one is in the team
    await ana.slash("team add", creature="6")
    await ana.slash("team reorder", creature="5", place=2)
    await ana.press(await ana.slash("team show"), "lead", "4")
    assert (await stored(world, ana))["team"] == [4, 2, 5, 3, 6]


async def test_a_lineup_never_brings_back_a_released_creature(world, ana):
    await stock(world, ana, "botiri", count=2)
    assert "Água" in (await ana.slash("team save", name="Água")).text
    await ana.press(await ana.slash("creature release", creature="2"), "confirm:")
    await ana.slash("team remove", creature="1")
    await ana.slash("team use", name="AGUA")
    assert (await stored(world, ana))["team"] == [1, 3]
    await ana.slash("team forget", name="agua")
    assert "no line-up" in (await ana.slash("team use", name="agua")).text


async def test_standing_orders(world, ana):
    async def orders():
        return (await stored(world, ana))["creatures"][0]["orders"]

    default, shown = await orders(), await ana.slash("team orders", creature="1")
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
