"""How invariants read the database, and what they remember of it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from sqlalchemy import select

from tests.support.playing import all_rows


@dataclass
class Model:
    """What earlier checks saw. Keep one for the life of a database."""

    creatures: dict = field(default_factory=dict)
    released: set = field(default_factory=set)
    """Whoever releases a creature adds its id here."""
    releases_asked: set = field(default_factory=set)
    """The (player, number) of releases that a crash may or may not have cut short."""
    handovers: set = field(default_factory=set)
    givers: dict = field(default_factory=lambda: defaultdict(set))
    """Who has traded each creature away since the last check: it may have learned from their wins."""
    gifts: Counter = field(default_factory=Counter)
    """How many creatures the test itself has handed each player."""
    top_levels: Counter = field(default_factory=Counter)
    experience: dict = field(default_factory=dict)
    deeds: dict = field(default_factory=dict)
    podiums: dict = field(default_factory=dict)


class Snapshot:
    """Stands in for a game, so that many invariants share one transaction and read each table once."""

    def __init__(self, game, tx):
        self.live, self._tx, self._read = game.live, tx, {}

    async def rows(self, source):
        key = tuple(map(id, source)) if isinstance(source, tuple) else source
        if key not in self._read:
            self._read[key] = await all_rows(self._tx, select(*source) if isinstance(source, tuple) else select(source))
        return self._read[key]


async def rows(game, *sources):
    """Every row of each table or query, from one transaction."""
    if isinstance(game, Snapshot):
        return [await game.rows(source) for source in sources]
    async with game.database.read() as tx:
        return await rows(Snapshot(game, tx), *sources)
