"""Keeps track of which servers the bot is still in, and prunes old replays."""

import logging

import discord

from cogs.runtime.base_bot import Feature
from engine.errors import Unavailable
from engine.game.admin import retention
from engine.game.keeping import pruning

log = logging.getLogger(__name__)

SWEEP_SECONDS = 3600


class Retention(Feature):
    _sweeping = False

    @Feature.listener()
    async def on_ready(self) -> None:
        await self.sweep()
        if not self._sweeping:
            self._sweeping = True
            self.bot.tasks.start(self._keep_sweeping())
            self.bot.tasks.start(self._keep_pruning())

    @Feature.listener()
    async def on_shard_ready(self, _shard: int) -> None:
        """A new session may lack a server that kicked the bot meanwhile."""
        if self._sweeping:
            await self.sweep()

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await retention.left(self.game, guild.id)

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.returned(self.game, guild.id)

    async def sweep(self) -> None:
        try:
            await retention.sweep(self.game, self.bot.owns, self.bot.membership.holds)
        except Unavailable as error:
            log.warning("Departed servers will be looked at in the next sweep: %s", error)

    async def _keep_pruning(self) -> None:
        """A task of its own, because the first sweep of a large database takes hours."""
        while self.game.replay_days:
            try:
                if pruned := await pruning.sweep(self.game, self.bot.owns):
                    log.info("Replays pruned: %d", pruned)
            except Unavailable as error:
                log.warning("Old replays will be pruned in the next sweep: %s", error)
            await self.game.clock.sleep(SWEEP_SECONDS)

    async def _keep_sweeping(self) -> None:
        while True:
            await self.game.clock.sleep(SWEEP_SECONDS)
            await self.sweep()
