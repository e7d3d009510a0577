"""All the battles on show in this process."""

from collections.abc import Mapping

import discord

from cogs.live.broadcast import Broadcast, StartTask
from cogs.ui.text import Text
from engine.game.core.context import Game
from engine.game.core.live_battles import LiveBattle


class Broadcasts:
    def __init__(
        self, client: discord.Client, game: Game, texts: Mapping[str, Text], start_task: StartTask, frame_seconds: float
    ) -> None:
        self._client, self._game, self._texts, self._start_task = client, game, texts, start_task
        self._pace_ms = round(1000 * frame_seconds)
        self._shows: dict[int, Broadcast] = {}
        game.on_battle.append(self._follow_unasked)

    def follow(self, live: LiveBattle) -> Broadcast:
        """The battle's broadcast, started if need be."""
        battle_id = live.record.id
        if battle_id not in self._shows:
            t = self._texts[live.message_ref.language]
            self._shows[battle_id] = Broadcast(self._client, self._game, self._start_task, t, live, self._pace_ms)
            if live.record.report and self._superseded(live):
                self._shows[battle_id].stop()
            self._start_task(self._run(battle_id))
        return self._shows[battle_id]

    async def open(self, interaction: discord.Interaction, live: LiveBattle) -> None:
        """Show a battle that this interaction began."""
        if message_id := live.message_ref.message_id:
            self.release(message_id)
        await self.follow(live).answer(interaction, in_place=message_id is not None)

    def release(self, message_id: int) -> None:
        """The message is moving on, so a finished battle must not draw on it again."""
        for show in self._shows.values():
            if show.live.message_ref.message_id == message_id and show.live.record.report:
                show.stop()

    def _follow_unasked(self, live: LiveBattle) -> None:
        """No interaction began it, so none will open it."""
        if not live.message_ref.token:
            self.follow(live)

    def _superseded(self, live: LiveBattle) -> bool:
        """After a crash, a finished battle may share its message with the one that came next."""
        message_id = live.message_ref.message_id
        later = (other for other in self._game.live.values() if other.record.id > live.record.id)
        return message_id is not None and any(other.message_ref.message_id == message_id for other in later)

    async def _run(self, battle_id: int) -> None:
        try:
            await self._shows[battle_id].run()
        finally:
            del self._shows[battle_id]
