"""A crowd with an admin who ends seasons, reverses deals and holds events."""

import itertools

from tests.support.standin.kills.competing import Competitors
from tests.support.standin.model import Member, Message
from tests.support.standin.table import until

EVENT_RULE, RADIANT_CHANCE = "capture.radiant_chance", 0.02


class Governed(Competitors):
    def __init__(self, *arguments) -> None:
        super().__init__(*arguments)
        self.admin = Member(self.discord.guilds[0], "Admin", admin=True)
        self.event_names = (f"Feast{number}" for number in itertools.count(1))
        self.answers = 0
        self.gave_up = False
        """The last thing asked of the admin led to nothing to confirm."""
        self._confirmed: tuple[Message, dict] | None = None

    async def gather(self, size: int) -> None:
        await super().gather(size)
        shown = await self._slash(self.admin, "arena setup")
        await self.discord.click(self.admin, shown, {"custom_id": "setup:announcements", "type": 2})
        menu, *_ = await until(lambda: shown.controls("setup_pick:announcements"), "the step of announcements")
        await self.discord.click(self.admin, shown, menu, [self.admin.guild])
        await self._trade_once(*self._cup_players[:2])

    async def _trade_once(self, giver: Member, taker: Member) -> None:
        """The crowd's own trades are often cut off, and every lane should have one to reverse."""
        await self.discord.slash(self.admin, "arena grant", member=giver, coins=100)
        await self.discord.slash(giver, "trade", member=taker, coins=3)
        offer = await self.table.find(taker, "confirm:trade:")
        for each in (giver, taker):
            await self._press(each, offer, "confirm:trade:")
        await until(lambda: "Trade complete" in offer.text(), "the first trade")

    async def end_season(self) -> None:
        await self._confirm(await self._slash(self.admin, "arena season"), "confirm:season:")

    async def reverse_a_deal(self, member: Member) -> None:
        record = await self._slash(self.admin, "arena member", member=member)
        await self._confirm(await self._press(self.admin, record, "reverse:"), "confirm:reverse:")

    async def begin_event(self) -> None:
        name, value = next(self.event_names), f"{RADIANT_CHANCE:.0%}"
        await self._slash(self.admin, "arena event", name=name, hours=1, key=EVENT_RULE, value=value)

    async def end_event(self) -> None:
        event = await self._press(self.admin, await self._slash(self.admin, "arena event"), "event_open")
        await self._confirm(await self._press(self.admin, event, "event_stop:"), "confirm:event:")

    async def confirm_again(self) -> None:
        """The button of the last life, whether or not that press did its work."""
        if pressed := self._confirmed:
            self._confirmed = None
            await self._take_turn(self.admin)
            await self._send(self.admin, self.discord.click(self.admin, *pressed))

    async def _send(self, member: Member, interaction) -> Message | None:
        answer = await super()._send(member, interaction)
        self.answers += 1
        return answer

    async def _confirm(self, question: Message | None, prefix: str) -> None:
        controls = question.controls(prefix) if question else []
        self.gave_up = not controls
        if controls:
            self._confirmed = question, controls[0]
            await self._press(self.admin, question, prefix)
