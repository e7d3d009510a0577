"""Wild spawns: posted on a timer, claimed by button, drawn when the window closes."""

import logging

import discord

from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.runtime.server_language import server_text
from cogs.ui import delivery
from cogs.ui.markup import moment, plain
from cogs.ui.pictures.cards import portrait_picture
from cogs.ui.screen import Button, Screen, Style, lines
from cogs.ui.screens.creature import rolls_lines
from cogs.ui.text import Text
from engine.errors import Unavailable
from engine.game.core.context import DAY_MS
from engine.game.wild import spawns
from engine.game.wild.spawns import Spawn

log = logging.getLogger(__name__)

LOOK_SECONDS = 5
MOST_AT_ONCE = 50
SPACING_SECONDS = LOOK_SECONDS / MOST_AT_ONCE
RETRY_SECONDS = 10
GIVE_UP_MS = DAY_MS


class Spawns(Feature):
    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._watching = False
        self._busy: set[int] = set()

    @Feature.listener()
    async def on_ready(self) -> None:
        if not self._watching:
            self._watching = True
            self.bot.tasks.start(self._watch())

    @on_press("claim", Reach.ANY_CHANNEL)
    async def claim(self, ctx: Context, spawn_id: int) -> None:
        spawn = await spawns.claim(self.game, ctx.who, spawn_id)
        await ctx.reply(Screen(body=ctx.t("spawn.entered", when=moment(spawn.closes_at))))

    async def _watch(self) -> None:
        while True:
            await self.game.clock.sleep(LOOK_SECONDS)
            try:
                waiting, unfinished = await spawns.due(self.game, self._is_free)
            except Unavailable:
                continue
            # Results come before new spawns; a backlog waits in the database for a later look.
            work: dict[int, list[Spawn]] = {}
            for spawn in unfinished:
                work.setdefault(spawn.server_id, []).append(spawn)
            chosen = list(dict.fromkeys([*work, *waiting]))[: MOST_AT_ONCE - len(self._busy)]
            for place, server_id in enumerate(chosen):
                self._busy.add(server_id)
                # Each server is its own task, so that one slow channel holds up no other.
                self.bot.tasks.start(self._attend(server_id, work.get(server_id, []), place * SPACING_SECONDS))

    def _is_free(self, server_id: int) -> bool:
        return self.bot.owns(server_id) and server_id not in self._busy

    async def _attend(self, server_id: int, unfinished: list[Spawn], delay: float) -> None:
        try:
            if delay:
                await self.game.clock.sleep(delay)
            for spawn in unfinished:
                await (self._post(spawn) if spawns.is_open(self.game, spawn) else self._close(spawn))
            if fresh := await spawns.appear(self.game, server_id):
                await self._post(fresh)
        except (Unavailable, *DELIVERY_ERRORS) as error:
            log.warning("The spawns of server %s will be tried again: %s", server_id, error)
            await self.game.clock.sleep(RETRY_SECONDS)
        finally:
            self._busy.discard(server_id)

    async def _post(self, spawn: Spawn) -> None:
        try:
            nonce = f"{spawn.closes_at:x}-s{spawn.id:x}"
            message_id = await delivery.send_to_channel(self.bot, spawn.channel_id, await self._parcel(spawn), nonce)
        except (discord.Forbidden, discord.NotFound) as error:
            log.warning("A spawn in server %s was not posted; /arena check says why: %s", spawn.server_id, error)
            await spawns.forget(self.game, spawn)
        else:
            await spawns.posted(self.game, spawn, message_id)

    async def _close(self, spawn: Spawn) -> None:
        """The winner has the creature whether or not the result arrives."""
        drawn = await spawns.draw(self.game, spawn)
        try:
            if spawn.message_id:
                await delivery.edit_in_channel(self.bot, spawn.channel_id, spawn.message_id, await self._parcel(drawn))
        except DELIVERY_ERRORS as error:
            refused = isinstance(error, discord.HTTPException) and error.status < 429
            if not refused and abs(self.game.clock.now() - spawn.closes_at) < GIVE_UP_MS:
                raise
            log.warning("The result of spawn %s was not shown: %s", spawn.id, error)
        await spawns.forget(self.game, spawn)

    async def _parcel(self, spawn: Spawn) -> delivery.Parcel:
        guild, t = self.bot.get_guild(spawn.server_id), await server_text(self.bot, spawn.server_id)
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
    screen.body = lines(*won) if spawn.winner else t("spawn.unpaid" if spawn.entrants else "spawn.unclaimed")
    screen.rows = [[Button("capture", t("button.capture"), "🌿")]]
    return screen
