"""Things worth telling a whole channel."""

from typing import NamedTuple

from engine.game.core.messages import Note


class Feat(NamedTuple):
    server_id: int
    channel_id: int
    note: Note
    species: str = ""
    """Whose portrait goes with it."""
    radiant: bool = False
