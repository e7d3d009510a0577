"""The two targets of a soak, judged from the watch's readings."""

import statistics
from collections.abc import Sequence

from benchmarks.soak.watch import Second

LONGEST_BLOCK = 0.1
MOST_GROWTH = 0.02
SHORTEST_FOR_MEMORY = 600
"""Readings, which come about once a second. In a shorter run the caches are still filling."""


def quarters(values: Sequence[int]) -> list[float]:
    """The median of each, which the passing peak of an export does not move."""
    return [statistics.median(values[n * len(values) // 4 : (n + 1) * len(values) // 4]) for n in range(4)]


def growth(readings: Sequence[Second]) -> float:
    """From the second quarter to the last. The first is warm-up."""
    _, warm, _, last = quarters([each.resident for each in readings])
    return last / warm - 1


def misses(readings: Sequence[Second]) -> list[str]:
    found = []
    if blocked := sum(each.cpu_gap > LONGEST_BLOCK for each in readings):
        found.append(f"the loop was blocked for over {1000 * LONGEST_BLOCK:.0f} ms of CPU in {blocked} of the seconds")
    if len(readings) >= SHORTEST_FOR_MEMORY and growth(readings) > MOST_GROWTH:
        found.append(f"memory grew by {growth(readings):.1%} after warm-up, which is over {MOST_GROWTH:.0%}")
    return found
