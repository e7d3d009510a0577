"""What lanes count. Tallies add up."""

from collections import Counter
from dataclasses import dataclass, field, fields


@dataclass
class Tally:
    seeds: list[int] = field(default_factory=list)
    kills: Counter = field(default_factory=Counter)
    cut_short: Counter = field(default_factory=Counter)
    """By moment: aimed kills that came after the work began and before it was stored."""
    reached: Counter = field(default_factory=Counter)
    """What was in the database at a lane's last kill, and so has been through one."""
    answers: int = 0
    cut_off: int = 0
    """Interactions that were waiting for an answer at a kill."""
    resumed: Counter = field(default_factory=Counter)
    """By (kind, ruleset)."""
    panels: int = 0
    resent: int = 0
    """Panels that were sent a second time."""
    woken: int = 0
    """Panels that stood still until they were pressed, because the kill came before their tokens were saved."""
    stages_back: int = 0
    """Resumed panels that showed a stage before the next kill."""
    stages_awaited: int = 0
    """Those of a last life, which is long enough to insist on each."""
    last_frames: int = 0
    settled: int = 0
    cups_left_alone: int = 0
    """Those that were running at the last kill, and finished in the last life or in a copy of the database."""
    bot_cpu: float = 0
    checker_cpu: float = 0
    behind: list[float] = field(default_factory=list)
    charged: list[float] = field(default_factory=list)
    told: Counter = field(default_factory=Counter)
    found: Counter = field(default_factory=Counter)
    late: list[str] = field(default_factory=list)
    """Interactions that a living bot did not answer in time."""
    failures: list[str] = field(default_factory=list)
    """Only what no slowness of the machine could explain."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))
