"""The picture at the top of a battle's messages."""

import asyncio
import contextlib
import dataclasses
import itertools
from types import SimpleNamespace

import discord
import pytest

from cogs.live import live_message, message_stage, stage_stock
from cogs.ui import delivery, layout
from cogs.ui.delivery import Upload
from cogs.ui.drawing import SHED
from cogs.ui.held_pictures import Held
from cogs.ui.rate_limits import RateLimited
from engine.game.core import context
from tests.support.playing import duel, give_up, panel_of, spectated, stored


@pytest.fixture(autouse=True)
def drawn(stages, monkeypatch):
    """Each stage that was drawn. Its picture is its place in this list."""
    seen = []

    def draw(stage):
        seen.append(stage)
        return b"%d" % (len(seen) - 1)

    monkeypatch.setattr(stage_stock, "draw", draw)
    return seen


@pytest.fixture
def wire(world, monkeypatch):
    """Notes each request's parcel in `sent`, and raises what `fault` returns for it."""
    real, hook = delivery._message, SimpleNamespace(sent=[], fault=lambda parcel: None)

    def message(client, parcel, *, new):
        hook.sent.append((world.clock.now(), parcel))
        if error := hook.fault(parcel):
            raise error
        return real(client, parcel, new=new)

    monkeypatch.setattr(delivery, "_message", message)
    return hook


@pytest.fixture
def shed():
    before = SHED.copy()
    return lambda: SHED - before


def refusal(status=400, code=50035):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code, "message": "No"})


def file_of(shown):
    return next((each.id for each in shown.message.attachments if each.filename.startswith("stage-")), None)


async def stage_on(shown, drawn):
    return drawn[int(await shown.message.attachments[0].read())]


async def preferences(member):
    return await member.press(await member.slash("quests"), "reminders")


async def paused(member):
    """A solo battle stands still under its help, so it outlasts the test."""
    return await member.press(await member.slash("duel practice"), "explain:")


async def first_help(member, panel):
    await member.press(panel, "explain:")
    while not panel.control("explain:")["custom_id"].endswith(":2"):
        await member.press(panel, "explain:")
    return panel


def uploads(wire):
    return [at for at, parcel in wire.sent if isinstance(parcel.picture, Upload)]


def fighters_change(monkeypatch):
    """From now on, at every look."""
    real, count = message_stage.stage_of, itertools.count()

    def stage_of(*arguments, **options):
        return (stage := real(*arguments, **options))._replace(tags=(*stage.tags, next(count)))

    monkeypatch.setattr(message_stage, "stage_of", stage_of)


async def test_every_message_opens_with_a_stage_that_is_uploaded_once(world, ana, bo, wire):
    shown = [panel := await duel(ana, bo), panel_of(bo), spectated(ana)]
    assert all(parcel.picture for _, parcel in wire.sent if parcel.screen.rows[0][0].id.startswith("move:"))
    files = [*map(file_of, shown)]
    for each in shown:
        top = each.message.components[0]["components"][0]
        assert top["items"][0]["description"].startswith("A fight")
    for prefix in ("move:", "forfeit:", "explain:", "watch:"):
        await ana.press(panel, prefix)
        await world.wait(1.1)
        assert [*map(file_of, shown)] == files
    assert len(uploads(wire)) == 3
    await give_up(ana, panel)
    await world.wait(6)
    assert not any(map(file_of, shown))
    assert shown[2].message.attachments[0].filename.startswith("result-")


async def test_an_answer_never_waits_for_a_drawing_and_its_stage_follows_at_once(world, ana, wire):
    panel = await ana.slash("duel practice")
    (answered_at, answer), (followed_at, follower) = wire.sent[-2:]
    assert not answer.picture and isinstance(follower.picture, Upload) and answered_at == followed_at
    assert file_of(panel)


async def test_it_changes_at_most_once_in_four_seconds(world, ana, wire, monkeypatch):
    panel = await paused(ana)
    fighters_change(monkeypatch)
    monkeypatch.setattr(stage_stock.StageStock, "find", lambda _, stage: stage_stock.Drawn(stage, "stage-a.webp", b"1"))
    for _ in range(9):
        await world.wait(1)
        await ana.press(panel, "explain:")
    first, *later = uploads(wire)
    assert [each - first for each in later] == [4000, 8000]


async def test_a_message_that_has_spent_its_uploads_rests_on_the_empty_ring(world, ana, wire, monkeypatch):
    def find(_, stage):
        return stage_stock.Drawn(stage, "stage-a.webp", b"full" if stage.figures else b"empty")

    monkeypatch.setattr(message_stage, "BATTLE_BYTES", 8)
    monkeypatch.setattr(stage_stock.StageStock, "find", find)
    panel = await paused(ana)
    fighters_change(monkeypatch)
    for _ in range(4):
        await world.wait(4)
        await ana.press(panel, "explain:")
    sent = [parcel.picture.content for _, parcel in wire.sent if isinstance(parcel.picture, Upload)]
    assert sent == [b"full", b"full", b"empty"] and file_of(panel)


async def test_mercy_rests_on_its_fighters(world, ana, wire, drawn, monkeypatch):
    monkeypatch.setattr(message_stage, "BATTLE_BYTES", 1)
    panel = await ana.press(await ana.slash("tower climb", ruleset="mercy"), "enter:")
    for _ in range(3):
        await world.wait(4.5)
        spare = next(each for each in panel.controls("move:") if "spare" in each["custom_id"])
        await ana.press(panel, spare["custom_id"])
    stage = await stage_on(panel, drawn)
    assert len(uploads(wire)) == 2 and stage.figures and not stage.boards


async def test_a_volley_that_is_over_never_stays(world, ana, drawn):
    panel = await ana.press(await ana.slash("tower climb", ruleset="mercy"), "enter:")
    (live,) = world.game.live.values()

    async def next_exchange(seconds):
        await world.wait(seconds)
        await ana.press(
            panel, next(each for each in panel.controls("move:") if "spare" in each["custom_id"])["custom_id"]
        )
        beats = tuple(map("".join, live.battle.view(0).parties[0].incoming))
        boards = (await stage_on(panel, drawn)).boards
        assert not boards or boards[0].beats == beats
        return bool(boards)

    await ana.press(panel, "move:")
    assert [await next_exchange(seconds) for seconds in (4.5, 1.5, 1.5, 4.5)] == [True, False, False, True]


async def test_a_shed_drawing_leaves_the_empty_ring_and_comes_back(world, ana, drawn, shed, monkeypatch):
    panel = await paused(ana)
    with monkeypatch.context() as patch:
        patch.setattr(stage_stock, "DRAWS_AT_ONCE", -1000)
        fighters_change(patch)
        await world.wait(8)
        assert not (await stage_on(panel, drawn)).figures and shed() == {"drawing": 1}
    await world.wait(4)
    assert (await stage_on(panel, drawn)).figures


async def test_nothing_new_is_drawn_while_writers_queue(world, ana, drawn, shed, monkeypatch):
    panel, queue = await paused(ana), world.game.database.queue
    async with contextlib.AsyncExitStack() as crowd:
        fighters_change(crowd.enter_context(monkeypatch.context()))
        for _ in range(stage_stock.MOST_WAITING_WRITERS + 1):
            await crowd.enter_async_context(queue.waiting(60))
        await world.wait(6)
        assert not (await stage_on(panel, drawn)).figures and shed() == {"drawing": 1}
    await world.wait(6)
    assert (await stage_on(panel, drawn)).figures


async def test_a_late_loop_sheds_every_stage_until_it_has_rested(world, ana, drawn, shed):
    panel = await paused(ana)
    count = len(drawn)
    for stalls, kept in ((1, True), (3, False)):
        for _ in range(stalls):
            world.skip(0.6)
            await world.wait(0.01)
        await world.wait(2)
        assert bool(file_of(panel)) is kept
    await world.wait(stage_stock.REST_MS / 1000 + 2)
    assert file_of(panel) and len(drawn) == count and shed() == {"loop_lag": 1}


@pytest.mark.parametrize(("many", "frames"), [(2, 6), (1, 4)])
async def test_a_late_loop_slows_frames_only_among_many_battles(world, ana, wire, monkeypatch, many, frames):
    monkeypatch.setattr(context, "MANY_BATTLES", many)
    await paused(ana)
    for _ in range(4):
        world.skip(0.6)
        await world.wait(0.01)
    await world.wait(3)
    wire.sent.clear()
    await world.wait(12)
    assert len(wire.sent) == frames


async def test_a_packed_bot_slows_its_frames_before_it_is_late(world, ana, wire, monkeypatch):
    monkeypatch.setattr(live_message, "PACKED_BATTLES", 1)
    await paused(ana)
    await world.wait(3)
    wire.sent.clear()
    await world.wait(12)
    assert len(wire.sent) == 4


async def test_a_rate_limit_holds_uploads_back(world, ana, wire, shed, monkeypatch):
    panel, limits = await paused(ana), [RateLimited(3)]
    wire.fault = lambda _: limits and limits.pop()
    await world.wait(2)
    real = message_stage.stage_of
    monkeypatch.setattr(message_stage, "stage_of", lambda *arguments: real(*arguments)._replace(tags=()))
    await world.wait(8)
    assert not file_of(panel) and shed() == {"rate_limit": 1}
    await world.wait(8)
    assert file_of(panel)


@pytest.mark.parametrize(("kind", "error"), [(Upload, (403, 50013)), (Upload, (400, 50035)), (Held, (400, 50035))])
async def test_a_refusal_costs_only_the_picture(world, ana, wire, kind, error):
    wire.fault = lambda parcel: isinstance(parcel.picture, kind) and refusal(*error)
    panel = await paused(ana)
    assert bool(file_of(panel)) is (kind is Held)
    await world.wait(10)
    assert not file_of(panel) and panel.controls("move:") and panel.message.components[0]["type"] == layout.CONTAINER
    assert sum(isinstance(parcel.picture, kind) for _, parcel in wire.sent) == message_stage.MOST_REFUSALS


async def test_nothing_is_drawn_without_attach_files(world, ana, drawn):
    closed = {world.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    ana = dataclasses.replace(ana, channel=world.guild.create_text_channel("bare", overwrites=closed))
    panel = await first_help(ana, await paused(ana))
    assert not drawn and not panel.controls("stage:")


async def test_a_stage_that_cannot_be_drawn_is_tried_once(world, ana, monkeypatch, surprises):
    monkeypatch.setattr(stage_stock, "draw", lambda _: 1 / 0)
    panel = await paused(ana)
    await world.wait(6)
    assert panel.controls("move:") and not file_of(panel)
    assert "could not be drawn" in surprises.pop().getMessage()


async def test_a_kill_brings_the_stage_back_to_those_who_want_it(world, ana, bo):
    panel = await duel(ana, bo)
    shown = [panel, panel_of(bo), spectated(ana)]
    await ana.press(await first_help(ana, panel), "stage:off")
    assert panel.controls("stage:on") and (await stored(world, ana))["stage"] is False
    before = [*map(file_of, shown)]
    await world.restart()
    await world.wait(7)
    after = [*map(file_of, shown)]
    assert [*map(bool, before)] == [*map(bool, after)] == [False, True, True] and after[1] != before[1]
    await ana.press(await preferences(ana), "prefer_stage:on")
    await world.wait(2)
    assert file_of(panel) and (await stored(world, ana))["stage"] is True


async def test_the_first_frames_after_a_kill_do_not_wait_for_a_drawing(world, ana, bo, wire, monkeypatch):
    await duel(ana, bo)
    monkeypatch.setattr(stage_stock.StageStock, "order", lambda *_: asyncio.Event())
    wire.sent.clear()
    await world.restart()
    await world.wait(0.5)
    assert (
        sum(bool(parcel.screen.rows and parcel.screen.rows[0][0].id.startswith("move:")) for _, parcel in wire.sent)
        == 2
    )


async def test_an_admin_switches_it_off_for_everyone(world, ana):
    panel, ada = await paused(ana), await world.member("Ada", admin=True)
    hub = await ada.press(await ada.press(await ada.slash("start"), "admin"), "admin_stage:off")
    assert "pictures are **off**" in hub.text and "pictures off" in (await ada.slash("arena audit")).text
    await first_help(ana, panel)
    assert not file_of(panel) and not panel.controls("stage:")
    assert "Admins have switched it off" in (await preferences(ana)).text
    await ada.press(hub, "admin_stage:on")
    await world.wait(4)
    assert file_of(panel)
