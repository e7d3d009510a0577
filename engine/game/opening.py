"""Opens the game that an operator's settings describe."""

from sqlalchemy import select

from config.settings import Settings
from engine.content.pack_files import bundled_pack
from engine.game.clock import Clock
from engine.game.game import Game
from engine.storage.database import Database, Unavailable
from engine.storage.schema import migrate
from engine.storage.tables import facts

__all__ = ["Unavailable", "build_game", "prepare", "recall", "remember"]


def build_game(settings: Settings, clock: Clock | None = None) -> Game:
    """Touches nothing yet."""
    return Game(Database(settings.database_url), bundled_pack(), clock or Clock())


async def prepare(game: Game) -> None:
    await migrate(game.database)


async def recall(game: Game, key: str) -> str | None:
    async with game.database.read() as tx:
        value: str | None = await tx.value(select(facts.c.value).where(facts.c.key == key))
        return value


async def remember(game: Game, key: str, value: str) -> None:
    async with game.database.write() as tx:
        await tx.put(facts, key=key, value=value)
