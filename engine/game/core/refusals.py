"""The refusals that code branches on. Any other is a plain `Refusal` with a key."""

from engine.game.core.messages import Refusal


class NotStarted(Refusal):
    def __init__(self) -> None:
        super().__init__("not_started")


class Busy(Refusal):
    def __init__(self, battle_id: int) -> None:
        super().__init__("busy")
        self.battle_id = battle_id


class Drafting(Refusal):
    def __init__(self, draft_id: int) -> None:
        super().__init__("drafting")
        self.draft_id = draft_id


class BetweenGames(Refusal):
    def __init__(self, match_id: int) -> None:
        super().__init__("between_games")
        self.match_id = match_id


class DraftOver(Refusal):
    def __init__(self) -> None:
        super().__init__("draft_over")


class NoEnergy(Refusal):
    def __init__(self, next_at: int) -> None:
        super().__init__("no_energy", when=next_at)


class NoOpponent(Refusal):
    """The one who was named cannot be duelled."""


class ChallengeExpired(Refusal):
    def __init__(self) -> None:
        super().__init__("challenge_expired")


class NoRun(Refusal):
    """The member has no such climb."""


class RunMovedOn(Refusal):
    def __init__(self, kind: str, reason: str = "run_moved_on", **values: int) -> None:
        super().__init__(reason, **values)
        self.kind = kind


class SlotTaken(Refusal):
    def __init__(self, slot: int) -> None:
        super().__init__("slot_taken", slot=slot)
