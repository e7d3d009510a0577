"""One server with one channel, on virtual time."""

import asyncio
import contextlib
import functools
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from typing import Any
from unittest import mock

import discord
import simcord
from discord.app_commands import AppCommandError

from bot import Wildring
from cli.demo import internals
from cli.demo.internals import IDLE_SECONDS
from cli.demo.members import Member
from cogs.background.emojis import Emojis
from config.settings import Settings
from engine.errors import Unavailable
from engine.game import uptime
from engine.game.battles.advance import catch_up
from engine.game.core.clock import Clock
from engine.game.core.context import Game, Who


class VirtualClock(Clock):
    env: simcord.Env

    def now(self) -> int:
        return round(self.env.now().timestamp() * 1000)

    def steady(self) -> int:
        return self.now()

    async def watch(self) -> None:
        """Virtual time never stalls."""

    async def sleep(self, seconds: float) -> None:
        await self.env.external_wait(asyncio.sleep(seconds), reason="the game's clock")


class World:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.clock = VirtualClock()
        self.bot = self._new_bot()
        self.env = self.clock.env = simcord.Env(self.bot, settle_timeout=120)
        internals.prepare(self.env, "Wildring")
        self.actors: list[simcord.MemberActor] = []
        self.emoji_pictures: dict[str, bytes] = {}
        """By address. simcord does not keep them."""
        self._locales: dict[int, str] = {}
        self.every_second: list[Callable[[], Awaitable[None]]] = []
        """Run by `wait`, outside the bot, so they can act as members."""
        self._into_second = 0.0

    @property
    def game(self) -> Game:
        return self.bot.game

    @functools.cached_property
    def guild(self) -> simcord.GuildHandle:
        return self.env.create_guild("Wildring")

    @functools.cached_property
    def channel(self) -> simcord.ChannelHandle:
        return self.guild.create_text_channel("arena")

    def make_owner(self, member: Member) -> None:
        internals.set_owner(self.env, self.guild.id, member.id)
        if cached := self.bot.get_guild(self.guild.id):
            cached.owner_id = member.id

    async def member(
        self, name: str, *, admin: bool = False, locale: str = "en-US", bot: bool = False, days_old: int = 365
    ) -> Member:
        roles = [self.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))] if admin else []
        user = internals.create_user(self.env, name, days_old, bot=bot)
        member = Member(self.env, self.guild.add_member(user, roles=roles), self.channel)
        self.actors.append(member.actor)
        self._locales[member.id] = locale
        await self.env.settle(idle=IDLE_SECONDS)
        return member

    def locale_of(self, user_id: int) -> str:
        return self._locales.get(user_id, "en-US")

    def who(self, member: Member) -> Who:
        return Who(self.guild.id, member.id, member.actor.name)

    async def wait(self, seconds: float) -> None:
        """Let time pass, with the bot running."""
        while self.every_second and seconds >= (step := 1 - self._into_second):
            await self.env.advance_time(step)
            seconds, self._into_second = seconds - step, 0
            for act in self.every_second:
                await act()
        self._into_second = (self._into_second + seconds) % 1
        await self.env.advance_time(seconds)

    async def as_bot(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something as one of the bot's own timers would."""
        with internals.as_the_bot(self.env):
            self.bot.tasks.start(work)
        await self.env.settle(idle=IDLE_SECONDS)

    @contextlib.contextmanager
    def keeping_emojis(self) -> Iterator[dict[str, tuple[str, bytes]]]:
        """Gives the name and picture of each one that the bot uploads meanwhile, by address."""
        create, made = self.bot.create_application_emoji, dict[str, tuple[str, bytes]]()

        async def keep(*, name: str, image: bytes) -> discord.Emoji:
            emoji = await create(name=name, image=image)
            url = f"{internals.CDN}/emojis/{emoji.id}.png"
            made[url], self.emoji_pictures[url] = (f"{name}.png", image), image
            return emoji

        with mock.patch.object(self.bot, "create_application_emoji", keep):
            yield made

    async def upload_emojis(self) -> dict[str, tuple[str, bytes]]:
        cog = self.bot.get_cog("Emojis")
        assert isinstance(cog, Emojis)

        async def upload() -> None:
            await cog.bring_in_step(pause=0)

        with self.keeping_emojis() as made:
            await self.as_bot(upload())
        return made

    def skip(self, seconds: float) -> None:
        """Move the clock at a stroke, for hours and days: whatever fell due happens at the next step.

        The bot counts as having been there all along, and no frame as having been late.
        """
        shared = [live for live in self.game.live.values() if live.origin is not None and not live.record.is_solo]
        for live in shared:
            catch_up(self.game, live)
        internals.move_clock(self.env, seconds)
        for live in shared:
            with mock.patch.object(live, "last_seen", {}):
                catch_up(self.game, live)
        presence = self.game.presence
        for shard in presence.connected & presence.stretches.keys():
            presence.stretches[shard].seen_at += max(0, round(1000 * seconds))

    async def restart(self, downtime: float = 0) -> None:
        """As after a crash: the old bot saves nothing on its way out."""
        with contextlib.suppress(Unavailable):
            await uptime.beat(self.game)  # as it would have, during a skip
        await self._halt()
        internals.move_clock(self.env, downtime)
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)

    @contextlib.asynccontextmanager
    async def together(self) -> AsyncIterator[None]:
        """Each `press_stale` in the block reaches the bot at the same moment."""
        with internals.without_settling(self.env):
            yield
        await self.env.settle(idle=IDLE_SECONDS)

    def _new_bot(self) -> Wildring:
        bot = Wildring(self.settings, self.clock)
        bot.command_tree.limits_rates = (
            False  # no time passes between steps here, so any member would look like a flood
        )
        bot.shown_battles.budget.token_pace = None  # simcord limits no edits
        bot.keeps_emojis = False  # drawing them all takes seconds, so `upload_emojis` does it on request
        return bot

    async def _halt(self) -> None:
        await self.bot.tasks.stop()
        await self.game.database.close()


@contextlib.asynccontextmanager
async def open_world(settings: Settings) -> AsyncIterator[World]:
    world = World(settings)
    with internals.locales(world.locale_of):
        try:
            await world.env.start()
            with world.env.time_context():
                yield world
        finally:
            await world._halt()
            await world.env.shutdown()
    # simcord also collects what the bot's own handler has dealt with, such as every refused command.
    if unhandled := [error for error in world.env.errors if not isinstance(error, AppCommandError)]:
        raise BaseExceptionGroup("the bot left errors unhandled", unhandled)
