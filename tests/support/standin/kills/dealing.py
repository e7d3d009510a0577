"""A crowd whose first few members pass creatures round on the market."""

from tests.support.standin.kills.mixed_play import Crowd
from tests.support.standin.kills.witness import number_after
from tests.support.standin.model import Member
from tests.support.standin.table import until

DEALERS = 3
PURSE = 100_000
"""Prices rise with every sale, and fees would soon leave nobody able to pay."""


class Dealers(Crowd):
    """A creature's price is its number, by which a sale can be traced to the catch that a player was shown."""

    async def gather(self, size: int) -> None:
        await super().gather(size + DEALERS)
        for member in self.members[:DEALERS]:
            await self.discord.slash(self.members[0], "arena grant", member=member, coins=PURSE)
        # A life lasts seconds, so the first listing is up before play begins. A first throw cannot miss.
        first = self.members[0]
        panel = await self._press(first, await self._slash(first, "capture"), "throw:")
        await until(lambda: panel.controls("share:creature:"), "the first catch")
        await self._fight(first)
        await self._deal(first)

    async def _pass_time(self, member: Member) -> None:
        await (self._deal(member) if member in self.members[:DEALERS] else super()._pass_time(member))

    async def _deal(self, member: Member) -> None:
        if spares := self._catches[member.name]:
            number = spares.pop()
            question = await self._slash(member, "market sell", creature=f"#{number}", price=number)
            await self._press(member, question, "confirm:sell:")
        elif question := await self._press(member, await self._slash(member, "market browse"), "buy:market:"):
            receipt = await self._press(member, question, "confirm:market:")
            if receipt and (number := number_after("inspect:", receipt)):
                spares.append(number)
        else:
            await self._capture(member)

    def _possible_guests(self) -> list[Member]:
        return self.members[DEALERS:]
