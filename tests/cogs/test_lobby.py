"""What the lobby says, against what was stored."""

import dataclasses

import pytest

from cogs.ui.screens.lobby import lobby_screen
from engine.game.core.context import DAY_MS
from engine.game.tower import climbing
from engine.game.tower.state import Place, Wanderer
from tests.support.climbing import alter, fall, spot
from tests.support.playing import finish, stock
from tests.support.tour.steps import give_up


async def on_the_route(world, member, **changes):
    await climbing.climb(world.game, world.who(member), "mercy")
    await alter(world.game, world.who(member), **changes)
    shown = await member.slash("tower climb")
    return shown if "items" in changes else await member.press(shown, "wayside:")


async def state_of(world, member):
    return (await climbing.status(world.game, world.who(member))).run.state


async def test_weaker_gear_is_bought_only_after_asking(world, ana):
    shown = await on_the_route(world, ana, gold=100, wanderer=Wanderer(weapon="iron_ladle"))
    await ana.press(shown, "ware:", "wooden_spoon")
    assert (await state_of(world, ana)).wanderer.weapon == "iron_ladle"
    assert all(words in shown.text for words in ("Iron Ladle", "AT +8", "AT +3"))
    await ana.press(await ana.press(await ana.press(shown, "lobby:"), "wayside:"), "ware:", "knit_scarf")
    await ana.press(await ana.press(shown, "ware:", "wooden_spoon"), "confirm:")
    state = await state_of(world, ana)
    assert (state.wanderer.weapon, state.wanderer.armour, state.gold) == ("wooden_spoon", "knit_scarf", 60)


async def test_a_battle_item_is_used_in_the_lobby_only_after_asking(world, ana):
    shown = await on_the_route(world, ana, items=["chili_drop"], wanderer=Wanderer(hp=5))
    await ana.press(shown, "apply:", "chili_drop")
    assert (await state_of(world, ana)).items == ["chili_drop"]
    await ana.press(shown, "confirm:")
    state = await state_of(world, ana)
    assert (state.items, state.wanderer.hp) == ([], 9)


async def test_a_refused_pick_redraws_the_lobby(world, ana):
    shown = await on_the_route(world, ana)
    await alter(world.game, world.who(ana), gold=3)
    await ana.press(shown, "ware:", "cheese_bun")
    assert "3 gold to spend" in shown.text


async def test_roaming_at_once_tells_its_kills_and_exp(world, ana):
    shown = await on_the_route(world, ana, wanderer=Wanderer(stance="fight", weapon="storm_rake", armour="ring_mail"))
    await ana.press(shown, "sweep:")
    wanderer = (await state_of(world, ana)).wanderer
    assert f"{wanderer.all_kills} kills: +{wanderer.exp} EXP" in shown.text


async def test_a_rest_is_not_told_once_another_fight_has_followed(world, ana):
    game, who = world.game, world.who(ana)
    await stock(world, ana, "guarazar", 60)
    async with game.player_scope(who, write=True) as scope:
        for floor in (9, 10):
            await scope.claim(f"floor:{scope.server.season}:tempo:{floor}")
    lobby = await climbing.resolve_at_once(game, who, spot(await alter(game, who, floor=9)))
    assert lobby.run.state.floor == 11
    assert "run.rested" not in [each.key for each in lobby.notes]


async def test_no_notice_is_dropped(world, ana):
    told = [f"notice {number}." for number in range(24)]
    lobby = await alter(world.game, world.who(ana), party=[Place(creature_id=1)])
    body = lobby_screen(world.bot.texts["en"], lobby, *told).body
    assert all(each in body for each in told)


async def test_a_climb_of_an_old_season_says_that_it_counts_on_no_board(world, ana):
    assert "no board" not in (await ana.slash("tower climb")).text
    await ana.slash("save create", slot=1)
    server = world.game.servers[world.who(ana).server_id]
    world.game.servers[server.id] = dataclasses.replace(server, season=server.season + 1)
    assert "no board" in (await ana.slash("tower climb")).text
    question = (await ana.slash("save load", slot=1)).text
    assert "no board" in question
    assert "ranked apart" not in question


async def spent_delve(world, member, days_ahead):
    game, who = world.game, world.who(member)
    await fall(member, "delve")
    return await alter(game, who, "delve", period=game.clock.now() // DAY_MS + days_ahead)


@pytest.mark.parametrize(("days_ahead", "opens"), [(30, True), (1, False), (0, False)])
async def test_a_clock_that_ran_far_ahead_does_not_block_the_delve(world, ana, days_ahead, opens):
    await spent_delve(world, ana, days_ahead)
    assert bool((await ana.slash("delve")).controls("enter:")) == opens


async def test_a_delve_that_ends_after_midnight_offers_todays_and_tells_its_own_place(world, ana):
    shown = await finish(world, await ana.press(await ana.slash("delve"), "enter:"))
    world.skip(DAY_MS / 1000)
    shown = await give_up(ana, await ana.press(shown, "enter:"))
    assert all(words in shown.text for words in ("1 of 5", "place **1**", "open now"))
    assert "Delve 1/5" in (await ana.press(shown, "delve")).text


async def test_a_button_of_a_spent_delve_does_not_say_to_go_on(world, ana):
    shown = await ana.slash("delve")
    await spent_delve(world, ana, 0)
    assert "next delve opens" in (await ana.press(shown, "enter:")).text
