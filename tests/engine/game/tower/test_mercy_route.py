"""The mercy route, played to each ending."""

import contextlib

import pytest

from engine.combat.mercy import gear
from engine.game.core.messages import Refusal
from engine.game.tower import between_floors, climbing, leaving, mercy_route, mercy_stops
from tests.support.climbing import fight, spot
from tests.support.playing import enrol


async def prepare(game, who, lobby, stance):
    """What a careful player does before a fight."""
    state = lobby.run.state
    if state.wanderer.stance != stance:
        lobby = await mercy_stops.change_stance(game, who, spot(lobby))
    if state.health < 0.7:
        with contextlib.suppress(Refusal):
            lobby = await mercy_stops.stay_at_inn(game, who, spot(lobby))
    for item in lobby.wares:
        state = lobby.run.state
        table, worn = (
            (gear.WEAPONS, state.wanderer.weapon) if item in gear.WEAPONS else (gear.ARMOURS, state.wanderer.armour)
        )
        meal = item in gear.ITEMS and gear.ITEMS[item].heal >= 12 and state.items.count(item) < 2
        if (meal or (item in table and table[item].power > table[worn].power)) and state.gold >= lobby.wares[item] + 50:
            with contextlib.suppress(Refusal):
                lobby = await between_floors.buy(game, who, spot(lobby), item)
    return lobby


async def walk(game, kills_on, empties=()):
    """Kill on the given floors and empty the given zones. Returns the last lobby, and everyone met by name."""
    who, met = await enrol(game, 1), []
    lobby = await climbing.climb(game, who, "mercy")
    while mercy_route.on_route(state := lobby.run.state):
        assert not state.over, f"fell on floor {state.floor}"
        if mercy_route.zone_of(state) in empties and not mercy_route.zone_is_empty(state):
            lobby = await prepare(game, who, lobby, "fight")
            lobby = await climbing.resolve_at_once(game, who, spot(lobby), stray=True)
            continue
        lobby = await prepare(game, who, lobby, "fight" if state.floor in kills_on else "spare")
        met.append(lobby.floor.name)
        lobby = await fight(game, who, lobby, steer=True)
    return lobby, met


EVERY_FLOOR = range(1, 20)


@pytest.mark.parametrize(
    ("kills_on", "empties", "ending", "lv", "last", "strong_boss"),
    [
        ((), (), "none", 1, "keeper", False),
        ((1, 2, 3), (), "some", 5, "keeper", False),
        (range(1, 15), (0, 1, 2), "turned_back", 14, "keeper", True),
        (EVERY_FLOOR, (0, 1, 2, 3), "all", 20, "judge", True),
    ],
)
async def test_the_route_ends_as_it_was_played(game, kills_on, empties, ending, lv, last, strong_boss):
    lobby, met = await walk(game, kills_on, empties)
    wanderer = lobby.run.state.wanderer
    assert (wanderer.ending, wanderer.lv, met[-1]) == (ending, lv, last)
    assert ("zone3.boss.strong" in met) == strong_boss
    assert (lobby.run.state.floor, lobby.floor.zone) == (20, None)


async def test_an_inn_overheals_and_a_reset_starts_afresh(game):
    who = await enrol(game, 1)
    lobby = await prepare(game, who, await climbing.climb(game, who, "mercy"), "fight")
    lobby = await fight(game, who, lobby, stray=True, steer=True)
    assert (lobby.run.state.floor, lobby.run.state.wanderer.kills) == (1, [1, 0, 0, 0])
    lobby = await mercy_stops.stay_at_inn(game, who, spot(lobby))
    assert (await mercy_stops.touch_save_point(game, who, spot(lobby))).run.state.wanderer.hp == 30
    await leaving.leave(game, who, lobby.run.id)
    state = (await climbing.climb(game, who, "mercy")).run.state
    assert (state.wanderer.exp, state.wanderer.all_kills, state.gold) == (0, 0, 0)


async def test_the_first_boss_is_not_spared_without_a_press(game):
    who = await enrol(game, 1)
    lobby = await climbing.climb(game, who, "mercy")
    for _ in range(3):
        lobby = await fight(game, who, lobby)
    assert (lobby.run.state.over, lobby.run.state.floor) == (True, 3)
