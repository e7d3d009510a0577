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


def sizes(readings: Sequence[Second]) -> dict[str, list[int]]:
    """The resident sizes of each process that lived for long enough to have quarters."""
    found = {"bot": [each.resident for each in readings], "film worker": [e.worker for e in readings if e.worker]}
    return {name: each for name, each in found.items() if len(each) >= 4}


def growth(resident: Sequence[int]) -> float:
    """From the second quarter to the last. The first is warm-up."""
    _, warm, _, last = quarters(resident)
    return last / warm - 1


def misses(readings: Sequence[Second]) -> list[str]:
    found = []
    if blocked := sum(each.cpu_gap > LONGEST_BLOCK for each in readings):
        found.append(f"the loop was blocked for over {1000 * LONGEST_BLOCK:.0f} ms of CPU in {blocked} of the seconds")
    for name, resident in sizes(readings).items():
        if len(resident) >= SHORTEST_FOR_MEMORY and (grown := growth(resident)) > MOST_GROWTH:
            found.append(f"the {name}'s memory grew by {grown:.1%} after warm-up, which is over {MOST_GROWTH:.0%}")
    return found
