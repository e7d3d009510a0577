"""Keeps track of which servers the bot is still in, and prunes old replays."""

import contextlib
import logging

import discord

from cogs.runtime.base_bot import Feature
from engine.errors import Unavailable
from engine.game.admin import retention
from engine.game.old_replays import pruning

log = logging.getLogger(__name__)

SWEEP_SECONDS = 3600


class Retention(Feature):
    _sweeping = False

    @Feature.listener()
    async def on_ready(self) -> None:
        self._sweeping = True
        self.bot.tasks.repeat("departed servers", self.sweep, SWEEP_SECONDS)
        if self.game.replay_days:  # a loop of its own, because the first sweep of a large database takes hours
            self.bot.tasks.repeat("old replays", self._prune, SWEEP_SECONDS)

    @Feature.listener()
    async def on_shard_ready(self, _shard: int) -> None:
        """A new session may lack a server that kicked the bot meanwhile."""
        if self._sweeping:
            with contextlib.suppress(Unavailable):  # the next sweep sees to it
                await self.sweep()

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await retention.left(self.game, guild.id)

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.returned(self.game, guild.id)

    async def sweep(self) -> None:
        await retention.sweep(self.game, self.bot.owns, self.bot.membership.holds)

    async def _prune(self) -> None:
        if pruned := await pruning.sweep(self.game, self.bot.owns):
            log.info("Replays pruned: %d", pruned)
