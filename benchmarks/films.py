"""CPU seconds, size and length of films, over kinds of battle and the worst of each.

Run `python -m benchmarks.films`. Each film is drawn by a new worker, whose start and cold caches count.
Exits 1 over a limit.
"""

import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click
from PIL import Image

from benchmarks.scratch import verdict
from cogs.film.rendering import MOST_BYTES, render
from cogs.film.script import Storyboard
from cogs.film.storyboarding import storyboard
from cogs.runtime.films.worker import Worker
from cogs.ui.text import Text
from engine.analysis.raids import raid_setup, weekly_boss
from engine.analysis.simulate import random_setups
from engine.combat.review import review
from engine.combat.setup import SIDES, Setup
from engine.combat.simulation import Pilot, play
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import MAX_TEAM, Rules
from engine.game.battles.replays import Replay
from engine.game.core.live_battles import BattleKind, BattleRecord, Participant, Report
from engine.game.duels.kinds import Duel
from engine.game.raids.kind import Raid
from engine.game.raids.rewards import Terms

MOST_CPU_SECONDS, MOST_SECONDS, LONGEST_BATTLE_MS = 2, 25, 840_000


def fought(
    setup: Setup, policy: str = "skilled", names: Sequence[str] = ("Ana", "Beto"), kind: BattleKind | None = None
) -> Replay:
    """Played out by the real rules, with `names` in the first seats."""
    battle = play(setup, [Pilot(policy, 600)] * len(setup.seats), keep=None)
    report = Report(
        outcome=battle.finish(), vitals=[list(battle.vitals(side)) for side in SIDES], review=review(battle, ())
    )
    seated = (*(Participant(name=name) for name in names), *[Participant()] * (len(setup.seats) - len(names)))
    record = BattleRecord(1, 1, kind or Duel(rated=False), setup, seated, report)
    return Replay(record, report, 0, list(battle.events), list(battle.commands))


def duel(ruleset: str, seed: int) -> Setup:
    return next(random_setups(bundled_pack(), Rules(), ruleset, 1, seed))


def raid(seed: int) -> Replay:
    pack, rules = bundled_pack(), Rules()
    boss, team = weekly_boss(pack, rules, seed), duel("formation", seed).sides[0].fighters[:3]
    setup = raid_setup(pack, rules, boss, seed, team)
    kind = Raid(week=0, terms=Terms.of(rules.raid, boss), policies=[])
    return fought(setup, names=("Ana", "Beto", "Caio"), kind=kind)


def longest(ruleset: str, seed: int) -> Replay:
    """Full teams of radiants with far too much HP, played badly under the highest time cap."""
    setup = duel(ruleset, seed)
    sides = []
    for side in duel("formation", seed).sides:
        tough = (replace(each, stats=each.stats._replace(hp=each.stats.hp * 9), radiant=True) for each in side.fighters)
        kit = {"soul": {"lv": 20, "hp": 900, "stance": "spare"}} if ruleset == "mercy" else {}
        sides.append(replace(side, fighters=tuple(tough)[: 1 if kit else MAX_TEAM], kit=kit))
    rules = setup.parameters.model_copy(
        update={"calm_percent": 1, "exchange_seconds": 3, "duel_attack": 1} if ruleset == "mercy" else {}
    )
    return fought(
        replace(setup, sides=(sides[0], sides[1]), parameters=rules, time_cap_ms=LONGEST_BATTLE_MS),
        "drifter" if kit else "random",
    )


def cases(seed: int) -> Iterator[tuple[str, Replay]]:
    for ruleset in ("tempo", "formation", "mercy"):
        yield ruleset, fought(duel(ruleset, seed))
        yield f"{ruleset}, longest", longest(ruleset, seed)
    yield "raid", raid(seed)


def with_noise(film: Storyboard, folder: Path) -> Storyboard:
    """A pack whose pictures cannot be compressed."""
    Image.frombytes("RGB", (184, 184), random.Random(0).randbytes(3 * 184 * 184)).save(path := folder / "noise.png")
    teams = (tuple(each._replace(look=each.look._replace(art=path)) for each in team) for team in film.teams)
    return film._replace(teams=tuple(teams))


def _drawn(film: Storyboard) -> tuple[float, int]:
    """By a worker of its own, whose start is counted."""
    worker, before = Worker(), os.times()
    size = len(worker.run(render, film))
    worker.stop()
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system, size


@click.command()
@click.option("--battles", default=3, help="Of each kind.")
@click.option("--seed", default=100)
def main(battles: int, seed: int) -> None:
    t, results = Text("pt-BR", bundled_pack()), dict[str, list[tuple[float, ...]]]()
    with tempfile.TemporaryDirectory() as folder:
        for name, replay in (case for number in range(battles) for case in cases(seed + number)):
            began = time.process_time()
            film = storyboard(t, replay)
            planning, films = time.process_time() - began, {name: film}
            if name == "tempo, longest":
                films["tempo, noise for art"] = with_noise(film, Path(folder))
            for label, each in films.items():
                drawing, size = _drawn(each)
                results.setdefault(label, []).append(
                    (len(replay.events), planning, planning + drawing, size, each.seconds)
                )
    click.echo(f"{'The most of each':24}{'events':>8}{'plan s':>8}{'CPU s':>8}{'MiB':>8}{'length':>8}")
    met = []
    for name, rows in results.items():
        events, planning, cpu, most, seconds = map(max, zip(*rows, strict=True))
        met.append(cpu <= MOST_CPU_SECONDS and most <= MOST_BYTES and seconds <= MOST_SECONDS)
        click.echo(f"{name:24}{events:8}{planning:8.2f}{cpu:8.2f}{most / 2**20:8.2f}{seconds:8.1f}  {verdict(met[-1])}")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
