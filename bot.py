"""Builds the bot from its settings and loads the cogs. `python bot.py` runs it."""

import importlib
import pkgutil

from discord.app_commands import Command

import cogs
from cogs.runtime.base_bot import BaseBot, Feature, Interaction
from cogs.runtime.command_sync import sync_commands
from cogs.runtime.command_tree import CommandTree
from cogs.runtime.router import Router
from cogs.ui import delivery, stamps
from config.settings import Settings
from engine.game import battle_loop, startup, uptime
from engine.game.battles import resuming
from engine.game.core.clock import Clock


def _features() -> list[type[Feature]]:
    """Every cog in `cogs/`, but those that are only a part of another."""
    modules = [importlib.import_module(each.name) for each in pkgutil.walk_packages(cogs.__path__, "cogs.")]
    classes = (each for module in modules for each in vars(module).values() if isinstance(each, type))
    return [*dict.fromkeys(each for each in classes if issubclass(each, Feature) and not each.__subclasses__())]


FEATURES = _features()


class Wildring(BaseBot):
    def __init__(self, settings: Settings, clock: Clock | None = None) -> None:
        """Touches neither the database nor the network."""
        super().__init__(
            startup.build_game(settings, clock),
            settings.frame_seconds,
            tree_cls=CommandTree,
            shard_count=settings.shard_count,
            shard_ids=settings.shards if settings.shard_ids else None,
        )
        assert isinstance(self.tree, CommandTree)
        self.command_tree = self.tree
        self.contact = settings.contact
        self._ticking = False

    async def setup_hook(self) -> None:
        await super().setup_hook()
        await startup.prepare(self.game)
        stamps.STAMPS[self] = await startup.note_start(self.game)
        await uptime.start(self.game, self.shard_count or 1, self.served_shards)
        for feature in FEATURES:
            await self.add_cog(feature(self))
        self.command_tree.router = Router(self.cogs.values())
        await resuming.resume(self.game, self.owns)
        await self.shown_battles.recall()
        ids = await sync_commands(self)
        names = (each.qualified_name for each in self.tree.walk_commands() if isinstance(each, Command))
        delivery.COMMANDS[self] = {name: ids[root] for name in names if (root := name.split()[0]) in ids}

    async def on_ready(self) -> None:
        """Resumed battles stand still until here, so the time it took to connect is charged to nobody."""
        if not self._ticking:
            self._ticking = True
            self.shown_battles.resume()
            self.tasks.start(self.game.clock.watch())
            self.tasks.repeat("live battles", lambda: battle_loop.beat(self.game), battle_loop.TICK_SECONDS)

    async def on_interaction(self, interaction: Interaction) -> None:
        await self.command_tree.on_press(interaction)

    async def close(self) -> None:
        await self.command_tree.finish()
        await self.tasks.stop()
        await super().close()
        await battle_loop.save_progress(self.game)
        if self._ticking:
            await startup.note_stop(self.game)
        await self.game.database.close()


if __name__ == "__main__":
    import sys

    from cli.main import main

    sys.exit(main(["run"]))
