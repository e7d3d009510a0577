"""A battle together with the people in it and the message that shows it."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from engine.combat.interface import Outcome, Vitals
from engine.combat.kernel import Battle
from engine.combat.setup import Setup
from engine.game.core.messages import Note

RECENT_EVENTS = 16
VOID = "void"
"""The reason on a battle that a fault ended. It counts for nothing."""


@dataclass(frozen=True, slots=True)
class Seat:
    """An empty one is the computer's."""

    player_id: int | None = None
    user_id: int | None = None
    name: str = ""
    creature_ids: tuple[int, ...] = ()
    nicknames: tuple[str, ...] = ()


@dataclass(slots=True)
class MessageRef:
    """Where a battle is shown, and the newest interaction token that can edit it."""

    channel_id: int
    message_id: int | None
    token: str
    token_at: int
    language: str


class Report(BaseModel):
    outcome: Outcome
    vitals: list[list[Vitals]] = []
    notes: list[Note] = []


@dataclass(slots=True)
class BattleRecord:
    """Any stored battle. It is over once it has a report."""

    id: int
    server_id: int
    kind: str
    setup: Setup
    seats: tuple[Seat, Seat]
    context: dict[str, Any]
    report: Report | None = None


@dataclass(slots=True)
class LiveBattle:
    record: BattleRecord
    battle: Battle
    message_ref: MessageRef
    origin: int | None = None
    """The steady clock's reading at battle time 0; None while the battle stands still."""
    broken: bool = False
    looked_at: int = field(default=0, repr=False)
    """The battle time at which the computer last chose a press."""

    @property
    def over(self) -> bool:
        return self.broken or self.battle.outcome is not None or self.record.report is not None
