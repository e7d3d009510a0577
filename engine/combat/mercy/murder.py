"""The murder level: how far a run has gone down the path of killing everything."""

from collections.abc import Collection, Sequence

KILL_QUOTAS = (20, 16, 18, 40)
MINI_BOSSES = (
    (),
    ("zone2.mini1", "zone2.mini2", "zone2.mini3", "zone2.mini4"),
    ("zone3.mini1", "zone3.mini2"),
    ("zone4.mini1", "zone4.mini2"),
)
BOSSES = ("zone1.boss", "zone2.boss", "zone3.boss", "zone4.boss")
STRONG_BOSS = "zone3.boss.strong"
"""The form that the third boss takes on this path. Only killing that form counts."""
JUDGE_LEVEL = 16


def murder_level(kills: Sequence[int], slain: Collection[str], spared: Collection[str], override: int = 0) -> int:
    """The length of the unbroken run of steps. `kills` is by zone; `slain` and `spared` hold the ids above."""
    if override >= 1:
        return override
    steps: list[bool] = []
    for zone, boss in enumerate(BOSSES):
        steps += [mini in slain for mini in MINI_BOSSES[zone]]
        steps += [kills[zone] >= KILL_QUOTAS[zone], (STRONG_BOSS if STRONG_BOSS.startswith(boss) else boss) in slain]
    steps[-1] &= not any(mini in spared for zone in MINI_BOSSES for mini in zone)
    return [*steps, False].index(False)
