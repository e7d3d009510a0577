"""The opening, the twists, and the squad that suits them."""

import itertools

import pytest

from engine.game.creatures import teams
from engine.game.tower import between_floors, climbing
from engine.game.tower.state import Place, Wanderer
from engine.game.tower.twist_kinds import FOR_A_PARTY, FOR_A_WANDERER
from engine.game.tower.twists import stretch_at
from engine.game.tower.zones import zone_at
from tests.support.climbing import alter, spot, twisted_lobby
from tests.support.playing import enrol, give, message_ref, play_out


async def under(game, who, name, kinds=FOR_A_PARTY, **changes):
    """The lobby of a floor that has this twist alone, in the first season that has one."""
    secret = (await game.server(who.server_id)).secret
    season = next(each for each in range(1, 999) if stretch_at(secret, each, kinds, 21).twists[0].name == name)
    return await alter(game, who, floor=21, period=season, **changes)


@pytest.mark.parametrize("kinds", [FOR_A_PARTY, FOR_A_WANDERER])
def test_twists_keep_changing_and_later_come_in_pairs(kinds):
    assert stretch_at(7, 1, kinds, 20) is None
    stretches = [stretch_at(7, 1, kinds, floor).twists for floor in range(21, 1000, 5)]
    leads = [each[0].name.partition(":")[0] for each in stretches]
    assert len(set(leads[: len(kinds)])) == len(kinds)
    assert all(one != other for one, other in itertools.pairwise(leads))
    assert [len({twist.family for twist in each}) for each in stretches] == [1] * 6 + [2] * (len(stretches) - 6)
    assert [stretch_at(7, 2, kinds, floor).twists[0].name.partition(":")[0] for floor in range(21, 50, 5)] != leads[:6]


async def test_a_squad_fights_raised_and_leaves_the_team_alone(game):
    ana = await enrol(game, 1)
    for species in ("guarazar", "guarazar"):
        await give(game, ana, species, 40)
    swimmer = next(each for each in game.pack.first_forms if each.elements == ("water",) and each.evolves_to)
    for _ in range(4):
        await give(game, ana, "guarito", 2)
    await give(game, ana, swimmer.id, 2)
    team = [each.id for each in (await teams.show(game, ana)).members]
    lobby = await under(game, ana, "flood")
    lobby = await between_floors.swap_squad(game, ana, spot(lobby))
    live = await climbing.enter(game, ana, spot(lobby), message_ref())
    first, second = live.record.setup.sides[0].fighters[:2]
    assert (first.species, first.level) == (game.pack.form_at(swimmer, 40).id, 40)
    assert first.stats.hp == round(1.3 * lobby.members[0].stats.hp)
    assert second.stats.hp == round(0.7 * lobby.members[1].stats.hp)
    await play_out(game, live)
    assert [each.id for each in (await teams.show(game, ana)).members] == team
    assert not (await alter(game, ana, floor=26, over=False)).choice.is_squad


async def test_a_mercy_twist_is_in_the_stored_setup(game):
    ana = await enrol(game, 1)
    await climbing.climb(game, ana, "mercy")
    lobby = await under(game, ana, "mire", FOR_A_WANDERER, wanderer=Wanderer(exp=99_999, hp=99))
    setup = (await climbing.enter(game, ana, spot(lobby), message_ref())).record.setup
    assert (setup.parameters.speed, setup.sides[1].kit["monster"]["hp"]) == (1, lobby.floor.monster.hp)


async def test_the_opening_passes_in_one_tap_and_its_boon_waits(game):
    ana = await enrol(game, 1)
    await give(game, ana, "guarazar", 60)
    await teams.reorder(game, ana, "#2", 1)
    lobby = await climbing.resolve_at_once(game, ana, spot(await climbing.climb(game, ana)))
    assert (lobby.run.state.floor, lobby.best, len(lobby.boons)) == (7, 6, 3)
    assert [each.key for each in lobby.notes].count("growth.coins") == 1


async def test_the_opening_is_never_lost_unwatched(game):
    ana = await enrol(game, 1)
    lobby = await alter(game, ana, floor=5, party=[Place(creature_id=1, health=0.01)])
    lobby = await climbing.resolve_at_once(game, ana, spot(lobby))
    assert (lobby.run.state.floor, lobby.run.state.over) == (5, False)
    assert [each.key for each in lobby.notes] == ["run.needs_you"]


async def test_a_rush_that_stops_says_why_and_leaves_only_the_fight(world, ana):
    await alter(world.game, world.who(ana), floor=5, party=[Place(creature_id=1, health=0.01)])
    shown = await ana.press(await ana.slash("tower climb"), "sweep:")
    assert "Left to itself" in shown.text and shown.controls("enter:") and not shown.controls("sweep:")


async def test_the_lobby_and_the_panel_announce_twists(world, ana):
    await alter(world.game, world.who(ana), floor=16)
    assert "From floor 21" in (await ana.slash("tower climb")).text
    shown = await twisted_lobby(world, ana)
    assert all(words in shown.text for words in ("to floor", "From floor", "Better here"))
    name = shown.text.split(" · to floor")[0].rpartition("**")[0].rpartition("**")[2].split(maxsplit=1)[1]
    assert name in (await ana.press(await ana.press(shown, "squad:"), "enter:")).text


def test_every_floor_has_a_zone():
    assert [zone_at("tempo", each) for each in (1, 20, 21, 9999)] == ["gatehouse", "gatehouse", "halls", "stars"]
    assert [zone_at("mercy", each) for each in (1, 19, 20, 41)] == ["cellar", "loft", "halls", "gardens"]
