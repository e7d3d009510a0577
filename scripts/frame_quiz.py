"""Shoots single frames of battles at random moments, with the state that each shows, to test how clear panels are.

Show the PNGs to somebody who knows nothing of the game, and ask who leads, what is about to happen, and what each
button would do. Then check the answers against key.json. Needs Playwright, and a Chromium on the PATH.

python -m scripts.frame_quiz [--frames 10] [--seed 1] [--out FOLDER]
"""

import asyncio
import json
import random
from pathlib import Path

import click

from cli.demo import Member, Shown, World
from engine.combat.dice import dice_from
from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS
from engine.combat.simulation import presses
from engine.game.core.live_battles import LiveBattle
from scripts.screenshots import studio
from scripts.shots.worst_cases import veteran
from tests.support import playing, raids

LOOK_AHEAD_MS = 6000
SECONDS_APART = (4, 30)


async def begin(world: World, kind: str, ana: Member, beto: Member) -> Shown:
    if kind in RULESETS:
        await playing.duel(ana, beto, format=kind)
    else:
        await raids.raiding(ana, beto)
        await world.wait(3)
    panel: Shown = playing.panel_of(ana)
    return panel


async def play_on(world: World, live: LiveBattle, seconds: int, luck: random.Random) -> None:
    """Every member steers about half of the time."""
    for _ in range(seconds // 2):
        for seat in live.record.steered:
            if not live.over and luck.random() < 0.5:
                for action in presses(live.battle, seat, "skilled", dice_from(luck.getrandbits(32))):
                    live.battle.submit(seat, action)
        await world.wait(2)


def state_of(battle: Battle, panel: Shown) -> dict[str, object]:
    left_alone = Battle.replay(battle.setup, battle.commands, battle.now)
    left_alone.events.clear()
    left_alone.advance(battle.now + LOOK_AHEAD_MS)
    return {
        "now": battle.now,
        "teams": [[each.species for each in side.fighters] for side in battle.setup.sides],
        "health": [round(100 * battle.health(side)) for side in (0, 1)],
        "view": repr(battle.view(0)),
        "buttons": [[each.get("label", ""), each["custom_id"]] for each in panel.controls("")],
        "next, with no press": [repr(each) for each in left_alone.events][:16],
    }


async def shoot(frames: int, seed: int, out: Path) -> dict[str, dict[str, object]]:
    luck, key = random.Random(seed), {}
    async with studio() as (world, camera):
        for kind in (*RULESETS, "raid"):
            taken = 0
            while taken < frames:
                first = luck.randrange(9), luck.randrange(9)
                ana, beto = [
                    await veteran(world, name, slice(at, at + 35, 7))
                    for name, at in zip(("Ana", "Beto"), first, strict=True)
                ]
                panel = await begin(world, kind, ana, beto)
                live = world.game.live[max(world.game.live)]
                for _ in range(min(3, frames - taken)):
                    await play_on(world, live, luck.randint(*SECONDS_APART), luck)
                    if live.over:
                        break
                    await ana.press_stale(panel, f"controls:{live.record.id}")
                    name, taken = f"{kind}-{taken}.png", taken + 1
                    key[name] = state_of(live.battle, panel)
                    await camera(ana, panel, out / name)
                world.skip(600)  # a raid goes on after its viewer has nothing left to press
                await world.wait(3)
                await playing.finish(world, panel)
    return key


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--frames", type=click.IntRange(1, 100), default=10, help="Of each ruleset, and of a raid.")
@click.option("--seed", type=int, default=1)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="build/quiz")
def main(frames: int, seed: int, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    key = asyncio.run(shoot(frames, seed, out))
    (out / "key.json").write_text(json.dumps(key, indent=1, ensure_ascii=False), encoding="utf-8")


if __name__ == "__main__":
    main()
