"""What a caller may have to tell a player about the database."""


class Unavailable(Exception):
    """The database could not be used just now, and the transaction changed nothing."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.full = "full" in cause.lower()
