"""A crowd that also queues and plays the ladder, with a few members who play one cup or raid after another."""

import asyncio

from tests.support.standin.kills.dealing import Dealers
from tests.support.standin.model import Member

CUP_PLAYERS, RAIDERS = 4, 2


class Competitors(Dealers):
    def __init__(self, *arguments) -> None:
        super().__init__(*arguments)
        old = self._pastimes
        self._pastimes = (
            *old[:2],
            self._queue,
            self._ladder,
            *old[2:8],
            self._queue,
            *old[8:13],
            self._ladder,
            *old[13:],
        )

    async def gather(self, size: int) -> None:
        """The last of them hosts the cups, the few before play in them, and the two before those raid."""
        await super().gather(size + RAIDERS + CUP_PLAYERS)
        self._raiders = self.members[-RAIDERS - CUP_PLAYERS : -CUP_PLAYERS]
        self._host = await self.table.join(f"Member{len(self.members)}", admin=True)
        self._cup_players = self.members[-CUP_PLAYERS:]
        self._impatience = {each.name: 50 for each in self._cup_players} | {each.name: 0 for each in self._raiders}
        self.members.append(self._host)

    async def _pass_time(self, member: Member) -> None:
        if member is self._host:
            await self._hold_cup(member)
        elif member in self._cup_players:
            await self._play_cup(member)
        elif member in self._raiders:
            await self._raid(member)
        elif not await self._answer_call(member):
            await super()._pass_time(member)

    def _possible_guests(self) -> list[Member]:
        return super()._possible_guests()[: -RAIDERS - CUP_PLAYERS - 1]

    async def _queue(self, member: Member) -> None:
        await self._slash(member, "duel queue")
        await asyncio.sleep(1)

    async def _answer_call(self, member: Member) -> bool:
        return bool(await self._press(member, self._addressed_to(member, "ready:queue:"), "ready:queue:"))

    async def _ladder(self, member: Member) -> None:
        await self._press(member, await self._slash(member, "duel ladder"), "ladder:attack:")

    async def _raid(self, member: Member) -> None:
        lobby = next(iter(self.discord.api.offering("begin:raid:", member)), None)
        if member is not self._raiders[0]:
            await self._press(member, lobby, "join:raid:")
            await self._press(member, lobby, "begin:raid:")
        elif not lobby:
            await self._slash(member, "raid start")

    async def _hold_cup(self, member: Member) -> None:
        """Each is refused until its time has come."""
        await self._slash(member, "tournament create", name="Cup")
        await self._slash(member, "tournament start")

    async def _play_cup(self, member: Member) -> None:
        shown = await self._slash(member, "tournament show")
        if not await self._press(member, shown, "ready:tournament:"):
            await self._press(member, shown, "join:tournament:")
