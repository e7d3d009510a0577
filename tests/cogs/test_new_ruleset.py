"""A ruleset defined in a test is played with no edit to the source."""

import subprocess
import sys
from pathlib import Path

from engine.combat.registry import RULESETS
from tests.support.playing import duel, finish, join, panel_of, stored

ROOT = Path(__file__).parents[2]

if "toy" not in RULESETS:

    def test_the_toy_ruleset_in_a_process_of_its_own():
        command = [sys.executable, "-m", "pytest", "-q", "-p", "tests.support.toy_ruleset", __file__]
        run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
        assert run.returncode == 0 and "1 passed" in run.stdout, run.stdout + run.stderr

else:

    async def test_it_is_tuned_duelled_replayed_calculated_and_climbed(world, ana, bo):
        admin = await join(world, "Dona", admin=True)
        await admin.slash("ruleset set", key="toy.slap", value="10")
        shown = await duel(ana, bo, format="toy")
        await bo.press(panel_of(bo), "move:1:1:brace")
        await world.wait(2)
        await world.restart()
        await finish(world, shown)
        assert [each["result"] for each in (await stored(world, bo))["duels"]] == ["win"]
        hit = await ana.press(await ana.press(await ana.slash("replay"), "replay:"), "replay_hit:", "3")
        assert "`10×2`" in hit.text and "Damage: 20" in hit.text
        assert "10–20" in (await ana.slash("calc", attacker="#1", defender="#1", ruleset="toy")).text
        assert "Bo" in (await ana.slash("leaderboard", format="toy")).text
        await finish(world, await ana.press(await ana.slash("tower climb", ruleset="toy"), "enter:"))
        assert (await stored(world, ana))["tower"]["toy"] == {"best_floor": 1}
