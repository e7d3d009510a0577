import io

import pytest
from PIL import Image

from cogs.runtime.films import maker
from cogs.runtime.films.worker import Worker
from engine.storage.tables.battles import battles
from tests.support.cups import all_turn_up, left_alone, signed_up
from tests.support.playing import duel, finish, give_up, join, panel_of, spectated
from tests.support.shortcuts import IdleWorker


@pytest.fixture
def outcomes(world):
    world.bot.films.on_outcome.append((told := []).append)
    return told


def films(member):
    return [each for each in member.inbox if any(file.filename.endswith(".gif") for file in each.message.attachments)]


def alt_of(shown):
    return next(each for each in shown.components if "items" in each)["items"][0]["description"]


async def test_watch_answers_privately_with_a_gif_that_share_posts(world, ana, bo, outcomes, monkeypatch):
    worker = Worker()
    monkeypatch.setattr(IdleWorker, "run", lambda _, draw, film: worker.run(draw, film._replace(lasts=240)))
    await finish(world, await duel(ana, bo))
    await world.wait(3)
    result, cy = spectated(bo), await world.member("Cy")
    before = result.text
    try:
        shown = await cy.press(result, "film:")
    finally:
        worker.stop()
    (file,) = shown.message.attachments
    assert shown.private and result.text == before and "Ana" in alt_of(shown)
    assert file.filename == "wildring-1.gif" and Image.open(io.BytesIO(await file.read())).format == "GIF"
    copy = await cy.press(shown, "share:")
    assert not copy.private and copy.text.endswith("Shared by Cy") and [each.id for each in films(ana)] == [copy.id]
    assert [each["custom_id"] for each in copy.controls()] == ["replay:1"]
    assert "less than a minute" in (await cy.press(shown, "share:")).text
    assert outcomes == ["made"]


async def test_solo_results_and_replays_have_it(world, ana):
    for start in ("duel practice", "capture", "tower climb"):
        shown = await ana.slash(start)
        shown = await give_up(ana, await ana.press(shown, "enter:") if shown.controls("enter:") else shown)
        assert (await ana.press(shown, "film:")).id == films(ana)[-1].id, start
    await ana.press_stale(shown, "lesson:mercy")
    lesson = await give_up(ana, panel_of(ana))
    assert (await ana.press(lesson, "film:")).id == films(ana)[-1].id
    assert (await ana.press(await ana.slash("replay"), "film:")).id == films(ana)[-1].id


async def test_a_film_that_fails_is_said_to_and_tried_afresh(world, ana, outcomes, surprises, monkeypatch):
    result = await give_up(ana, await ana.slash("duel practice"))
    with monkeypatch.context() as patch:
        patch.setattr(IdleWorker, "run", lambda *_: 1 / 0)
        assert "could not be made" in (await ana.press(result, "film:")).text
    assert "film of battle 1" in surprises.pop().getMessage()
    await ana.press(result, "film:")
    assert len(films(ana)) == 1 and outcomes == ["failed", "made"]


async def test_a_deleted_member_leaves_every_film(world, ana, bo):
    await duel(ana, bo)
    await give_up(ana, panel_of(ana))
    await world.wait(6)
    result = spectated(bo)
    assert "Ana" in alt_of(await bo.press(result, "film:"))
    await ana.press(await ana.slash("account delete"), "confirm:")
    assert not world.bot.films._kept
    shown = await bo.press(result, "film:")
    assert "Ana" not in shown.text + alt_of(shown)


async def test_a_pruned_replay_has_no_film(world, ana):
    result = await give_up(ana, await ana.slash("duel practice"))
    await ana.press(result, "film:")
    async with world.game.scope(world.guild.id, write=True) as scope:
        await scope.tx.update(battles, battles.c.id == 1, history=b"")
    assert "was deleted" in (await ana.press(result, "film:")).text and len(films(ana)) == 1


@pytest.mark.parametrize("fails", [False, True])
async def test_a_cups_final_posts_its_film_once_across_restarts(world, monkeypatch, surprises, fails):
    if fails:
        monkeypatch.setattr(maker, "storyboard", lambda *_: 1 / 0)
    admin = await join(world, "Mod", admin=True)
    public, members = await signed_up(world, admin, 3)
    await admin.press(public, "begin:")
    await all_turn_up(world, members)
    bracket = await left_alone(world)
    for _ in range(2):
        await world.restart()
        for _ in range(3):
            world.skip(90)
            await world.wait(2)
    assert bool(surprises) == fails and any("🥇" in each.text for each in admin.inbox)
    surprises.clear()
    final = bracket.matches[-1].state.games[-1]
    assert [each.control("replay:")["custom_id"] for each in films(admin)] == ([] if fails else [f"replay:{final}"])
