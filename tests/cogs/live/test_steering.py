"""Panels, pressed as a player would."""

import pytest

from engine.game.wild import captures
from tests.support.playing import answer_to, at_once, duel, give_up, join, panel_of, spectated, stored


async def test_each_panel_is_in_its_players_language(world, ana):
    bia = await join(world, "Bia", locale="pt-BR")
    shown = await duel(ana, bia)
    await world.wait(3)
    assert "You" in shown.text and "Você" not in shown.text
    assert "Você" in panel_of(bia).text and "You" not in panel_of(bia).text


async def test_a_second_tap_on_accept_costs_nothing(world, ana, bo):
    offer = await ana.slash("duel challenge", opponent=bo)
    accept = offer.control("accept:")["custom_id"]
    await bo.press(offer, "accept:")
    for custom_id in (accept, *(each["custom_id"] for each in offer.controls())):
        await bo.press_stale(offer, custom_id)
    assert list(world.game.live) == [1] and not world.game.live[1].battle.commands
    assert offer.controls("controls:") and panel_of(bo).private


async def test_giving_up_asks_and_costs_what_it_says(world, ana, bo):
    for rated, cost in ((False, "It is not rated"), (True, "a rated loss")):
        shown = await ana.press(await duel(ana, bo, rated=rated), "forfeit:")
        assert cost in shown.text and "goes on" in shown.text and "Give up?" not in spectated(bo).text
        assert "Give up?" not in (await ana.press(shown, "watch:")).text and shown.controls("move:")
        await give_up(ana, shown)
        assert any(each["board"] == "duel:tempo" for each in (await stored(world, ana))["scores"]) == rated


@pytest.mark.parametrize(
    ("command", "cost"),
    [
        ("capture", "energy stays spent"),
        ("duel practice", "nothing at stake"),
        ("tower climb", "climb falls"),
        ("delve", "one try a day"),
    ],
)
async def test_a_solo_battle_waits_while_its_player_is_asked(world, ana, command, cost):
    shown = await ana.slash(command)
    await ana.press(await ana.press(shown, "enter:") if shown.controls("enter:") else shown, "forfeit:")
    await world.wait(5)
    assert cost in shown.text and "waits for you" in shown.text
    assert world.game.live[1].battle.now == 0


@pytest.mark.parametrize("ruleset", ["tempo", "formation", "mercy"])
async def test_a_throw_is_answered_with_what_it_did(world, ana, ruleset, monkeypatch):
    await (await world.member("Root", admin=True)).slash("ruleset set", key="ruleset", value=ruleset)
    caught = await ana.press(await ana.slash("capture"), "throw:")
    assert "You caught" in caught.text
    monkeypatch.setattr(captures, "odds", lambda *_: 0)
    shown = await ana.press(caught, "capture")
    height = shown.text.count("\n")
    for left in ("2 throws", "1 throw"):
        assert f"It broke free! {left} left" in (await ana.press(shown, "throw:")).text
        assert shown.text.count("\n") == height
    assert "broke free" not in (await ana.press(shown, "move:")).text
    assert not (await ana.press(shown, "throw:")).controls("throw:")
    assert len((await stored(world, ana))["creatures"]) == 2


async def test_solo_play_is_private_and_reuses_its_message_until_that_is_old(world, ana, bo):
    shown = await give_up(ana, await ana.slash("capture"))
    assert (await ana.press(shown, "capture")).id == shown.id
    await give_up(ana, shown)
    world.skip(16 * 60)
    fresh = await ana.press(shown, "capture")
    assert fresh.id != shown.id and fresh.private and fresh.controls("move:")
    assert all(each.private for each in bo.inbox)


async def test_public_solo_play_is_never_taken_over_by_another_member(world, ana, bo):
    await (await world.member("Root", admin=True)).slash("ruleset set", key="social.public_solo", value="true")
    shown = await ana.slash("capture")
    assert not shown.private
    before = shown.text
    for prefix in ("move:", "explain:", "forfeit:", "throw:"):
        assert "omeone else" in await answer_to(bo, shown, prefix)
    assert shown.text == before
    before = (await give_up(ana, shown)).text
    theirs = await bo.press(shown, "capture")
    assert theirs.id != shown.id and not theirs.private and shown.text == before
    assert (await ana.press(shown, "capture")).id == shown.id


async def test_a_tap_that_lands_on_a_result_spends_nothing(world, ana):
    shown = await ana.slash("capture")
    world.bot.command_tree.limits_rates = True
    energy = (await stored(world, ana))["energy"]
    await at_once(world, (ana, await ana.press(shown, "throw:"), "capture"))
    assert "You caught" in shown.text and (await stored(world, ana))["energy"] == energy
    await world.wait(2)
    assert (await ana.press(shown, "capture")).controls("move:")
