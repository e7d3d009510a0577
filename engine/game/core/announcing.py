"""Tells a channel of a player's feat."""

from engine.game.core import notices
from engine.game.core.context import PlayerScope
from engine.game.core.messages import Note

FEAT = "feat"


async def announce(scope: PlayerScope, channel_id: int, note: Note, *, radiant: bool = False) -> None:
    """The player's name is added as it is posted. A note that has a `species` gets its portrait."""
    if channel_id and scope.rules.social.announcements:
        feat = {"player": scope.player.id, "key": note.key, "values": note.values, "radiant": radiant}
        await notices.post_once(scope, FEAT, channel_id, feat)
