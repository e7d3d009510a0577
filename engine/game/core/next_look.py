"""When a table of timers next needs reading, so that an idle second costs no query."""

from dataclasses import dataclass

LONGEST_WAIT_MS = 60_000


@dataclass(slots=True)
class NextLook:
    at: int = 0

    def bring_forward(self, due_at: int) -> None:
        self.at = min(self.at, due_at)

    def take(self, now: int) -> bool:
        """Whether to look now. A time further off than any wait was set by a clock that ran ahead."""
        if now < self.at <= now + LONGEST_WAIT_MS:
            return False
        self.at = now + LONGEST_WAIT_MS
        return True
