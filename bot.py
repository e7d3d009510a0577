"""Builds the bot from its settings and loads the cogs. `python bot.py` runs it."""

from discord.app_commands import Command

from cogs.admin.arena import Admin
from cogs.admin.format import Formats
from cogs.admin.rule_controls import RuleControls
from cogs.admin.ruleset import Ruleset
from cogs.background.announcements import Announcements
from cogs.background.emojis import Emojis
from cogs.background.offers import Offers
from cogs.background.retention import Retention
from cogs.background.timers import Timers
from cogs.battles.battle import BattleControls
from cogs.battles.calc import Calculator
from cogs.battles.draft import Drafts
from cogs.battles.duel_queue import DuelQueue
from cogs.battles.ladder import Ladders
from cogs.battles.match import Matches
from cogs.battles.raid import Raids
from cogs.battles.replay import Replays
from cogs.boards.champion_role import ChampionRole
from cogs.boards.leaderboard import Leaderboard
from cogs.boards.live_board import LiveBoards
from cogs.boards.season import Seasons
from cogs.capture import Capture
from cogs.creatures.codex import Codex
from cogs.creatures.collection import Collection
from cogs.creatures.creature import Creatures
from cogs.creatures.habitats import Habitats
from cogs.creatures.spawns import Spawns
from cogs.duel import Duels
from cogs.economy.market import Market
from cogs.economy.shop import Shop
from cogs.economy.trade import Trades
from cogs.player.account import Accounts
from cogs.player.goals import Goals
from cogs.player.help import Help
from cogs.player.profile import Profiles
from cogs.player.reminders import Reminders
from cogs.player.share import Sharing
from cogs.player.start import Start
from cogs.player.tutorial import Tutorials
from cogs.player.wardrobe import Wardrobes
from cogs.runtime.base_bot import BaseBot, Interaction
from cogs.runtime.command_sync import sync_commands
from cogs.runtime.command_tree import CommandTree
from cogs.runtime.router import Router
from cogs.save_state import Saves
from cogs.team import Teams
from cogs.tournaments.tournament import Tournaments
from cogs.tournaments.tournament_controls import TournamentControls
from cogs.tournaments.weekly_cup import WeeklyCup
from cogs.tower import Tower
from cogs.ui import delivery, stamps
from config.settings import Settings
from engine.game import battle_loop, startup, uptime
from engine.game.battles import resuming
from engine.game.core.clock import Clock

FEATURES = (
    Start,
    Tutorials,
    Help,
    BattleControls,
    Capture,
    Collection,
    Creatures,
    Codex,
    Habitats,
    Teams,
    Duels,
    Drafts,
    Matches,
    Tournaments,
    TournamentControls,
    WeeklyCup,
    Raids,
    DuelQueue,
    Ladders,
    Replays,
    Calculator,
    Leaderboard,
    LiveBoards,
    Shop,
    Wardrobes,
    Goals,
    Reminders,
    Sharing,
    Announcements,
    Profiles,
    Tower,
    Saves,
    Trades,
    Market,
    Offers,
    Timers,
    Spawns,
    Accounts,
    Retention,
    Emojis,
    Ruleset,
    Formats,
    RuleControls,
    Seasons,
    ChampionRole,
    Admin,
)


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
        self._ticking = False

    async def setup_hook(self) -> None:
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
