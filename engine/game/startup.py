"""Opens the game that an operator's settings describe."""

import contextlib
import logging

from sqlalchemy import exc, select

from config.errors import SetupError
from config.settings import Settings
from engine.content.pack.files import load_pack
from engine.errors import Unavailable
from engine.game.alarm_kinds import Alarms
from engine.game.core.clock import Clock
from engine.game.core.context import Game
from engine.game.kinds import KINDS
from engine.game.surroundings import check_roster
from engine.storage import restores
from engine.storage.database import Database
from engine.storage.schema import migrate
from engine.storage.tables.servers import facts
from engine.storage.tables.timers import notices

log = logging.getLogger(__name__)


def build_game(settings: Settings, clock: Clock | None = None) -> Game:
    """Reads the pack, but does not touch the database yet."""
    database, pack = Database(settings.database_url), load_pack(settings.pack)
    return Game(database, pack, KINDS, Alarms, clock or Clock(), replay_days=settings.replay_days)


async def prepare(game: Game) -> None:
    await migrate(game.database)
    async with game.database.read() as tx:
        await check_roster(tx, game.pack)


async def note_start(game: Game) -> str:
    """Returns the stamp that this database's buttons carry."""
    async with game.database.write() as tx:
        if await restores.restamp_if_restored(game.database, tx):
            log.warning("The database was restored, so every button posted until now is out of date")
            await tx.update(
                notices, notices.c.message_id.is_not(None), version=notices.c.version + 1, due_at=game.clock.now()
            )
        stamp = await restores.stamp(tx)
    await restores.count_start_or_stop(game.database)
    return stamp


async def note_stop(game: Game) -> None:
    with contextlib.suppress(Unavailable, SetupError, exc.DatabaseError):  # the count at the next start still stands
        await restores.count_start_or_stop(game.database)


async def recall(game: Game, key: str) -> str | None:
    async with game.database.read() as tx:
        value: str | None = await tx.value(select(facts.c.value).where(facts.c.key == key))
        return value


async def remember(game: Game, key: str, value: str) -> None:
    async with game.database.write() as tx:
        await tx.put(facts, key=key, value=value)
