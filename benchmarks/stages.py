"""What a stage costs, over the frames of random duels. Run `python -m benchmarks.stages`."""

import statistics
import time

from cogs.live.stages import stage_of
from cogs.ui.battle.scene import Scene
from cogs.ui.pictures.stage.backdrops import SCENERY
from cogs.ui.pictures.stage.drawing import draw
from cogs.ui.text import Text
from engine.analysis.simulate import random_setups
from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from engine.game.core.live_battles import BattleRecord, Participant
from engine.game.duels.kinds import Duel

FRAME_MS = 2000


def measure(ruleset: str) -> str:
    """One duel on each backdrop. A first drawing also renders whatever is not cached yet."""
    t, seats = Text("en", bundled_pack()), (Participant(1, 1, "Ana"), Participant(2, 2, "Beto"))
    unchanged, first, again, sizes = [], [], [], []
    for setup, backdrop in zip(random_setups(t.pack, Rules(), ruleset, len(SCENERY), 1), SCENERY, strict=True):
        battle, scene, shown = Battle(setup), Scene(t, BattleRecord(1, 1, Duel(rated=False), setup, seats), 0), None
        while not battle.outcome:
            battle.advance(battle.now + FRAME_MS)
            view, began = battle.view(0), time.perf_counter()
            stage = stage_of(scene, battle, view)
            if stage is shown:
                unchanged.append(time.perf_counter() - began)
                continue
            shown = stage
            for times in (first, again):
                began = time.process_time()
                drawn = draw(stage._replace(backdrop=backdrop))
                times.append(time.process_time() - began)
            sizes.append(len(drawn))
    return (
        f"{ruleset}: {len(sizes)} stages, {1e3 * statistics.mean(first):.1f} ms at first and "
        f"{1e3 * statistics.mean(again):.1f} ms from caches, {statistics.mean(sizes) / 1024:.0f} KiB "
        f"(at most {max(sizes) / 1024:.0f}); {1e6 * statistics.median(unchanged):.0f} µs to see that one is unchanged"
    )


if __name__ == "__main__":
    for name in RULESETS:
        print(measure(name))
