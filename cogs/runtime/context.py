"""One interaction: who it is from, in what language, and the ways to answer it."""

import dataclasses

import discord

from cogs.runtime.base_bot import Interaction
from cogs.ui import delivery
from cogs.ui.event_words import acting_lines
from cogs.ui.form import answers_in
from cogs.ui.held_pictures import held_by
from cogs.ui.navigation import with_way_home
from cogs.ui.responder import Responder, Sent
from cogs.ui.screen import Json, Screen, lines
from cogs.ui.text import Text, language_of
from engine.game.core.context import Who
from engine.game.core.live_battles import LiveBattle, MessageRef
from engine.game.core.messages import Refusal
from engine.game.players.language import language_for

REUSED_FOR_MS = 15 * 60_000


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
        language = language_of(self.interaction.locale) if user.id == self.interaction.user.id else ""
        return Who(self.interaction.guild_id or 0, user.id, user.display_name, language)

    def require_reader(self, member: Who) -> None:
        """Before inviting a member here. Discord tells the permissions of those whom an interaction names."""
        permissions = self._resolved.get("members", {}).get(str(member.user_id), {}).get("permissions")
        if permissions and not discord.Permissions(int(permissions)).view_channel:
            raise Refusal("rival_cannot_see", name=member.name)

    def require_attach(self) -> None:
        if not self.interaction.app_permissions.attach_files:
            raise Refusal("cannot_attach")

    async def text_for(self, member: Who) -> Text:
        """For what calls another member: in their language, as far as that is known."""
        return self.bot.texts[await language_for(self.game, member) or self.t.language]

    @property
    def _resolved(self) -> dict[str, dict[str, Json]]:
        return dict(self.interaction.data or {}).get("resolved", {})  # type: ignore[return-value]

    @property
    def values(self) -> list[str]:
        """What was picked in a menu."""
        data: dict[str, list[str]] = self.interaction.data  # type: ignore[assignment]
        return data.get("values", [])

    @property
    def answers(self) -> dict[str, str]:
        """What a form was submitted with, by question."""
        data: dict[str, list[Json]] = self.interaction.data  # type: ignore[assignment]
        return dict(answers_in(data.get("components", [])))

    @property
    def picked_member(self) -> tuple[Who, bool]:
        """Who was picked in a menu of members, and whether that is a bot."""
        resolved = self._resolved
        if not self.values or not (user := resolved.get("users", {}).get(self.values[0])):
            raise Refusal("stale")
        name = resolved.get("members", {}).get(self.values[0], {}).get("nick") or user.get("global_name")
        return Who(self.who.server_id, int(user["id"]), name or user["username"]), bool(user.get("bot"))

    @property
    def owner_id(self) -> int | None:
        """Of the server."""
        return self.interaction.guild.owner_id if self.interaction.guild else None

    @property
    def is_owner(self) -> bool:
        return self.who.user_id == self.owner_id

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    def with_events(self, screen: Screen, *prefixes: str) -> Screen:
        """With a line for each running event that sets a rule whose key begins so."""
        server = self.game.servers.get(self.who.server_id)
        told = acting_lines(self.t, server, *prefixes) if server else None
        return dataclasses.replace(screen, body=lines(screen.body or None, told)) if told else screen

    async def reply(self, screen: Screen, *, public: bool = False) -> Sent:
        """A new message."""
        screen = screen if public else with_way_home(self.t, screen)
        return await self.responder.send(await self._wrap(screen), private=not public)

    async def update(self, screen: Screen) -> None:
        """Redraw the message that was pressed, or the reply already given."""
        if self.interaction.message:
            self.bot.shown_battles.release(self.interaction.message.id)
        if self.on_private_message or not self.interaction.message:
            screen = with_way_home(self.t, screen)
        await self.responder.edit(await self._wrap(screen, self.responder.edited_id))

    async def show(self, screen: Screen) -> None:
        """Privately: in place on the member's own private message, else in a new one."""
        await (self.update(screen) if self.on_private_message else self.reply(screen))

    async def show_solo(self, screen: Screen) -> None:
        """A screen of solo play: private unless admins have made that public, and in the last one's message."""
        await (self.update(screen) if self._reusable else self.reply(screen, public=self._solo_is_public))

    def message_ref(self) -> MessageRef:
        """Where a solo battle begun by this interaction will be shown."""
        pressed = self.interaction.message
        ref = self.shared_ref()
        ref.message_id, ref.private = pressed.id if pressed and self._reusable else None, not self._solo_is_public
        return ref

    def shared_ref(self) -> MessageRef:
        """The public message that was pressed, for a battle between members."""
        interaction = self.interaction
        message_id = interaction.message.id if interaction.message and not self.on_private_message else None
        return MessageRef(
            interaction.channel_id or 0, message_id, interaction.token, self.game.clock.now(), self.t.language
        )

    def expect_panel(self) -> None:
        """This member has asked for a battle with others, and gets a panel through this interaction when it begins."""
        self.bot.shown_battles.expect(self.who.user_id, self.shared_ref())

    @property
    def _solo_is_public(self) -> bool:
        server = self.game.servers.get(self.who.server_id)
        return server is not None and server.rules.social.public_solo

    @property
    def _reusable(self) -> bool:
        """Whether the pressed message is this member's own, as private as solo play is, and not far up the chat."""
        pressed = self.interaction.message
        if not pressed or self.game.clock.now() - 1000 * pressed.created_at.timestamp() > REUSED_FOR_MS:
            return False
        if not self._solo_is_public:
            return pressed.flags.ephemeral
        origin = pressed.interaction_metadata
        return not pressed.flags.ephemeral and origin is not None and origin.user.id == self.who.user_id

    async def open_battle(self, live: LiveBattle) -> None:
        if message_id := live.message_ref.message_id:
            await self.bot.notice_edits.finish(message_id)
        await self.bot.shown_battles.open(self.interaction, live)

    async def _wrap(self, screen: Screen, message_id: int | None = None) -> delivery.Parcel:
        may_attach = self.interaction.app_permissions.attach_files
        if screen.files:
            self.require_attach()
        return await delivery.wrap(screen, may_attach=may_attach, holding=held_by(self.bot, message_id))
