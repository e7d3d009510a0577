"""All the battles on show in this process."""

import dataclasses
import hashlib
from collections.abc import Callable, Iterator
from functools import partial

import discord

from cogs.live import reaching
from cogs.live.battle_messages import BattleMessages, StartTask
from cogs.live.edit_budget import EditBudget
from cogs.live.live_message import Services
from cogs.live.message_stage import MessageStage
from cogs.live.stage_stock import StageStock
from cogs.ui.battle.scene import Scene
from cogs.ui.text import Texts
from engine.game import battle_loop
from engine.game.battles import panel_tokens
from engine.game.core.batch import Batch
from engine.game.core.context import Game
from engine.game.core.live_battles import LiveBattle, MessageRef


class ShownBattles:
    def __init__(
        self,
        client: discord.Client,
        game: Game,
        texts: Texts,
        start_task: StartTask,
        frame_seconds: float,
        on_result: Callable[[int], None],
    ) -> None:
        self.budget = EditBudget(game)
        self.stages = StageStock(game, start_task)
        battles = Batch[int](game, partial(battle_loop.save, game), start_task)

        def close(ref: MessageRef) -> None:
            start_task(reaching.close(client, ref, texts[ref.language], game.clock.now()))

        pace_ms = round(1000 * frame_seconds)
        self._services = Services(client, game, texts, self.budget, self.stages, pace_ms, battles.add, close, on_result)
        self._game, self._start_task = game, start_task
        self._shown: dict[int, BattleMessages] = {}
        self._left: list[int] = []
        self._expected: dict[str, MessageRef] = {}
        self._tokens = Batch(game, partial(panel_tokens.keep, life_ms=reaching.TOKEN_LIFE_MS), start_task)
        game.on_battle.append(self.show)

    async def recall(self) -> None:
        """Take up what the last process knew."""
        self._left = [*self._game.live]
        await self.budget.recall()
        self._expected = dict(await panel_tokens.recall(self._game, reaching.TOKEN_LIFE_MS))

    def resume(self) -> None:
        """Show the battles that the last process left. One begun since may be waiting for its first answer."""
        for live in filter(None, map(self._game.live.get, self._left)):
            shown = self.follow(live)
            if not live.over:
                self._hand_panels(shown)

    def follow(self, live: LiveBattle) -> BattleMessages:
        """The battle's messages, started if need be."""
        battle_id = live.record.id
        if battle_id not in self._shown:
            shown = BattleMessages(self._services, self._start_task, live, lambda: self._shown.pop(battle_id, None))
            self._shown[battle_id] = shown
            for message in shown.messages.values() if live.record.report else ():
                if self._superseded(live, message.ref.message_id):
                    message.stop()
        return self._shown[battle_id]

    def expect(self, user_id: int, ref: MessageRef) -> None:
        """Keep an interaction's token, to send the member a panel when a battle of theirs begins in that channel."""
        now, key = self._game.clock.now(), _owner(ref.channel_id, user_id)
        self._expected.pop(key, None)
        while self._expected and not reaching.has_token(next(iter(self._expected.values())), now):
            del self._expected[next(iter(self._expected))]
        self._expected[key] = dataclasses.replace(ref, message_id=None, private=True, follow_up=True)
        self._tokens.add((key, self._expected[key]))

    def expected(self, channel_id: int, user_id: int) -> MessageRef | None:
        """A way to send that member a private message, if they have asked for a battle there."""
        ref = self._expected.get(_owner(channel_id, user_id))
        return ref and dataclasses.replace(ref)

    def show(self, live: LiveBattle) -> None:
        """Show a battle that no interaction will open."""
        self._hand_panels(self.follow(live))

    async def open(self, interaction: discord.Interaction, live: LiveBattle) -> None:
        """Show a battle that this interaction began."""
        if message_id := live.message_ref.message_id:
            self.release(message_id)
        shown = self.follow(live)
        if interaction.app_permissions.attach_files:
            self._draw_ahead(live)
        try:
            await shown.main.answer(interaction, in_place=message_id is not None)
        finally:
            self._hand_panels(shown)

    def release(self, message_id: int) -> None:
        """The message is moving on, so a finished battle must not draw on it again."""
        for shown in self._shown.values():
            if shown.live.record.report:
                for message in shown.messages.values():
                    if message.ref.message_id == message_id:
                        message.stop()

    def _hand_panels(self, shown: BattleMessages) -> None:
        for seat, ref in self._panels_due(shown.live):
            shown.hand_panel(seat, ref)

    def _draw_ahead(self, live: LiveBattle) -> None:
        """While the public message is on its way, so that each panel has its stage from the first."""
        for seat, ref in self._panels_due(live):
            stage = MessageStage(self._services.client, self._game, self.stages, live, ref, seat)
            stage.look(Scene(self._services.texts[ref.language], live.record, seat), may_attach=True)

    def _panels_due(self, live: LiveBattle) -> Iterator[tuple[int, MessageRef]]:
        record = live.record
        for seat in () if record.is_solo else record.steered:
            if ref := self.expected(live.message_ref.channel_id, record.participants[seat].user_id or 0):
                yield seat, ref

    def _superseded(self, live: LiveBattle, message_id: int | None) -> bool:
        """After a crash, a finished battle may share a message with the one that came next."""
        later = (other for other in self._game.live.values() if other.record.id > live.record.id)
        return message_id is not None and any(other.message_ref.message_id == message_id for other in later)


def _owner(channel_id: int, user_id: int) -> str:
    """A digest, because the stored token may outlast the member's account."""
    return hashlib.sha256(f"{channel_id}:{user_id}".encode()).hexdigest()[:24]
