"""Members who play a bit of everything, knowing only what is on their screens. They can be cut off anywhere."""

import asyncio
import random
import time
from collections import Counter, defaultdict

from tests.support.standin.kills.witness import battle_shown, number_after, seconds_left
from tests.support.standin.model import LOADING, Member, Message
from tests.support.standin.table import Table

PAUSE = 0.55
"""Seconds between one member's interactions."""
TRADE_TRIES = 8
RULESETS = ("tempo", "formation", "mercy")
SHORT_FIGHTS = {
    "tempo.damage_scale": "1.5",
    "formation.hp_scale": "0.5",
    "formation.critical": "2.5",  # a boss is sized to a team's damage, but not to its critical hits
    "formation.critical_chance": "1",
    "mercy.exchange_seconds": "4",
    "mercy.duel_attack": "40",
    "tower.foe_health": "0.1",
    "raid.boss_health": "0.1",
    "raid.boss_power": "0.1",
    "capture.max_energy": "100",
    "capture.full_health_odds": "0.5",
}
"""A process lives for seconds, so battles must be short for many to be won. Rewards stay at their defaults."""


class Crowd:
    def __init__(self, table: Table, dice: random.Random) -> None:
        self.table, self.discord, self.dice = table, table.discord, dice
        self.members: list[Member] = []
        self.waiting: set[str] = set()
        """Members who touch nothing, so that their battles must come back unprompted."""
        self.releases: set[tuple[str, int]] = set()
        """Every (name, creature number) whose release was confirmed, answered or not."""
        self.panels_asked: Counter[tuple[int, str]] = Counter()
        """Presses on My controls, answered or not, by (battle, name)."""
        self.sent = asyncio.Event()
        self.unanswered = 0
        self._battles: dict[str, int] = {}
        self._catches: dict[str, list[int]] = defaultdict(list)
        self._due: dict[str, float] = defaultdict(float)
        self._invited_until: dict[str, float] = defaultdict(float)
        self._impatience: dict[str, int] = {}
        """A member's odds of giving up a battle at each press, to 24. They are 1 unless listed."""
        self._turns: Counter[str] = Counter()
        self._pastimes = (
            *(self._capture, self._duel, self._tower, self._shop, self._practice, self._capture, self._trade),
            *(self._delve, self._save, self._ghost, self._capture, self._release, self._duel, self._lesson),
            *(self._tower, self._load, self._trade),
        )

    async def gather(self, size: int) -> None:
        self.members = [await self.table.join(f"Member{n}", admin=not n) for n in range(size)]
        for key, value in SHORT_FIGHTS.items():
            await self.discord.slash(self.members[0], "ruleset set", key=key, value=value)
        self._turns.update({member.name: 3 * n for n, member in enumerate(self.members)})

    async def play(self, member: Member) -> None:
        """Until cancelled."""
        while True:
            await asyncio.sleep(self.dice.uniform(0.02, 0.2))
            if member.name in self.waiting:
                continue
            if (panel := self.discord.api.panels.get(member.name)) and member.name not in self._battles:
                self._notice(member, panel)  # a queue or a match sends one unasked
            if member.name in self._battles:
                await self._fight(member)
            elif time.monotonic() > self._invited_until[member.name]:
                await self._pass_time(member)

    async def _pass_time(self, member: Member) -> None:
        self._turns[member.name] += 1
        await self._pastimes[self._turns[member.name] % len(self._pastimes)](member)

    async def _fight(self, member: Member) -> None:
        battle = self._battles[member.name]
        frames = self.discord.api.frames[battle]
        message = next((each.message for each in reversed(frames) if each.viewer == member.name), None)
        if frames and not message and frames[-1].message.controls("controls:"):
            self.panels_asked[battle, member.name] += 1
            if await self._press(member, frames[-1].message, "controls:"):
                return
        if message and battle_shown(message) == battle:
            odds = (self._impatience.get(member.name, 1), 10, 14)
            choice = self.dice.choices(("forfeit:", "throw:", "move:"), odds)[0]
            if await self._press(member, message, choice) and choice == "forfeit:":
                await self._press(member, message, "confirm:forfeit:")
        elif not await self._press(member, message, "throw:"):
            del self._battles[member.name]
            if message and (number := number_after("share:creature:", message)):
                self._catches[member.name].append(number)
            elif self.dice.random() < 0.5:
                await self._go_in(member, message)

    async def _capture(self, member: Member) -> None:
        await self._slash(member, "capture")

    async def _duel(self, member: Member) -> None:
        rival = self._invite(member)
        offer = await self._slash(member, "duel challenge", opponent=rival, format=self.dice.choice(RULESETS))
        if offer and offer.only_for:  # a notice that some of the team sits out comes first
            await asyncio.sleep(PAUSE)
            offer = self._addressed_to(rival, "accept:")
        if await self._press(rival, offer, "accept:") and seconds_left(offer) is not None:
            self._notice(member, offer)

    async def _practice(self, member: Member) -> None:
        difficulty = self.dice.choice(("easy", "hard"))
        await self._slash(member, "duel practice", format=self.dice.choice(RULESETS), difficulty=difficulty)

    async def _ghost(self, member: Member) -> None:
        await self._slash(
            member, "duel practice", opponent=self._someone_free(member), format=self.dice.choice(RULESETS)
        )

    async def _lesson(self, member: Member) -> None:
        await self._press(member, await self._slash(member, "start"), "lesson")

    async def _tower(self, member: Member) -> None:
        ruleset = RULESETS[self.members.index(member) % len(RULESETS)]
        await self._go_in(member, await self._slash(member, "tower climb", ruleset=ruleset))

    async def _delve(self, member: Member) -> None:
        await self._go_in(member, await self._slash(member, "delve"))

    async def _go_in(self, member: Member, lobby: Message | None) -> None:
        lobby = await self._press(member, lobby, "climb:") or lobby
        await self._press(member, lobby, "boon:")
        await self._press(member, lobby, "enter:")

    async def _save(self, member: Member) -> None:
        await self._press(member, await self._slash(member, "save create", slot=1), "confirm:overwrite:")

    async def _load(self, member: Member) -> None:
        preview = await self._slash(member, "save load", slot=self.dice.randrange(2))
        await self._press(member, preview, "confirm:load:")

    async def _shop(self, member: Member) -> None:
        await self._slash(member, "daily")
        counter = await self._press(member, await self._slash(member, "shop"), "buy:")
        await self._press(member, counter, "consume:")

    async def _trade(self, member: Member) -> None:
        catches = self._catches[member.name]
        await self._slash(member, "daily")
        goods = {"creature": f"#{catches.pop()}"} if catches else {}
        partner = self._invite(member)
        offer = await self._slash(member, "trade", member=partner, coins=self.dice.randint(1, 3), **goods)
        for _ in range(TRADE_TRIES):  # refused while the partner is in a battle
            if offer and offer.controls("confirm:trade:"):
                self._invited_until[partner.name] = time.monotonic() + 3 * PAUSE
                await asyncio.gather(*(self._press(each, offer, "confirm:trade:") for each in (member, partner)))

    async def _release(self, member: Member) -> None:
        if catches := self._catches[member.name]:
            number = catches.pop()
            warning = await self._slash(member, "creature release", creature=f"#{number}")
            self.releases.add((member.name, number))
            await self._press(member, warning, "confirm:release:")

    def _addressed_to(self, member: Member, prefix: str) -> Message | None:
        return next((e for e in self.discord.api.offering(prefix, member) if f"<@{member.id}>" in e.text()), None)

    def _invite(self, member: Member) -> Member:
        """The guest starts nothing of their own for a moment."""
        guest = self._someone_free(member)
        self._invited_until[guest.name] = time.monotonic() + 3 * PAUSE
        return guest

    def _possible_guests(self) -> list[Member]:
        return self.members

    def _someone_free(self, member: Member) -> Member:
        others = [each for each in self._possible_guests() if each is not member]
        return self.dice.choice([each for each in others if each.name not in self._battles] or others)

    async def _slash(self, member: Member, name: str, /, **values: object) -> Message | None:
        await self._take_turn(member)
        return await self._send(member, self.discord.slash(member, name, **values))

    async def _press(self, member: Member, message: Message | None, prefix: str) -> Message | None:
        """The answer, or None if there is no such control."""
        if not (message and message.controls(prefix)):
            return None
        await self._take_turn(member)
        if not (controls := message.controls(prefix)):
            return None
        control = self.dice.choice(controls)
        values = [self.dice.choice(control["options"])["value"]] if "options" in control else None
        return await self._send(member, self.discord.click(member, message, control, values))

    async def _take_turn(self, member: Member) -> None:
        turn = max(self._due[member.name], now := time.monotonic())
        self._due[member.name] = turn + PAUSE
        await asyncio.sleep(turn - now)

    async def _send(self, member: Member, interaction) -> Message | None:
        self.unanswered += 1
        self.sent.set()
        try:
            answer = (await interaction).message
        finally:
            self.unanswered -= 1
        for _ in range(100):  # a busy bot defers its answer, and a call is words alone at first
            if not (answer and (answer.data["flags"] & LOADING or not answer.data["components"])):
                break
            await asyncio.sleep(0.05)
        if answer:
            self._notice(member, answer)
        return answer

    def _notice(self, member: Member, message: Message) -> None:
        """A battle's frame names it, and so does the refusal of a member who is in one."""
        if battle := battle_shown(message) or number_after("forfeit:", message):
            self._battles[member.name] = battle
