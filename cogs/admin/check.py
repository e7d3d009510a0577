"""What /arena check finds: the bot's permissions in the game's channels, and what Discord accepts in a live test."""

import asyncio
import logging
from collections.abc import Sequence
from typing import NamedTuple

import discord

from cogs.admin.live_test import LiveTest
from cogs.boards.champion_role import role_warning
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.ui.screen import Screen
from cogs.ui.screens.admin.check import Finding, with_findings, with_status
from cogs.ui.screens.admin.overview import check_screen
from engine.game.admin.audit import Entry
from engine.game.admin.overview import Overview, read_overview
from engine.game.core import notice_trouble

log = logging.getLogger(__name__)

SERVER_PAUSE_MS = 10 * 60_000
PROCESS_PAUSE_MS = 60_000
"""Any server's admin can start a test, and each one uploads an emoji to the operator's application."""
REPORT_SECONDS = 30


class Result(NamedTuple):
    findings: Sequence[Finding]
    ran_at: int
    again_at: int


class ArenaCheck:
    def __init__(self) -> None:
        self._results: dict[int, Result] = {}
        """By server, until it may test again."""
        self._testing: int | None = None
        """The server whose test is running."""
        self._free_at = 0

    async def run(self, ctx: Context, deletions: Sequence[Entry]) -> None:
        overview = await read_overview(ctx.game, ctx.who.server_id)
        found, warning, now = (
            _permissions_by_channel(ctx, overview),
            role_warning(ctx.bot, ctx.t, overview),
            overview.now,
        )
        screen = check_screen(ctx.t, found, deletions, overview.champion_role_id, warning, overview.troubles)
        if overview.troubles:
            await notice_trouble.retry(ctx.game, ctx.who.server_id)
        self._results = {server: each for server, each in self._results.items() if now < each.again_at}
        if result := self._results.get(ctx.who.server_id):
            return await ctx.show(with_findings(ctx.t, screen, *result))
        if self._testing or now < self._free_at:
            return await ctx.show(with_status(ctx.t, screen, "ours" if self._testing == ctx.who.server_id else "busy"))
        self._testing = ctx.who.server_id
        try:
            await ctx.reply(with_status(ctx.t, screen, "running"))  # the findings will overwrite this message
        except BaseException:
            self._testing = None
            raise
        return ctx.bot.tasks.start(self._test(ctx, screen))

    async def _test(self, ctx: Context, screen: Screen) -> None:
        try:
            findings = await LiveTest(ctx).run()
        finally:
            now = ctx.game.clock.now()
            self._testing, self._free_at = None, now + PROCESS_PAUSE_MS
        result = self._results[ctx.who.server_id] = Result(findings, now, now + SERVER_PAUSE_MS)
        log.info("Live test: %s", ", ".join(f"{each.step} {each.outcome}" for each in findings))
        try:
            await asyncio.wait_for(ctx.update(with_findings(ctx.t, screen, *result)), REPORT_SECONDS)
        except DELIVERY_ERRORS as error:
            log.warning("The live test's report was not delivered; /arena check shows it again: %r", error)


def _permissions_by_channel(ctx: Context, overview: Overview) -> dict[int, discord.Permissions]:
    guild, server = ctx.bot.get_guild(ctx.who.server_id), overview.server
    found = {
        channel.id: permissions_in(channel)
        for channel in (guild.channels if guild else ())
        if channel.id
        in {*server.channels, server.spawn_channel_id, server.announce_channel_id, overview.board_channel_id}
    }
    found.setdefault(ctx.interaction.channel_id or 0, ctx.interaction.app_permissions)
    return found


def permissions_in(channel: discord.abc.GuildChannel) -> discord.Permissions:
    """What has no use in this kind of channel counts as given."""
    permissions = channel.permissions_for(channel.guild.me)
    permissions.send_messages |= isinstance(channel, discord.ForumChannel)
    permissions.send_messages_in_threads |= isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return permissions
