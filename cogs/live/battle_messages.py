"""All the messages of one battle: a panel for each player and, between members, one for spectators."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine

import discord

from cogs.live.compose import RING, Overlay
from cogs.live.live_message import LiveMessage, Services
from engine.game import battle_loop
from engine.game.core.context import Game
from engine.game.core.live_battles import LiveBattle, MessageRef

StartTask = Callable[[Coroutine[object, object, None]], None]

SETTLE_SECONDS = 1.2
"""How long an answer waits for the result to be stored."""
RETIRE_AGAIN_SECONDS = 10


class _Settlement:
    """Apart from BattleMessages, so that no cycle keeps a finished battle in memory until a full collection."""

    def __init__(self, game: Game, start_task: StartTask, live: LiveBattle) -> None:
        self._game, self._start_task, self._live = game, start_task, live
        self._settled: asyncio.Event | None = None

    async def settle(self) -> None:
        """Try once to store a finished battle's result, without waiting long. After that the tick keeps trying."""
        if self._live.record.report or not self._live.over:
            return
        if not self._settled:
            self._settled = asyncio.Event()
            self._start_task(self._settle(self._settled))
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(SETTLE_SECONDS):
                await self._settled.wait()

    async def _settle(self, settled: asyncio.Event) -> None:
        try:
            await battle_loop.settle(self._game, self._live)
        finally:
            settled.set()


class BattleMessages:
    def __init__(
        self, services: Services, start_task: StartTask, live: LiveBattle, forget: Callable[[], object]
    ) -> None:
        self.live = live
        self.messages: dict[int | None, LiveMessage] = {}
        """By seat; None is the spectators'."""
        self._services, self._start_task, self._forget = services, start_task, forget
        self._running = 0
        self.settle = _Settlement(services.game, start_task, live).settle
        self.main = self._add(live.record.steered[0] if live.record.is_solo else None, live.message_ref)
        for seat, ref in live.panels.items():
            self._add(seat, ref)

    def hand_panel(self, seat: int, ref: MessageRef) -> None:
        """Send a player their panel as a follow-up to an interaction that has been answered."""
        if seat not in self.messages:
            self.live.panels[seat] = ref
            self._add(seat, ref).may_attach = self.main.may_attach

    async def answer(self, interaction: discord.Interaction, seat: int, language: str, overlay: Overlay = RING) -> None:
        """Answer a player with their panel: in the message they pressed if that is theirs alone, else in a new one."""
        pressed = interaction.message
        if seat not in self.messages:
            self.hand_panel(seat, MessageRef(interaction.channel_id or 0, private=True))
        panel = self.messages[seat]
        known = panel.ref.message_id
        is_its_own = pressed is not None and pressed.id == known
        in_place = is_its_own or (pressed is not None and pressed.flags.ephemeral)
        panel.ref.language = language
        await panel.answer(interaction, in_place=in_place, overlay=overlay, moves=not is_its_own)
        if panel.ref.message_id != known:
            self._services.save_soon(self.live.record.id)

    def _add(self, seat: int | None, ref: MessageRef) -> LiveMessage:
        self.messages[seat] = LiveMessage(self._services, self.live, ref, seat, self.settle)
        self._running += 1
        self._start_task(self._run(self.messages[seat]))
        return self.messages[seat]

    async def _run(self, message: LiveMessage) -> None:
        game = self._services.game
        await message.run()
        while not self.live.record.report:
            await game.clock.sleep(1)
        self._running -= 1
        if not self._running:
            while not await battle_loop.retire(game, self.live):
                await game.clock.sleep(RETIRE_AGAIN_SECONDS)
            self._forget()
