"""A solo battle waits for its first tap, and the first in a ruleset offers its guided fight."""

import dataclasses

import pytest

from engine.combat.kernel import Battle
from engine.game.battles.advance import FIRST_TAP_MS, catch_up, first_tap_within, wait_for_player
from engine.game.battles.slow_channel import LONGEST_SOLO_MS, time_left
from engine.game.core.live_battles import BattleRecord, LiveBattle, Participant
from engine.game.duels.kinds import Practice
from engine.game.wild import captures
from tests.engine.combat.builders import ONCE, fight, fighter, idler, move
from tests.support.playing import give_up, message_ref, newest

pytestmark = pytest.mark.usefixtures("first_tap")


def waits(shown):
    return "Starts at your tap" in shown.text or ", or **tap**" in shown.text


def stalemate(game, own=None, foe=None, **changes):
    setup = fight(own or idler(), foe or idler()).setup
    setup = dataclasses.replace(setup, **{"time_cap_ms": LONGEST_SOLO_MS, **changes})
    record = BattleRecord(1, 1, Practice(pilot="orders"), setup, (Participant(1, 1, "Ana"), Participant()))
    return LiveBattle(record, Battle(setup), message_ref(), origin=game.clock.steady())


async def test_an_untouched_battle_starts_by_itself_and_still_ends_in_five_minutes(game):
    live = stalemate(game)
    for seconds, reached in ((59, 0), (3, 2000), (237, 239_000)):
        game.clock.skip(seconds)
        catch_up(game, live)
        assert live.battle.now == reached and not live.over
    game.clock.skip(1)
    catch_up(game, live)
    assert live.over and live.waited == FIRST_TAP_MS


def tapped_late(game, live):
    game.clock.skip(50)
    catch_up(game, live)
    assert live.battle.submit(0, "g")
    return live


@pytest.mark.parametrize("timeout_winner", [None, 1])
async def test_a_late_tap_neither_lengthens_a_battle_nor_loses_it(game, timeout_winner):
    """The player trails until a blow that lands in the time that the wait took."""
    own, foe = fighter(move(power=9000, accuracy=100, windup=270_000)), fighter(move(cooldown=ONCE))
    live = tapped_late(game, stalemate(game, own, foe, timeout_winner=timeout_winner))
    game.clock.skip(249)
    catch_up(game, live)
    assert time_left(live) == 1000 and not live.over and live.battle.health(0) < live.battle.health(1)
    game.clock.skip(1)
    catch_up(game, live)
    assert live.battle.outcome.winner == 0


async def test_a_late_starter_who_leads_as_the_clock_runs_out_wins(game):
    live = tapped_late(game, stalemate(game, fighter(move(cooldown=ONCE)), fighter(move(power=9000, windup=270_000))))
    game.clock.skip(250)
    catch_up(game, live)
    assert live.battle.outcome == (250_000, 0, "time")


async def test_a_short_battle_keeps_all_its_time_after_a_late_tap(game):
    assert time_left(tapped_late(game, stalemate(game, time_cap_ms=120_000))) == 120_000


async def test_reading_help_uses_up_none_of_the_wait(game):
    wait_for_player(game, live := stalemate(game), True)
    game.clock.skip(90)
    wait_for_player(game, live, False)
    assert first_tap_within(live) == FIRST_TAP_MS and time_left(live) == LONGEST_SOLO_MS


async def test_a_restart_does_not_give_back_the_wait(world, ana):
    shown = await ana.slash("duel practice")
    world.skip(40)
    await ana.press(shown, "move:")
    await world.restart()
    live = world.game.live[1]
    assert live.late_by >= 40_000 and time_left(live) == live.battle.time_left - live.late_by


async def test_the_guided_fight_costs_no_ladder_try_or_points(world, ana, bo):
    before = (await ana.slash("duel ladder")).text
    shown = await ana.press(await ana.slash("duel ladder"), "ladder:attack:")
    assert "at no cost" in (await ana.press(shown, "guide:")).text
    await give_up(ana, shown)
    assert "5 tries" in before and (await ana.slash("duel ladder")).text == before


async def test_the_guided_fight_does_not_spend_the_days_delve(world, ana):
    await ana.slash("delve")
    before = (lobby := await ana.slash("delve")).text
    shown = await ana.press(lobby, "enter:")
    assert "at no cost" in (await ana.press(shown, "guide:")).text
    await give_up(ana, shown)
    lobby = await ana.slash("delve")
    assert lobby.text == before
    assert (await ana.press(lobby, "enter:")).controls("move:")


async def test_a_tap_starts_the_clock_and_a_failed_throw_is_one(world, ana, monkeypatch):
    shown = await ana.slash("capture")
    await world.wait(4)
    assert world.game.live[1].battle.now == 0 and waits(shown)
    await ana.press(shown, "move:")
    await world.wait(3)
    assert world.game.live[1].battle.now >= 2000 and not waits(shown) and not shown.controls("guide:")
    await ana.press(shown, "throw:")
    monkeypatch.setattr(captures, "odds", lambda *_: 0)
    shown = await ana.slash("capture")
    assert waits(shown) and not shown.controls("guide:")
    await ana.press(shown, "throw:")
    await world.wait(3)
    assert world.game.live[2].battle.now >= 2000


async def test_the_guided_fight_takes_a_first_battles_place_at_no_cost_and_only_once(world, ana):
    shown = await ana.slash("capture")
    guide, left = shown.control("guide:")["custom_id"], world.game.live[1].record.kind.energy
    await ana.press(shown, "guide:")
    await world.wait(3)
    assert "1/3 Moves" in shown.text and "at no cost" in shown.text and not shown.controls("guide:")
    await ana.press_stale(shown, guide)
    assert [each.record.kind.id for each in world.game.live.values()] == ["lesson"]
    await give_up(ana, shown)
    assert not (await ana.slash("capture")).controls("guide:")
    assert world.game.live[3].record.kind.energy == left and world.game.live[3].record.kind.sure


async def test_each_ruleset_makes_its_own_offer_and_a_catch_does_not_use_it_up(world, ana, bo):
    await ana.press(await ana.slash("capture"), "throw:")
    await ana.slash("duel challenge", opponent=bo, format="formation")
    assert newest(bo, "accept:").controls("lesson:formation")
    shown = await ana.press(await ana.slash("tower climb"), "enter:")
    await give_up(ana, await ana.press(shown, "guide:"))
    assert (await ana.press(shown, "climb:tempo")).controls("enter:")
    shown = await ana.slash("duel practice", format="mercy")
    guide = shown.control("guide:")["custom_id"]
    await ana.press(shown, "move:")
    await ana.press_stale(shown, guide)
    assert "has begun" in ana.inbox[-1].text
