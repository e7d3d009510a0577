"""All the battles on show in this process."""

from collections.abc import Mapping

import discord

from cogs.ui.broadcast import Broadcast
from cogs.ui.chores import Chores
from cogs.ui.text import Text
from engine.game.game import Game
from engine.game.live import Live


class Stage:
    def __init__(
        self, client: discord.Client, game: Game, texts: Mapping[str, Text], chores: Chores, frame_seconds: float
    ) -> None:
        self._client, self._game, self._texts, self._chores = client, game, texts, chores
        self._pace_ms = round(1000 * frame_seconds)
        self._shows: dict[int, Broadcast] = {}

    def follow(self, live: Live) -> Broadcast:
        """The battle's broadcast, started if need be."""
        battle_id = live.bout.id
        if battle_id not in self._shows:
            t = self._texts[live.post.language]
            self._shows[battle_id] = Broadcast(self._client, self._game, self._chores, t, live, self._pace_ms)
            if live.bout.report and self._superseded(live):
                self._shows[battle_id].stop()
            self._chores.start(self._run(battle_id))
        return self._shows[battle_id]

    async def open(self, interaction: discord.Interaction, live: Live) -> None:
        """Show a battle that this interaction began."""
        if message_id := live.post.message_id:
            self.release(message_id)
        await self.follow(live).answer(interaction, in_place=message_id is not None)

    def release(self, message_id: int) -> None:
        """The message is moving on, so a finished battle must not draw on it again."""
        for show in self._shows.values():
            if show.live.post.message_id == message_id and show.live.bout.report:
                show.stop()

    def _superseded(self, live: Live) -> bool:
        """After a crash, a finished battle may share its message with the one that came next."""
        message_id = live.post.message_id
        later = (other for other in self._game.live.values() if other.bout.id > live.bout.id)
        return message_id is not None and any(other.post.message_id == message_id for other in later)

    async def _run(self, battle_id: int) -> None:
        try:
            await self._shows[battle_id].run()
        finally:
            del self._shows[battle_id]
