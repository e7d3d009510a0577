"""The bounds on films, and the process that draws them."""

import asyncio
import dataclasses
import mmap
import os
import platform
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import pytest

from cogs.runtime.films import maker, worker
from cogs.runtime.tasks import Tasks
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from tests.support.playing import ManualClock
from tests.support.replays import golden_replays

ENGLISH = SimpleNamespace(language="en")


@pytest.fixture
async def studio(monkeypatch):
    """Nothing is finished until `go` is set, and nothing expires until `later` is."""
    clock, go, later, drawn = ManualClock(), threading.Event(), asyncio.Event(), []
    clock.sleep = lambda _: later.wait()
    films = maker.FilmMaker(clock, tasks := Tasks(clock))
    sample = next(golden_replays("mercy", 1))

    def draw(t, replay):
        go.wait()
        drawn.append(replay.record.id)
        return maker.Film(bytes(100), "")

    async def ask(user, battle):
        replay = dataclasses.replace(sample, record=dataclasses.replace(sample.record, id=battle))
        try:
            return await films.for_member(Who(1, user), ENGLISH, replay) and "film"
        except Refusal as refusal:
            return refusal.reason

    async def together(*asks):
        asked = asyncio.gather(*(ask(*each) for each in asks))
        asyncio.get_running_loop().call_soon(go.set)
        return await asked

    monkeypatch.setattr(films, "_draw", draw)
    yield SimpleNamespace(films=films, clock=clock, go=go, later=later, drawn=drawn, ask=ask, together=together)
    go.set()
    await tasks.stop()


async def test_twenty_at_once_are_each_made_or_refused(studio):
    studio.films.on_outcome.append((told := []).append)
    assert await studio.together(*((each, each) for each in range(20))) == ["film"] * 8 + ["film_busy"] * 12
    assert told == ["refused"] * 12 + ["made"] * 8
    assert await studio.ask(19, 19) == "film"


async def test_those_who_ask_for_one_film_share_its_making(studio):
    assert await studio.together(*((each, 1) for each in range(20)), (0, 2)) == ["film"] * 20 + ["film_running"]
    assert studio.drawn == [1]


async def test_a_member_gets_six_a_minute(studio):
    studio.go.set()
    assert [await studio.ask(1, 1) for _ in range(7)] == ["film"] * 6 + ["film_often"]
    studio.clock.skip(10)
    assert await studio.ask(1, 1) == "film"


async def test_the_least_watched_go_when_the_bytes_run_out_and_all_go_in_time(studio, monkeypatch):
    monkeypatch.setattr(maker, "KEPT_BYTES", 250)
    studio.go.set()
    for user, battle in enumerate((1, 2, 1, 3, 1, 2)):
        await studio.ask(user, battle)
    assert studio.drawn == [1, 2, 3, 2]
    studio.later.set()
    await asyncio.sleep(0)
    assert not studio.films._kept


async def test_a_film_under_way_does_not_outlive_its_player(studio):
    asked = asyncio.create_task(studio.ask(1, 1))
    await asyncio.sleep(0)
    studio.films.forget(2)
    studio.go.set()
    assert await asked == "film_failed" and not studio.films._kept


@pytest.fixture
def process():
    yield (running := worker.Worker())
    running.stop()


def pid_of(running):
    return running.run(eval, "__import__('os').getpid()")


def test_the_process_is_used_again_and_outlives_an_error(process):
    first = pid_of(process)
    with pytest.raises(worker.WorkerFailed, match="ValueError"):
        process.run(int, "x")
    assert process.run(print, "noise") is None
    assert pid_of(process) == first != os.getpid()
    assert not process.run(eval, "{'discord', 'sqlalchemy'} & __import__('sys').modules.keys()")
    if sys.platform != "win32":
        assert process.run(os.nice, 0) == min(19, os.nice(0) + 10)


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc is asked")
def test_the_process_gives_back_what_a_job_has_freed(process):
    def resident_mib():
        return process.run(eval, "int(open('/proc/self/statm').read().split()[1])") * mmap.PAGESIZE / 2**20

    before = resident_mib()
    process.run(exec, "import sys; sys.last_of_40_mb = [b'x' * size for size in [40_000] * 1000][-1]")
    assert resident_mib() < before + 10


def test_a_crash_or_a_hang_costs_one_job(process, monkeypatch):
    with pytest.raises(worker.WorkerFailed):
        process.run(os._exit, 3)
    with monkeypatch.context() as patch, pytest.raises(worker.WorkerFailed):
        patch.setattr(worker, "LONGEST_SECONDS", 0.05)
        process.run(time.sleep, 600)
    assert process.run(abs, -1) == 1


def test_it_goes_away_when_idle(process, monkeypatch):
    monkeypatch.setattr(worker, "IDLE_SECONDS", 0.01)
    first = pid_of(process)
    process._timer.join()
    assert not process._process and pid_of(process) != first


def test_it_dies_with_the_bot_even_in_the_middle_of_a_job():
    job = "print('busy', flush=True) or __import__('time').sleep(600)"
    script = f"from cogs.runtime.films.worker import Worker; Worker().run(eval, {job!r})"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, text=True) as bot:
        assert bot.stderr.readline() == "busy\n"
        bot.kill()
        assert bot.communicate(timeout=60)[1] == ""  # the pipe ends only once the worker has let go of it too
