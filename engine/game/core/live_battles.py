"""A battle together with its kind, the people in it and the message that shows it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from pydantic import BaseModel

from engine.combat.interface import Outcome, Vitals
from engine.combat.kernel import Battle
from engine.combat.review import Review
from engine.combat.setup import Setup
from engine.game.core.messages import Note, Refusal

if TYPE_CHECKING:
    from engine.game.core.context import PlayerScope, Scope

RECENT_EVENTS = 16
VOID = "void"
"""The reason on a battle that a fault ended. It counts for nothing."""
CALLED_OFF = "called_off"
"""The reason on a battle that was under way when its ruleset changed. It costs nothing."""


class BattleKind(BaseModel):
    """What a battle is fought for. A subclass's fields are stored with the battle; `engine.game.kinds` lists them."""

    id: ClassVar[str]
    """Stored: never rename one."""
    is_duel: ClassVar[bool] = False
    """Whether a member's history of duels lists it."""
    is_public: ClassVar[bool] = False
    """Whether it has a message for spectators, and never waits, even with one player."""
    counts_for_absent: ClassVar[bool] = False
    """Whether a member whose team fought without them gets the result, in their history and export."""

    @property
    def label(self) -> str:
        """What the catalogues know it by."""
        return self.id

    @property
    def is_replaceable(self) -> bool:
        """Whether calling it off just now, for a guided fight, would cost and win its player nothing."""
        return True

    def policy_of(self, seat: int) -> str | None:
        """How the computer steers a seat; None leaves it to its player and its standing orders."""
        return None

    def name_key(self, side: int) -> str | None:
        """The catalogue's name for a side that is a character."""
        return None

    def holds(self, live: "LiveBattle") -> bool:
        """Whether the clock waits for a press just now."""
        return False

    def referee(self, live: "LiveBattle") -> None:
        """After time has passed or a press was taken: the chance to end the battle by a rule of its own."""

    async def begun(self, scope: "Scope", record: "BattleRecord") -> None:
        """Inside the transaction that stores it."""

    async def settle(self, scope: "Scope", record: "BattleRecord", battle: Battle) -> list[Note]:
        """Pay what the finished battle has earned, inside the transaction that ends it."""
        return []

    async def refund(self, scope: "Scope", record: "BattleRecord") -> list[Note]:
        """Give back what it cost to begin, because it is called off."""
        return []

    async def restock(self, scope: "PlayerScope", record: "BattleRecord") -> None:
        """A player in it has bought something."""


@dataclass(frozen=True, slots=True)
class Participant:
    """Whoever is in a seat. An empty one is the computer; one with no `user_id` is a team without its owner."""

    player_id: int | None = None
    user_id: int | None = None
    name: str = ""
    creature_ids: tuple[int, ...] = ()
    nicknames: tuple[str, ...] = ()


@dataclass
class MessageRef:
    """Where a battle is shown, and the newest interaction token that can edit it."""

    channel_id: int
    message_id: int | None = None
    token: str = ""
    """Empty for a battle that no interaction began: it is posted to the channel."""
    token_at: int = 0
    language: str = "en"
    private: bool = False
    """Only its token can edit it."""
    follow_up: bool = False
    """Its token reaches it by its id, and not as the original."""


class Report(BaseModel):
    outcome: Outcome
    vitals: list[list[Vitals]] = []
    """By side."""
    notes: list[Note] = []
    review: Review | None = None
    """None for a battle that did not count, or was stored before there were reviews."""

    @property
    def counts(self) -> bool:
        return self.outcome.reason not in (VOID, CALLED_OFF)


@dataclass(slots=True)
class BattleRecord:
    """Any stored battle. It is over once it has a report."""

    id: int
    server_id: int
    kind: BattleKind
    setup: Setup
    participants: tuple[Participant, ...]
    """By seat."""
    report: Report | None = None
    is_solo: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_solo = len(self.steered) == 1 and not self.kind.is_public

    @property
    def steered(self) -> list[int]:
        """The seats that members hold."""
        return [seat for seat, each in enumerate(self.participants) if each.user_id]

    def seat_of(self, user_id: int) -> int:
        for seat, each in enumerate(self.participants):
            if each.user_id == user_id:
                return seat
        raise Refusal("spectator")

    def side_of(self, seat: int) -> int:
        return self.setup.seats[seat].side

    def on_side(self, side: int) -> list[Participant]:
        return [self.participants[seat] for seat in self.setup.seats_on(side)]

    def nickname(self, side: int, slot: int) -> str:
        for seat, each in enumerate(self.participants):
            if any(each.nicknames) and self.side_of(seat) == side:
                slots = (self.setup.seats[seat].slots or range(len(each.nicknames)))[: len(each.nicknames)]
                if slot in slots:
                    return each.nicknames[slots.index(slot)]
        return ""


@dataclass(slots=True)
class LiveBattle:
    """A battle from its start until its last frame has been shown."""

    record: BattleRecord
    running: Battle | None
    """None for one that was already over when this process found it."""
    message_ref: MessageRef
    """The spectators' message or, in a solo battle, the player's panel."""
    panels: dict[int, MessageRef] = field(default_factory=dict)
    """By seat, where there are several players."""
    stage_off: set[int] = field(default_factory=set)
    """The seats whose players have switched the stage off."""
    waiting: bool = False
    """Its only player cannot see it, so it stands still for a while."""
    covered_by: tuple[int, bool] = (0, False)
    """The page of help that its only player is reading, and whether they are asked about giving up."""
    unseen_from: int | None = None
    """A frame is on its way. If it has not come by this reading of the steady clock, a solo battle stands still."""
    last_seen: dict[int, int] = field(default_factory=dict)
    """For each seat whose next frame is held up, the battle time of the frame that it has."""
    slowed_at: int | None = None
    """The battle time at which it last waited for such a frame."""
    waited: int = 0
    late_by: int = 0
    """The part of `waited` that went by before the first tap."""
    origin: int | None = None
    """The steady clock's reading at battle time 0; None while the battle stands still."""
    broken: bool = False
    is_first: bool = False
    """Its only player is new to its ruleset."""
    looked_at: int = field(default=0, repr=False)
    """The battle time at which the computer last chose a press."""

    @property
    def battle(self) -> Battle:
        assert self.running
        return self.running

    @property
    def over(self) -> bool:
        return self.broken or self.record.report is not None or not self.running or self.running.outcome is not None
