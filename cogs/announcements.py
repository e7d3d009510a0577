"""Posts rare catches and record floors in the channel where they happened."""

import logging

from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.runtime.server_language import server_text
from cogs.ui import delivery
from cogs.ui.pictures.cards import portrait_picture
from cogs.ui.screen import Screen
from engine.game.core.feats import Feat

log = logging.getLogger(__name__)

GOLD = 0xF2C230


class Announcements(Feature):
    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self.game.on_feat.append(lambda feat: bot.tasks.start(self._post(feat)))

    async def _post(self, feat: Feat) -> None:
        t, guild = await server_text(self.bot, feat.server_id), self.bot.get_guild(feat.server_id)
        channel = guild.get_channel_or_thread(feat.channel_id) if guild else None
        allowed = channel.permissions_for(channel.guild.me) if channel else None
        picture = portrait_picture(t, feat.species, feat.radiant) if feat.species else None
        screen = Screen(body=t.note(feat.note), colour=GOLD, picture=picture)
        try:
            parcel = await delivery.wrap(screen, may_attach=allowed is not None and allowed.attach_files)
            await delivery.send_to_channel(self.bot, feat.channel_id, parcel)
        except DELIVERY_ERRORS as error:
            log.warning("An announcement in server %s was not posted: %s", feat.server_id, error)
