"""What reading a pack turns up. A fault is noted and reading goes on, so that one run lists them all."""

import contextlib
from collections.abc import Iterator, Sequence

from config.errors import SetupError

MAX_FAULTS = 1000


class PackFaults(SetupError):
    def __init__(self, faults: Sequence[str]) -> None:
        more = len(faults) - 1
        rest = f" ({more} more fault{'s' * (more > 1)}: `wildring pack check` lists them.)" if more else ""
        super().__init__(faults[0] + rest)
        self.faults = faults


class Findings:
    def __init__(self) -> None:
        self.faults: list[str] = []
        self.warnings: list[str] = []
        """What was guessed or left unread. The pack is still used."""
        self.doubted: set[str] = set()
        """Columns with a faulty cell. A check across rows that needs one would only repeat that fault."""

    def fault(self, message: str) -> None:
        self.faults.append(message)
        if len(self.faults) >= MAX_FAULTS:
            self.raise_faults()

    @contextlib.contextmanager
    def caught(self) -> Iterator[None]:
        """For a step that a fault ends, such as opening a file."""
        try:
            yield
        except PackFaults:
            raise
        except SetupError as error:
            self.fault(str(error))

    def raise_faults(self) -> None:
        if self.faults:
            raise PackFaults(self.faults)
