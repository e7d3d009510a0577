"""Wild spawns: posted on a timer, claimed by button, drawn when the window closes."""

import logging

import discord

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.runtime.router import on_press
from cogs.ui import delivery
from cogs.ui.markup import moment, plain
from cogs.ui.pictures.cards import portrait_picture
from cogs.ui.screen import Button, Screen, Style, lines
from cogs.ui.screens.creature import rolls_lines
from cogs.ui.text import Text, language_of
from engine.errors import Unavailable
from engine.game.wild import spawns
from engine.game.wild.spawns import Spawn

log = logging.getLogger(__name__)

LOOK_SECONDS = 5


class Spawns(Feature):
    _watching = False

    @Feature.listener()
    async def on_ready(self) -> None:
        if not self._watching:
            self._watching = True
            self.bot.tasks.start(self._watch())

    @on_press("claim")
    async def claim(self, ctx: Context, spawn_id: int) -> None:
        spawn = await spawns.claim(self.game, ctx.who, spawn_id)
        await ctx.reply(Screen(body=ctx.t("spawn.entered", when=moment(spawn.closes_at))))

    async def _watch(self) -> None:
        busy: set[int] = set()
        while True:
            await self.game.clock.sleep(LOOK_SECONDS)
            try:
                waiting, closed = await spawns.due(self.game, lambda each: self.bot.owns(each) and each not in busy)
            except Unavailable:
                continue
            # Each server is its own task, so that one slow channel holds up no other.
            for server_id in {*waiting, *(spawn.server_id for spawn in closed)}:
                busy.add(server_id)
                self.bot.tasks.start(
                    self._attend(server_id, [each for each in closed if each.server_id == server_id], busy)
                )

    async def _attend(self, server_id: int, closed: list[Spawn], busy: set[int]) -> None:
        try:
            for spawn in closed:
                await self._announce(await spawns.draw(self.game, spawn))
                await spawns.forget(self.game, spawn)
            if fresh := await spawns.appear(self.game, server_id):
                message_id = await delivery.send_to_channel(self.bot, fresh.channel_id, await self._parcel(fresh))
                await spawns.posted(self.game, fresh, message_id)
        except (Unavailable, *DELIVERY_ERRORS) as error:
            log.warning(
                "A spawn in server %s was not posted; /arena check names missing permissions: %s", server_id, error
            )
        finally:
            busy.discard(server_id)

    async def _announce(self, spawn: Spawn) -> None:
        """Tried once: the winner has the creature whether or not this arrives."""
        try:
            if spawn.message_id:
                await delivery.edit_in_channel(self.bot, spawn.channel_id, spawn.message_id, await self._parcel(spawn))
        except DELIVERY_ERRORS as error:
            log.warning("The result of spawn %s was not shown: %s", spawn.id, error)

    async def _parcel(self, spawn: Spawn) -> delivery.Parcel:
        guild, language = self.bot.get_guild(spawn.server_id), (await self.game.server(spawn.server_id)).language
        t = self.bot.texts[
            language or language_of(guild.preferred_locale if guild else discord.Locale.american_english)
        ]
        channel = guild.get_channel(spawn.channel_id) if guild else None
        may_attach = channel is not None and channel.permissions_for(channel.guild.me).attach_files
        return await delivery.wrap(_screen(t, spawn), may_attach=may_attach)


def _screen(t: Text, spawn: Spawn) -> Screen:
    wild = spawn.wild
    name = "✨" * wild.radiant + plain(t.species(wild.species))
    screen = Screen(
        t("spawn.title", name=name, level=wild.level), picture=portrait_picture(t, wild.species, wild.radiant)
    )
    if spawn.closes_at:
        screen.body = t("spawn.open", when=moment(spawn.closes_at))
        screen.rows = [[Button(f"claim:{spawn.id}", t("spawn.claim"), "⚪", Style.GREEN)]]
        return screen
    won = [t("spawn.won", name=plain(spawn.winner), count=spawn.entrants), *rolls_lines(t, wild.rolls)]
    screen.body = lines(*won) if spawn.winner else t("spawn.unclaimed")
    screen.rows = [[Button("capture", t("button.capture"), "🌿")]]
    return screen
