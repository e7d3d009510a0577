"""Panels reach their players, and come back."""

import asyncio
import gc
import weakref

import pytest
from sqlalchemy import select

from cogs.ui import delivery
from cogs.ui.rate_limits import RateLimited
from engine.game.battles.advance import LONGEST_WAIT_MS
from engine.game.core.live_battles import MessageRef
from engine.game.duels import challenges
from engine.storage.tables.servers import facts
from tests.faults.steps import refused
from tests.support.playing import accepted, all_rows, duel, give_up, join, panel_of, spectated


def dismiss(world, shown):
    del world.env.backend.messages[world.channel.id][shown.id]


def panels(member):
    return [each for each in member.inbox if each.controls("move:")]


async def moves(world, shown):
    before = shown.text
    await world.wait(2.5)
    return shown.text != before


def break_edits(world, monkeypatch, error):
    """With no error, they hang."""

    async def edit(*_):
        if not error:
            await world.clock.sleep(1000)
        raise error

    monkeypatch.setattr(delivery, "edit_by_token", edit)


async def test_my_controls_restores_a_dismissed_panel(world, ana, bo):
    dismiss(world, await duel(ana, bo))
    await world.wait(3)
    restored = await ana.press(spectated(ana), "controls:")
    assert restored.private and restored.controls("move:1:0:") and await moves(world, restored)
    assert spectated(ana).controls("controls:") and await moves(world, panel_of(bo))


@pytest.mark.parametrize("first_to_land", ["the press", "the panel"])
async def test_my_controls_that_crosses_the_first_panel_leaves_one(world, ana, bo, monkeypatch, first_to_land):
    follow_up, respond, let_go, landed = delivery.follow_up, delivery.respond, asyncio.Event(), asyncio.Event()

    async def held(*arguments, **options):
        await world.env.external_wait(let_go.wait(), reason="a slow follow-up")
        message_id = await follow_up(*arguments, **options)
        landed.set()
        return message_id

    async def overtaken(*arguments, **options):
        let_go.set()
        await landed.wait()
        return await respond(*arguments, **options)

    monkeypatch.setattr(delivery, "follow_up", held)
    public = await accepted(ana, bo)
    assert not panels(ana)
    monkeypatch.setattr(delivery, "respond", respond if first_to_land == "the press" else overtaken)
    await ana.press(public, "controls:")
    let_go.set()
    await world.wait(1)
    (panel,) = panels(ana)
    assert await moves(world, panel)


async def test_my_controls_restores_a_panel_whose_token_died(world, ana, bo):
    dead = await duel(ana, bo)
    await world.wait(1.5)
    await world.restart(downtime=16 * 60)
    await world.wait(1)
    assert not await moves(world, dead)
    assert await moves(world, await ana.press(spectated(ana), "controls:"))


async def test_my_controls_closes_a_panel_that_is_still_there_and_refuses_a_spectator(world, ana, bo):
    cy, old = await join(world, "Cy"), await duel(ana, bo)
    new = await ana.press(spectated(ana), "controls:")
    assert [each.id for each in panels(ana)] == [new.id] and "has moved" in old.text and old.controls("home")
    refusal = await cy.press(spectated(cy), "controls:")
    assert refusal.private and not panels(cy)


@pytest.mark.parametrize("error", [refused(404, 10008), RateLimited(50), None], ids=["gone", "429", "hung"])
async def test_a_solo_battle_waits_while_its_panel_cannot_be_reached(world, ana, monkeypatch, error):
    shown = await ana.slash("duel practice")
    battle = world.game.live[1].battle
    break_edits(world, monkeypatch, error)
    await world.wait(30)
    assert (stood_at := battle.now) <= 6000
    monkeypatch.undo()
    await ana.press(shown, "move:")
    await world.wait(3)
    assert 2000 <= battle.now - stood_at <= 3100


async def test_a_press_whose_answer_is_lost_does_not_set_an_unseen_battle_going(world, ana, monkeypatch):
    shown = await ana.slash("duel practice")
    break_edits(world, monkeypatch, refused(404, 10008))
    await world.wait(3)
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await ana.press_stale(shown, shown.control("move:")["custom_id"])
    await world.wait(10)
    assert world.game.live[1].battle.now < 3000


async def test_a_solo_battle_goes_on_by_itself_after_a_429(world, ana, monkeypatch):
    shown = await ana.slash("duel practice")
    break_edits(world, monkeypatch, RateLimited(20))
    await world.wait(10)
    monkeypatch.undo()
    await world.wait(13)
    assert await moves(world, shown) and 7000 < world.game.live[1].battle.now < 11_000


async def test_the_wait_is_bounded_across_a_restart(world, ana):
    await ana.slash("duel practice")
    for _ in range(2):
        await world.wait(1.5)
        await world.restart(downtime=16 * 60)
        await world.wait(1)
        live = world.game.live[1]
        assert live.battle.now < 2000
        world.skip(LONGEST_WAIT_MS / 2000)
    await world.wait(3)
    assert live.waited == LONGEST_WAIT_MS and live.battle.now > 3000


async def test_a_duel_that_no_interaction_began_hands_out_the_panels_it_can(world, ana, bo):
    offer = await ana.slash("duel challenge", opponent=bo)
    number = int(offer.control("accept:")["custom_id"].split(":")[1])
    await world.as_bot(challenges.accept(world.game, world.who(bo), number, MessageRef(world.channel.id)))
    assert len(panels(ana)) == 1 and not panels(bo)
    assert (await bo.press(spectated(bo), "controls:")).controls("move:1:1:")


async def test_a_follow_up_that_gets_a_429_waits_as_it_was_told(world, ana, bo, monkeypatch):
    tries = []

    async def follow_up(*_, **__):
        tries.append(world.clock.now())
        raise RateLimited(8)

    monkeypatch.setattr(delivery, "follow_up", follow_up)
    await bo.press(await ana.slash("duel challenge", opponent=bo), "accept:")
    await world.wait(7)
    monkeypatch.undo()
    await world.wait(2)
    assert len(tries) == 2 and len(panels(ana)) == len(panels(bo)) == 1


async def test_a_challengers_token_outlives_a_restart_and_is_dropped_once_dead(world, ana, bo):
    async def kept():
        async with world.game.database.read() as tx:
            return await all_rows(tx, select(facts).where(facts.c.key.like("panel:%")))

    offer = await ana.slash("duel challenge", opponent=bo)
    await world.restart()
    await bo.press(offer, "accept:")
    assert len(panels(ana)) == len(panels(bo)) == 1
    assert len(rows := await kept()) == 2 and str(ana.id) not in str(rows)
    await world.restart(downtime=15 * 60)
    assert not await kept()


async def test_after_a_crash_an_old_result_never_covers_the_battle_that_took_its_panel(world, ana, bo, monkeypatch):
    shown = await duel(ana, bo)
    break_edits(world, monkeypatch, refused(503))  # so the duel is still owed to the others
    await give_up(ana, shown)
    await ana.press_stale(shown, "practice")
    await world.wait(1.5)
    monkeypatch.undo()
    written, real = [], delivery.edit_by_token

    async def edit(client, token, parcel, follow_up_id=None):
        message_id = await real(client, token, parcel, follow_up_id)
        written.append((message_id, "rematch:" in str(parcel.screen.rows)))
        return message_id

    monkeypatch.setattr(delivery, "edit_by_token", edit)
    await world.restart()
    await world.wait(3)
    assert {is_result for message_id, is_result in written if message_id == shown.id} == {False}
    assert sum(is_result for _, is_result in written) == 2


async def test_a_crash_before_the_first_tick_sends_no_second_panel(world, ana, bo):
    await duel(ana, bo)
    await world.restart()
    await world.wait(4)
    assert [len(panels(each)) for each in (ana, bo)] == [1, 1]


async def test_a_panel_from_my_controls_is_the_one_that_moves_after_a_crash(world, ana, bo):
    await duel(ana, bo)
    new = await ana.press(spectated(ana), "controls:")
    await world.restart()
    await world.wait(2)
    assert [each.id for each in panels(ana)] == [new.id] and await moves(world, new)


async def test_a_panel_whose_id_each_crash_lost_still_takes_a_press(world, ana, bo, monkeypatch):
    real = delivery.follow_up

    async def never_answered(*arguments, **options):
        await real(*arguments, **options)
        await world.clock.sleep(1000)

    monkeypatch.setattr(delivery, "follow_up", never_answered)
    await bo.press(await ana.slash("duel challenge", opponent=bo), "accept:")
    (first,) = panels(ana)
    await world.restart()
    monkeypatch.undo()
    await world.restart()
    await world.wait(2)
    await world.restart()
    assert len(panels(ana)) == 3 and not await moves(world, first)
    await ana.press(first, "move:")
    assert [each.seat for each in world.game.live[1].battle.commands] == [0]
    assert await moves(world, first) and len(panels(ana)) == 2


async def test_a_finished_duel_is_freed_without_the_garbage_collector(world, ana, bo):
    gc.disable()
    try:
        shown = await duel(ana, bo)
        battle = weakref.ref(world.game.live[1].battle)
        await world.wait(3)
        await give_up(ana, shown)
        await world.wait(20)
        assert not world.game.live and battle() is None
    finally:
        gc.enable()


async def test_a_duel_accepted_just_as_the_bot_gets_ready_sends_no_panel_before_its_answer(world, ana, bo, monkeypatch):
    """Discord refuses a follow-up to an interaction that has had no answer, and the panel would never come."""
    shown, open_battle, early = world.bot.shown_battles, world.bot.shown_battles.open, []

    async def get_ready_first(interaction, live):
        shown.resume()
        early.extend(live.panels)
        await open_battle(interaction, live)

    monkeypatch.setattr(shown, "open", get_ready_first)
    await duel(ana, bo)
    assert early == [] and panel_of(bo)
