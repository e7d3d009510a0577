"""What use cases have to tell a player: a catalogue key and its values, never a sentence."""

from typing import Any, NamedTuple


class Note(NamedTuple):
    key: str
    values: dict[str, Any]


def note(key: str, /, **values: Any) -> Note:
    return Note(key, values)


class Refusal(Exception):
    """The player cannot do that now. Raising it rolls the transaction back."""

    def __init__(self, reason: str, /, **values: Any) -> None:
        super().__init__(reason, values)
        self.reason = reason
        self.note = Note(f"refusal.{reason}", values)
