"""A solo battle waits for its first tap, and the first in a ruleset offers its guided fight."""

import dataclasses

import pytest

from engine.combat.kernel import Battle
from engine.game.battles.advance import FIRST_TAP_MS, LONGEST_UNTOUCHED_MS, catch_up
from engine.game.core.live_battles import BattleRecord, LiveBattle, Participant
from engine.game.duels.kinds import Practice
from engine.game.wild import captures
from tests.engine.combat.builders import fight, idler
from tests.support.playing import give_up, message_ref, newest

pytestmark = pytest.mark.usefixtures("first_tap")


def waits(shown):
    return "Starts at your tap" in shown.text or "s for a tap" in shown.text


def stalemate(game):
    setup = dataclasses.replace(fight(idler(), idler()).setup, time_cap_ms=LONGEST_UNTOUCHED_MS)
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
