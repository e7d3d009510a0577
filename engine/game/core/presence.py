"""What this process knows of its own time on Discord. `engine.game.uptime` keeps it, and stores it."""

import asyncio
from dataclasses import dataclass, field


def shard_of(server_id: int, shard_count: int) -> int:
    return (server_id >> 22) % shard_count


@dataclass(slots=True)
class Stretch:
    """One shard's time without a break."""

    began_at: int
    seen_at: int


@dataclass(slots=True)
class Presence:
    shard_count: int = 1
    connected: set[int] = field(default_factory=set)
    stretches: dict[int, Stretch] = field(default_factory=dict)
    """By shard. One that has none has been away."""
    back_at: int = 0
    """When the newest stretch began."""
    stored_at: int = 0
    storing: asyncio.Lock = field(default_factory=asyncio.Lock)

    def reaches(self, server_id: int) -> bool:
        """Whether its members' presses get here."""
        return shard_of(server_id, self.shard_count) in self.connected
