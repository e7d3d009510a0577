"""The part of a battle that every ruleset shares: the clock, the command log, seats, forfeits and the time cap."""

import random
import sys
from array import array
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from engine.combat.events import Event
from engine.combat.interface import LEAVE, Outcome, Ring, V, View, Vitals
from engine.combat.registry import RULESETS
from engine.combat.setup import Setup

FORFEIT = "forfeit"
CATCH = "catch"
"""Ends a wild encounter in favour of the side that threw the ball."""
BELL = "bell"
"""Ends a battle as its time cap would, when part of its time went on waiting."""
NOT_MOVES = (FORFEIT, CATCH, BELL)
_HP, _MAX_HP = attrgetter("hp"), attrgetter("max_hp")


class Command(NamedTuple):
    at: int
    seat: int
    action: str


class CommandLog:
    """Held in columns, at 13 bytes a command: a list of `Command` takes about ten times as much."""

    __slots__ = ("_actions", "_seats", "_times")

    def __init__(self) -> None:
        self._times, self._seats = array("i"), bytearray()
        self._actions: list[str] = []

    def add(self, at: int, seat: int, action: str) -> None:
        self._times.append(at)
        self._seats.append(seat)
        self._actions.append(sys.intern(action))

    def __len__(self) -> int:
        return len(self._actions)

    def __getitem__(self, index: int) -> Command:
        return Command(self._times[index], self._seats[index], self._actions[index])

    def __iter__(self) -> Iterator[Command]:
        return map(Command, self._times, self._seats, self._actions)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CommandLog | list) and list(self) == list(other)

    def last_by(self, seat: int | None, before: int | None = None) -> int:
        """The index of a seat's latest command, or -1."""
        return -1 if seat is None else self._seats.rfind(seat, 0, before)

    def rows(self) -> Iterator[tuple[int, int, str]]:
        """As plain tuples, which are much quicker to make."""
        return zip(self._times, self._seats, self._actions, strict=True)


class Battle:
    def __init__(self, setup: Setup, *, keep: int | None = None) -> None:
        """`keep` limits how many of the latest events are remembered; `replay` brings back the rest."""
        self.setup = setup
        self.now = 0
        self.outcome: Outcome | None = None
        self.commands = CommandLog()
        self.events: deque[Event] = deque(maxlen=keep)
        self.left: tuple[int, ...] = ()
        """Seats that gave up. Their side fights on while it has another."""
        if setup.past_version:
            raise ValueError(f"version {setup.past_version} of {setup.ruleset} can no longer be played")
        dice = random.Random(setup.seed).random
        self._ring: Ring[View] = RULESETS[setup.ruleset].open_ring(setup, dice, self.events.append)

    @classmethod
    def replay(cls, setup: Setup, commands: Iterable[Command], until: int, *, keep: int | None = None) -> "Battle":
        battle = cls(setup, keep=keep)
        for command in commands:
            battle.advance(command.at)
            battle.submit(command.seat, command.action)
        battle.advance(until)
        return battle

    @property
    def moves(self) -> int:
        return self._ring.moves

    @property
    def time_left(self) -> int:
        return self.setup.time_cap_ms - self.now

    def advance(self, to: int) -> None:
        if self.outcome or to < self.now:
            return
        self.now = min(to, self.setup.time_cap_ms)
        self._ring.run(self.now)
        if self._ring.outcome:
            self.outcome = self._ring.outcome
            self.now = self.outcome.at
        elif not self.time_left:
            self.outcome = Outcome(self.now, self.winner_on_time(), "time")

    def finish(self) -> Outcome:
        """Play out the rest on standing orders."""
        self.advance(self.setup.time_cap_ms)
        assert self.outcome
        return self.outcome

    def submit(self, seat: int, action: str) -> bool:
        """Take a command at the present time. False if it changed nothing."""
        self.advance(self.now)  # whatever is due now comes first, as it will in a replay
        if self.outcome or seat in self.left:
            return False
        side, slots = self.setup.seats[seat]
        if action == CATCH:
            self.outcome = Outcome(self.now, side, action)
        elif action == BELL:
            self.outcome = Outcome(self.now, self.winner_on_time(), "time")
        elif action == FORFEIT:
            self.left += (seat,)
            if set(self.setup.seats_on(side)) <= set(self.left):
                self.outcome = Outcome(self.now, 1 - side, action)
            else:
                for slot in slots or ():
                    self._ring.act(self.now, side, f"{LEAVE}{slot}")
        elif (slots is not None and action not in self.actions(seat)) or not self._ring.act(self.now, side, action):
            return False
        self.commands.add(self.now, seat, action)
        self.advance(self.now)  # so that the frame which answers a press shows what it set off
        return True

    def actions(self, seat: int) -> Sequence[str]:
        if self.outcome or seat in self.left:
            return ()
        side, slots = self.setup.seats[seat]
        actions = self._ring.actions(side)
        return actions if slots is None else [a for a in actions if self._ring.slot_of(side, a) in (None, *slots)]

    def view(self, seat: int | None) -> View:
        """What a seat may see or, with None, a spectator."""
        return self._ring.view(self.now, None if seat is None else self.setup.seats[seat].side)

    def view_as(self, shape: type[V], seat: int | None) -> V:
        """For code that belongs to one ruleset."""
        view = self.view(seat)
        assert isinstance(view, shape)
        return view

    def vitals(self, side: int) -> Sequence[Vitals]:
        return self._ring.vitals(self.now, side)

    def health(self, side: int) -> float:
        """The share of a side's HP that is left."""
        team = self._ring.team(side)
        share: float = sum(map(_HP, team)) / sum(map(_MAX_HP, team))
        return share

    def winner_on_time(self) -> int | None:
        if self.setup.timeout_winner is not None:
            return self.setup.timeout_winner
        first, second = self.health(0), self.health(1)
        return None if first == second else int(second > first)
