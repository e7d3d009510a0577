"""Does a way to play that fits in a sentence rival `skilled`?"""

from collections.abc import Iterator
from functools import partial

from benchmarks.depth.figure import LAG_MS, Figure, score
from engine import simulate
from engine.combat.registry import RULESETS


def figures(battles: int, seed: int, ruleset: str) -> Iterator[Figure]:
    run = partial(simulate, ruleset, battles=(battles + 1) // 2, seed=seed, b="skilled", lag_a=LAG_MS, lag_b=LAG_MS)
    for policy in RULESETS[ruleset].one_liners:
        for teams, mirror in (("mirror", True), ("random", False)):
            yield Figure(f"`{policy}` against `skilled`, {teams} teams", score(run(a=policy, mirror=mirror)), 0, 40)
