"""One interaction: who it is from, in what language, and the ways to answer it."""

import discord

from cogs.runtime.base_bot import Interaction
from cogs.ui import delivery
from cogs.ui.responder import Responder, Sent
from cogs.ui.screen import Screen
from cogs.ui.text import language_of
from engine.game.core.context import Who
from engine.game.core.live_battles import LiveBattle, MessageRef
from engine.game.core.messages import Refusal


class Context:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.responder = Responder.of(interaction)
        self.bot = interaction.client
        self.game = self.bot.game
        self.who = self.member(interaction.user)
        server = self.game.servers.get(self.who.server_id)
        self.t = self.bot.texts[(server and server.language) or language_of(interaction.locale)]

    def member(self, user: discord.abc.User) -> Who:
        return Who(self.interaction.guild_id or 0, user.id, user.display_name)

    @property
    def values(self) -> list[str]:
        """What was picked in a menu."""
        data: dict[str, list[str]] = self.interaction.data  # type: ignore[assignment]
        return data.get("values", [])

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    async def reply(self, screen: Screen, *, public: bool = False) -> Sent:
        """A new message."""
        return await self.responder.send(await self._wrap(screen), private=not public)

    async def update(self, screen: Screen) -> None:
        """Redraw the message that was pressed, or the reply already given."""
        if self.interaction.message:
            self.bot.broadcasts.release(self.interaction.message.id)
        await self.responder.edit(await self._wrap(screen))

    async def show(self, screen: Screen) -> None:
        """Privately: in place on the member's own private message, else in a new one."""
        await (self.update(screen) if self.on_private_message else self.reply(screen))

    def message_ref(self, *, in_place: bool = False) -> MessageRef:
        """Where a battle begun by this interaction will be shown."""
        interaction = self.interaction
        message_id = (
            interaction.message.id if in_place and interaction.message and not self.on_private_message else None
        )
        return MessageRef(
            interaction.channel_id or 0, message_id, interaction.token, self.game.clock.now(), self.t.language
        )

    async def open_battle(self, live: LiveBattle) -> None:
        await self.bot.broadcasts.open(self.interaction, live)

    async def _wrap(self, screen: Screen) -> delivery.Parcel:
        may_attach = self.interaction.app_permissions.attach_files
        if screen.files and not may_attach:
            raise Refusal("cannot_attach")
        return await delivery.wrap(screen, may_attach=may_attach)
