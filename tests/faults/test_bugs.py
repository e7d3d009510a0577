"""A bug in one battle stays in that battle."""

import pytest

from cogs.live import painters
from cogs.live.kinds import duel as duel_frames
from engine.game import battle_loop
from engine.game.duels.kinds import Duel
from tests.faults.steps import expect_settled_once_and_free, run_out
from tests.support.playing import duel, join, spectated, stored


def failing_for_the_first(real, battle_id):
    return lambda *arguments: 1 / 0 if battle_id(*arguments) == 1 else real(*arguments)


@pytest.mark.parametrize("part", ["ruleset", "painter", "checkpoint", "settler"])
async def test_a_bug_voids_its_own_battle_only(world, ana, bo, surprises, monkeypatch, part):
    cy, di = await join(world, "Cy"), await join(world, "Di", starter=1)
    faulty, _ = await duel(ana, bo), await duel(cy, di)
    sound = spectated(cy)
    if part == "ruleset":
        world.game.live[1].battle.advance = lambda to: 1 / 0
    elif part == "painter":
        painter = failing_for_the_first(painters.paint, lambda view, scene, _: scene.record.id)
        monkeypatch.setattr(painters, "paint", painter)
    elif part == "checkpoint":
        monkeypatch.setattr(
            battle_loop, "_checkpoint", failing_for_the_first(battle_loop._checkpoint, lambda live: live.record.id)
        )
    else:
        settler = failing_for_the_first(Duel.settle, lambda kind, scope, record, _: record.id)
        monkeypatch.setattr(Duel, "settle", settler)
    await world.wait(3)
    await run_out(world)
    assert {record.exc_info[0] for record in surprises} == {ZeroDivisionError} and len(surprises) <= 2
    surprises.clear()
    assert "counts for nothing" in faulty.text and "win" in sound.text
    assert [each["board"] for each in (await stored(world, ana))["scores"]] == ["collection"]
    await expect_settled_once_and_free(world, cy, di)
    assert (await duel(bo, ana)).controls("move:")


async def test_a_bug_in_the_last_screen_keeps_the_result(world, ana, bo, surprises, monkeypatch):
    monkeypatch.setattr(duel_frames, "result_picture", lambda *_: 1 / 0)
    await duel(ana, bo)
    shown = spectated(ana)
    await run_out(world)
    assert {record.exc_info[0] for record in surprises} == {ZeroDivisionError}
    surprises.clear()
    assert "result is saved" in shown.text and not shown.controls()
    await expect_settled_once_and_free(world, ana, bo)
