"""What the cogs may expect of the bot that loads them."""

from collections.abc import Callable, Sequence
from typing import Any

import discord
from discord.ext import commands

from cogs.live.shown_battles import ShownBattles
from cogs.runtime.double_taps import DoubleTaps
from cogs.runtime.films.maker import FilmMaker
from cogs.runtime.heavy_work import HeavyWork
from cogs.runtime.membership import Membership
from cogs.runtime.notice_edits import NoticeEdits
from cogs.runtime.reach import Reach
from cogs.runtime.tasks import Tasks
from cogs.ui import discord_internals, rate_limits
from cogs.ui.text import Texts
from engine.game.core.context import Game


class BaseBot(commands.AutoShardedBot):
    def __init__(self, game: Game, frame_seconds: float, **options: Any) -> None:
        self.on_rate_limit: list[Callable[[], object]] = []
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=discord.app_commands.AppCommandContext(guild=True),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            **options,
        )
        self.game = game
        self.texts = Texts(game.pack)
        self.contact = ""
        """How members reach the host."""
        self.keeps_emojis = True
        self.tasks = Tasks(game.clock)
        self.heavy_work = HeavyWork(game.clock)
        self.films = FilmMaker(game.clock, self.tasks)
        self.membership = Membership(self)
        for event in ("shard_disconnect", "shard_resumed", "shard_connect", "guild_available"):
            self.add_listener(getattr(self.membership, f"on_{event}"))
        self.double_taps = DoubleTaps(game.clock)
        self.notice_edits = NoticeEdits(game.clock)
        self.shown_battles = ShownBattles(
            self, game, self.texts, self.tasks.start, frame_seconds, self.double_taps.ended
        )

    async def setup_hook(self) -> None:
        discord_internals.read_replies_as(self, rate_limits.watcher(self.on_rate_limit))

    @property
    def writes_global_data(self) -> bool:
        """Commands and emojis belong to the whole application, so one process writes them."""
        return self.shard_ids is None or 0 in self.shard_ids

    @property
    def served_shards(self) -> Sequence[int]:
        return self.shard_ids or range(self.shard_count or 1)

    def owns(self, server_id: int) -> bool:
        """Whether a server is on one of this process's shards."""
        return self.shard_ids is None or (server_id >> 22) % (self.shard_count or 1) in self.shard_ids


Interaction = discord.Interaction[BaseBot]


class Feature(commands.Cog):
    reach = Reach.GAME_CHANNELS
    admins_only = False
    """Whether all its commands, suggestions and presses are refused to other members."""

    def __init__(self, bot: BaseBot) -> None:
        self.bot = bot
        self.game = bot.game
