"""Fits any battle into a film's length: the weightiest beats get a shot each, and the rest are run together."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cogs.film.beats import KNOCKOUT, Beat, Remark
from cogs.film.script import FRAME_MS

ROUTINE_SHARE = 0.1
"""Of the time, what captions other than knockouts leave for cutting the routine finer."""
STALER = 0.45
"""What a remark's weight is multiplied by each time that its topic has come up."""
LEAST_WEIGHT = 9
BEATS_A_CAPTION = 14
"""So that a short battle is not padded with small things."""
READING_MS, A_LETTER_MS, LEAST_SHOWN_MS = 360, 30, 1260
SLOWEST = 1.3


class Shot(NamedTuple):
    events: range
    lasts: int
    remark: Remark | None = None


def cut(beats: Sequence[Beat], entries: set[int], quick_ms: int, finest: int, budget_ms: int) -> list[Shot]:
    """`entries` are the beats at which a creature comes in, where a run is cut first. One of `finest` is not cut."""

    def slow_ms(remark: Remark) -> int:
        return _in_frames(max(LEAST_SHOWN_MS, quick_ms + 480, READING_MS + A_LETTER_MS * len(remark.line)))

    def length(cuts: set[int], slow: dict[int, Remark]) -> int:
        return sum(map(slow_ms, slow.values())) + quick_ms * (len(cuts) - 1 - len(slow))

    cuts, slow, ranked = {0, len(beats)}, dict[int, Remark](), _by_interest(beats)
    knockouts = sum(remark.weight >= KNOCKOUT for _, remark in ranked)
    for index, remark in ranked[: knockouts + max(3, len(beats) // BEATS_A_CAPTION)]:
        room = budget_ms * (1 if remark.weight >= KNOCKOUT else 1 - ROUTINE_SHARE)
        if length(cuts | {index, index + 1}, slow | {index: remark}) <= room:
            cuts, slow = cuts | {index, index + 1}, slow | {index: remark}
    spare = (budget_ms - length(cuts, slow)) // quick_ms
    switches = sorted(entries - cuts)
    cuts |= set(switches[:: -(-len(switches) // spare)] if spare and switches else ())
    while length(cuts, slow) + quick_ms <= budget_ms:
        start, stop = max(pairwise(sorted(cuts)), key=lambda run: run[1] - run[0], default=(0, 0))
        if stop - start <= finest:
            break
        cuts.add((start + stop) // 2)
    lengths = {index: slow_ms(remark) for index, remark in slow.items()}
    if runs := len(cuts) - 1 - len(slow):
        quick_ms += _in_frames(min(quick_ms * (SLOWEST - 1), (budget_ms - length(cuts, slow)) / runs))
    return [
        Shot(
            range(beats[start].events.start, beats[stop - 1].events.stop), lengths.get(start, quick_ms), slow.get(start)
        )
        for start, stop in pairwise(sorted(cuts))
    ]


def _by_interest(beats: Sequence[Beat]) -> list[tuple[int, Remark]]:
    """Variety counts: a third critical gives way to a first feint."""
    waiting = [(-each.remark.weight, index, each.remark) for index, each in enumerate(beats) if each.remark]
    seen, ranked = Counter[str](), []
    for _, index, remark in sorted(waiting):
        weight = remark.weight * (1 if remark.weight >= KNOCKOUT else STALER ** seen[remark.topic])
        seen[remark.topic] += 1
        if weight >= LEAST_WEIGHT:
            ranked.append((-weight, index, remark))
    return [(index, remark) for _, index, remark in sorted(ranked)]


def _in_frames(milliseconds: float) -> int:
    return int(milliseconds // FRAME_MS) * FRAME_MS
