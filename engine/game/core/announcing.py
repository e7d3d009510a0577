"""Tells the channel of a player's feat, once it is committed."""

import functools

from engine.game.core.context import PlayerScope
from engine.game.core.feats import Feat
from engine.game.core.messages import Note


def announce(scope: PlayerScope, channel_id: int, note: Note, species: str = "", *, radiant: bool = False) -> None:
    if channel_id and scope.rules.social.announcements:
        feat = Feat(scope.server.id, channel_id, note, species, radiant)
        scope.tx.on_commit.extend(functools.partial(tell, feat) for tell in scope.game.on_feat)
