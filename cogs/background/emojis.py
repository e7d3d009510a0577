"""Keeps the application's emojis in step with the pack, in the background."""

import asyncio
import logging
import re

import discord

from cogs.runtime.base_bot import Feature
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.runtime.tasks import DONE
from cogs.ui.pictures.emoji_art import wanted_art

log = logging.getLogger(__name__)

UPLOAD_SECONDS = 1.0
"""Discord publishes no rate for uploads."""
CROWDED_SLOWDOWN = 10
"""Battles come first."""
RETRY_SECONDS, LONGEST_RETRY_SECONDS = 60, 6 * 3600
OURS = re.compile(r"(p_\w+|bar\d(_[a-z]+)?|wildring_test)_[0-9a-f]{5}")
"""Any other emoji is the operator's own."""


class Emojis(Feature):
    _wait = RETRY_SECONDS

    @Feature.listener()
    async def on_ready(self) -> None:
        if self.bot.keeps_emojis:
            self.bot.tasks.repeat("emojis", self._try, RETRY_SECONDS)

    async def bring_in_step(self, pause: float = UPLOAD_SECONDS) -> bool:
        """True once every emoji is there. They are global, so one process writes them and the others only look."""
        wanted, mentions = await asyncio.to_thread(wanted_art, self.game.pack), self.bot.texts.emojis.mentions
        present = {each.name: each for each in await self.bot.fetch_application_emojis()}
        mentions.update({art.key: str(present[name]) for name, art in wanted.items() if name in present})
        missing = {name: art for name, art in wanted.items() if name not in present}
        if not self.bot.writes_global_data:
            return not missing
        for name, emoji in present.items():
            if name not in wanted and OURS.fullmatch(name):
                await emoji.delete()
        complete = True
        for name, art in missing.items():
            try:
                made = await self.bot.create_application_emoji(name=name, image=await asyncio.to_thread(art.draw))
            except discord.HTTPException as error:
                if error.status != 400:
                    raise
                log.warning("Discord refused the emoji %s: %s", name, error)
                complete = False
            else:
                mentions[art.key] = str(made)
            if pause:
                await self.game.clock.sleep(pause * (CROWDED_SLOWDOWN if self.game.is_crowded else 1))
        return complete

    async def _try(self) -> float:
        wait, self._wait = self._wait, min(2 * self._wait, LONGEST_RETRY_SECONDS)
        try:
            if await self.bring_in_step():
                return DONE
        except DELIVERY_ERRORS as error:
            log.warning("The emojis will be tried again in %d s; text stands in meanwhile: %s", wait, error)
        return wait
