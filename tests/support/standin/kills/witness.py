"""Reads every message as it is written, and remembers what players were told. It never sees the database."""

import re
import time
from collections import defaultdict
from typing import NamedTuple

from tests.support.standin.api import Api
from tests.support.standin.limits import Json
from tests.support.standin.model import Member, Message

OFFERS = ("accept:", "ready:queue:", "begin:raid:", "claim:")
CLOCK = re.compile(r"· (?:\w+ )?(\d+):(\d\d)\b")
FIRST_TAP = re.compile(r"(?:Starts at your tap\*\*, or in|Starts in) (\d+)s\b")


class Frame(NamedTuple):
    at: float
    message: Message
    seconds_left: int | None
    """None once the battle is over."""
    unstarted: bool
    """The battle waits for a first tap, and the seconds are those left of that wait."""
    staged: bool
    ending: str
    """How the text begins, if the battle is over."""

    @property
    def viewer(self) -> str | None:
        """None for the spectators."""
        return self.message.only_for and self.message.only_for.name


class Told(NamedTuple):
    what: str
    facts: tuple


def number_after(prefix: str, message: Message) -> int | None:
    """The last part of a control's custom_id."""
    return next((int(control["custom_id"].rpartition(":")[2]) for control in message.controls(prefix)), None)


def seconds_left(message: Message) -> int | None:
    if not any(map(message.controls, ("move:", "explain:", "controls:"))):  # one who left a raid has no moves
        return None
    if wait := FIRST_TAP.search(message.text()):
        return int(wait[1])
    found = CLOCK.search(message.text())
    assert found, f"a live frame with no clock: {message.text()}"
    return 60 * int(found[1]) + int(found[2])


def battle_shown(message: Message) -> int | None:
    """The battle of a panel or of a spectators' message."""
    controls = message.controls("move:") or message.controls("controls:")
    return int(controls[0]["custom_id"].split(":")[1]) if controls else None


class Witness(Api):
    def __init__(self, *arguments) -> None:
        super().__init__(*arguments)
        self.told: set[Told] = set()
        self.frames: dict[int, list[Frame]] = defaultdict(list)
        """By battle."""
        self.paused_at: dict[int, float] = defaultdict(float)
        """When each solo battle last showed a question or its help, which have no clock."""
        self.panels: dict[str, Message] = {}
        """Each member's latest."""
        self.posts: dict[str, Message] = {}
        """What the bot sent to a channel unasked, by id."""
        self._reversing: dict[str, tuple[str, int]] = {}
        self._offers: dict[str, dict[str, Message]] = {prefix: {} for prefix in OFFERS}
        self._queued_at: dict[int, int] = {}
        self._about: dict[str, dict[str, int]] = defaultdict(dict)

    def battle_on(self, message: Message) -> int | None:
        return self._about[message.data["id"]].get("battle")

    def offering(self, prefix: str, member: Member) -> list[Message]:
        """The public messages with such a control, newest first, without a search of every message ever sent."""
        open_ones = (each for key, each in self._offers[prefix].items() if key in self.messages)
        return [each for each in open_ones if each.data["channel_id"] == member.guild][::-1]

    def _post(self, channel: str, body: Json) -> Message:
        message = super()._post(channel, body)
        self.posts[message.data["id"]] = message
        return message

    def _write(self, message: Message, body: Json) -> Json:
        written = super()._write(message, body)
        for prefix, offers in self._offers.items():
            if not message.only_for and message.controls(prefix):
                offers[message.data["id"]] = message
            else:
                offers.pop(message.data["id"], None)
        # A result seldom names what it is the result of, but the buttons that it replaced did.
        about = self._about[message.data["id"]]
        if battle := battle_shown(message):
            about["battle"] = battle
            if message.only_for:
                self.panels[message.only_for.name] = message
        for prefix in ("call_off:", "confirm:release:", "confirm:market:"):
            if number := number_after(prefix, message):
                about[prefix] = number
        if "Your panel has moved" in message.text():
            about.pop("battle", None)
        if battle := about.get("battle"):
            self._read_battle(message, battle)
        else:
            self._read_admins_work(message)
        if message.only_for:
            self._read_private(message, message.only_for, about)
        elif "Trade complete" in message.text():
            self._tell("trade", about["call_off:"])
        elif "has finished" in message.text() and (cup := number_after("tournament:", message)):
            for name, coins in re.findall(r"\*\*(Member\d+)\*\* · 🪙 (\d+)", message.text()):
                self._tell("prize", cup, name, int(coins))
        return written

    def _read_battle(self, message: Message, battle: int) -> None:
        text = message.text()
        if "Recording the result" in text:
            return
        if "Battle waits for you up to" in text:
            self.paused_at[battle] = time.monotonic()
            return
        try:
            left = seconds_left(message)
        except AssertionError as error:  # raised here, it would reach only the bot, as a 500
            self.faults.append(str(error))
            return
        unstarted, staged = bool(FIRST_TAP.search(text)), "/stage-" in text
        ending = text[:600] if left is None else ""
        self.frames[battle].append(Frame(time.monotonic(), message, left, unstarted, staged, ending))
        if number := number_after("share:creature:", message):
            self._tell("catch", battle, number)
        if winner := re.search(r"[🏆💛] \*\*(Member\d+)\*\* wins", text):
            self._tell("win", battle, winner[1])
        if "**You win**" in text:
            self._tell("win", battle, message.only_for.name)
        if "**Victory!**" in text:
            self._tell("floor", battle)
        if "**Cleared in " in text:
            self._tell("raid clear", battle)
        if coins := re.search(r"🪙 \+(\d+) coins", text):
            self._tell("coins", battle, int(coins[1]))
        if points := re.search(r"ladder points \(([+-]\d+)\)", text):
            self._tell("ladder result", battle, int(points[1]))

    def _read_admins_work(self, message: Message) -> None:
        text = message.text()
        if season := re.search(r"🏆 Season (\d+) has ended", text):
            self._tell("season's end", int(season[1]))
            for name, coins in re.findall(r"\*\*(Member\d+)\*\*[^🪙*]*🪙 ([\d,]+)", text):
                self._tell("season prize", int(season[1]), name, int(coins.replace(",", "")))
        if event := re.search(r"\*\*(Feast\d+)\*\* is over", text):
            self._tell("event's end", event[1])
        elif (event := re.search(r"Feast\d+", text)) and (not message.only_for or "It has begun" in text):
            self._tell("event", event[0])
        if "✅ **Done.**" in text:
            self._tell("reversal", *self._reversing[message.data["id"]])
        for control in message.controls("confirm:reverse:"):
            kind, number = control["custom_id"].split(":")[2:4]
            self._reversing[message.data["id"]] = kind, int(number)

    def _read_private(self, message: Message, member: Member, about: dict[str, int]) -> None:
        text = message.text()
        if "joins you!" in text:
            self._tell("starter", member.name)
        if coins := re.search(r"(?<!sold: )\*\*\+(\d+)\*\* coins", text):
            self._tell("daily", member.name, int(coins[1]))
        if price := re.search(r"✅ Bought .*? \(−(\d+)\)", text):
            self._tell("purchase", member.name, int(price[1]), message.data["id"])
        if coins := re.search(r"🪙 (\d+) coins for the week's first clear", text):
            self._tell("raid reward", member.name, int(coins[1]))
        if price := re.search(r"is for sale at 🪙 (\d+)", text):
            self._tell("listing", member.name, int(price[1]))
        if "✅ It is yours" in text:
            self._tell("market purchase", about["confirm:market:"], member.name, number_after("inspect:", message))
        if "✅ Saved." in text:
            self._tell("save", member.name)
        if "You are in. You will be pinged" in text:
            self._tell("cup entry", number_after("tournament_leave:", message), member.name)
        if "You are in the queue" in text:
            entry = number_after("queue:leave:", message)
            self._tell("queue place", entry, member.name, self._queued_at.setdefault(entry, int(1000 * time.time())))
        if "trots off" in text:
            self._tell("release", member.name, about["confirm:release:"])

    def _tell(self, what: str, *facts: object) -> None:
        self.told.add(Told(what, facts))
