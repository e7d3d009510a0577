"""When a table of timers next needs reading, so that an idle second costs no query."""

from dataclasses import dataclass, field

from engine.game.core.rota import Rota

LONGEST_WAIT_MS = 60_000


@dataclass(slots=True)
class NextLook:
    at: int = 0
    swept_at: int = 0
    lanes: Rota = field(default_factory=Rota)
    """What earlier looks have found due, and have not finished."""

    def bring_forward(self, due_at: int) -> None:
        self.at = min(self.at, due_at)

    def unread_since(self, now: int) -> int | None:
        """From what time timers may have fallen due unnoticed, if any have. Once a minute that is for ever."""
        if now < self.at <= now + LONGEST_WAIT_MS:  # a time further off was set by a clock that ran ahead
            return None
        since, self.at = self.at, now + LONGEST_WAIT_MS
        if since > now or not 0 <= now - self.swept_at < LONGEST_WAIT_MS:
            since, self.swept_at = 0, now
        return since
