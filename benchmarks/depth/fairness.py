"""Is it a game? Fair seats, the worth of skill and of a fast connection, and how long mirror duels last."""

from collections.abc import Iterator
from functools import partial

from benchmarks.depth.figure import LAG_MS, Figure, score
from engine import simulate


def figures(battles: int, seed: int, ruleset: str) -> Iterator[Figure]:
    run = partial(simulate, ruleset, battles=battles, seed=seed, mirror=True)
    idle, skilled = run(), run(a="skilled", b="skilled", lag_a=LAG_MS, lag_b=LAG_MS)
    yield Figure("First seat's wins, both on `orders`", score(idle), 45, 55)
    yield Figure("First seat's wins, both on `random`", score(run(a="random", b="random")), 45, 55)
    yield Figure("First seat's wins, both `skilled`", score(skilled), 45, 55)
    yield Figure("`skilled` against `orders`", score(run(a="skilled", lag_a=LAG_MS)), 70, 100)
    quick = run(a="skilled", b="skilled", lag_a=50, lag_b=800)
    yield Figure("`skilled` at 50 ms against `skilled` at 800 ms", score(quick), 45, 55)
    for policy, summary in (("orders", idle), ("skilled", skilled)):
        yield Figure(f"Median duel, both on `{policy}`", summary.median_seconds, 30, 150, " s")
        yield Figure(f"Duels that reach the cap, both on `{policy}`", 100 * summary.timeouts / battles, 0, 5)
