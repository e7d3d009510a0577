"""Opens the game that an operator's settings describe."""

from sqlalchemy import select

from config.errors import SetupError
from config.settings import Settings
from engine.content.pack.files import load_pack
from engine.game.core.clock import Clock
from engine.game.core.context import Game
from engine.game.kinds import KINDS
from engine.storage.database import Database
from engine.storage.schema import migrate
from engine.storage.tables import codex, creatures, facts


def build_game(settings: Settings, clock: Clock | None = None) -> Game:
    """Reads the pack, but does not touch the database yet."""
    database, pack = Database(settings.database_url), load_pack(settings.pack)
    return Game(database, pack, KINDS, clock or Clock(), replay_days=settings.replay_days)


async def prepare(game: Game) -> None:
    await migrate(game.database)
    await check_roster(game)


async def check_roster(game: Game) -> None:
    """Refuses a pack that lacks a species someone owns."""
    async with game.database.read() as tx:
        # The codex holds all that was ever owned and is much the smaller table, so it usually settles the matter.
        dropped = set(await tx.column(select(codex.c.species).distinct())) - set(game.pack.species)
        if not dropped:
            return
        owned = sorted(await tx.column(select(creatures.c.species).where(creatures.c.species.in_(dropped)).distinct()))
    if owned:
        names = ", ".join(owned[:10]) + (f" and {len(owned) - 10} more" if len(owned) > 10 else "")
        raise SetupError(
            f"The pack lacks species that players own: {names}. "
            "Put them back in species.csv, or set WILDRING_PACK to a pack that has them."
        )


async def recall(game: Game, key: str) -> str | None:
    async with game.database.read() as tx:
        value: str | None = await tx.value(select(facts.c.value).where(facts.c.key == key))
        return value


async def remember(game: Game, key: str, value: str) -> None:
    async with game.database.write() as tx:
        await tx.put(facts, key=key, value=value)
