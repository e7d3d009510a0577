"""Rare catches and record floors, as the channel where they happened sees them."""

from cogs.runtime.base_bot import Feature
from cogs.runtime.notice_drawing import draws_notice
from cogs.ui.pictures.cards import portrait_picture
from cogs.ui.screen import Screen
from cogs.ui.text import Text
from engine.game.core.announcing import FEAT
from engine.game.core.messages import note
from engine.game.core.notices import NoticeRow, data_of
from engine.game.duels.matches import names_of

GOLD = 0xF2C230


class Announcements(Feature):
    @draws_notice(FEAT)
    async def feat(self, t: Text, notice: NoticeRow) -> Screen | None:
        feat = data_of(notice)
        (name,) = await names_of(self.game, notice.server_id, [feat["player"]])
        if not name:
            return None
        species = feat["values"].get("species")
        picture = portrait_picture(t, species, feat["radiant"]) if species else None
        return Screen(body=t.note(note(feat["key"], name=name, **feat["values"])), colour=GOLD, picture=picture)
