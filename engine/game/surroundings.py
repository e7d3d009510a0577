"""Whether a database, a pack and a Discord application belong together. The checks write nothing."""

import hashlib
import json
import logging
import os
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import func, select

from config.errors import SetupError
from engine.content.pack.model import Pack
from engine.content.pack.rows import move_cells, species_cells
from engine.game.core.context import Game
from engine.storage import files, schema
from engine.storage.database import Database
from engine.storage.tables.creatures import codex, creatures
from engine.storage.tables.servers import facts
from engine.storage.transaction import Transaction
from engine.versioning import Versions

log = logging.getLogger(__name__)

PACK, APPLICATION = "pack", "application"
KNOWN_PACK = Versions("known pack")
_SYNCED = "commands:"
"""Earlier releases left a fact of this name for each application that they ran as."""


class KnownPack(NamedTuple):
    """A pack is the same while either holds: it may be edited in its folder, or moved as it is."""

    folder: str
    """Empty for the bundled one."""
    digest: str

    @classmethod
    def of(cls, pack: Pack, folder: Path | None) -> "KnownPack":
        species = {each.id: [species_cells(each), sorted(each.learnset)] for each in pack.species.values()}
        moves = {each.id: move_cells(pack, each) for each in pack.moves.values()}
        digest = hashlib.sha256(json.dumps([species, moves], sort_keys=True).encode()).hexdigest()
        return cls(os.path.abspath(folder.expanduser()) if folder else "", digest)  # noqa: PTH100 (keeps links)

    @property
    def name(self) -> str:
        return f"the pack in {self.folder}" if self.folder else "the bundled pack"


async def check_database(game: Game, folder: Path | None) -> bool:
    """All that can be told without Discord, before anything else opens the database. False if there is none yet."""
    database = game.database
    schema.require_own_log(database)
    if not await schema.exists(database):
        if not database.is_postgres and (sign := files.sign_of_earlier(database.path)):
            raise _vanished(
                database, "its file is there with nothing in it" if sign == database.path.resolve() else sign
            )
        return False
    async with schema.looking(database) as tx:
        await _check_pack(tx, game.pack, folder)
        await check_roster(tx, game.pack)
    return True


async def check_application(database: Database, application_id: int, *, has_run: bool) -> None:
    """Another application is in none of the servers, whose data would be removed as if the bot had left them."""
    if not await schema.exists(database):
        if has_run:
            raise _vanished(database, "this Discord application already has Wildring's commands")
        return
    async with schema.looking(database) as tx:
        known = await tx.column(select(facts.c.value).filter_by(key=APPLICATION))
        synced = await tx.column(select(facts.c.key).where(facts.c.key.startswith(_SYNCED)))
    owners = known or sorted(key.removeprefix(_SYNCED) for key in synced)
    if owners not in ([], [str(application_id)]):
        raise SetupError(
            f"The database has been used by Discord application {' and '.join(owners)}, and DISCORD_TOKEN is of "
            f"{application_id}: use the right token, or give a test bot a database of its own. "
            f"To give this one to {application_id} alone, run `wildring accept application`."
        )


async def check_roster(tx: Transaction, pack: Pack) -> None:
    """Refuses a pack that lacks a species someone owns."""
    # The codex holds all that was ever owned and is much the smaller table, so it usually settles the matter.
    if (dropped := await _species_lacking(tx, pack)) and (
        owned := await tx.column(select(creatures.c.species).where(creatures.c.species.in_(dropped)).distinct())
    ):
        raise SetupError(
            f"The pack lacks species that players own: {_some(set(owned))}. "
            "Put them back in species.csv, or set WILDRING_PACK to a pack that has them."
        )


async def record_pack(game: Game, folder: Path | None) -> None:
    known = KnownPack.of(game.pack, folder)
    async with game.database.write() as tx:
        await tx.put(facts, key=PACK, value=json.dumps(KNOWN_PACK.stamp(known._asdict())))
    log.info("Playing with %s", known.name)


async def record_application(game: Game, application_id: int) -> None:
    async with game.database.write() as tx:
        await tx.put(facts, key=APPLICATION, value=str(application_id))


def _vanished(database: Database, sign: object) -> SetupError:
    return SetupError(
        f"There is no game in {database.name}, but there are signs of an earlier one ({sign}): mount its volume, "
        "correct WILDRING_DATABASE_URL or restore a backup. To begin with no players, run `wildring accept empty`."
    )


async def _check_pack(tx: Transaction, pack: Pack, folder: Path | None) -> None:
    given = KnownPack.of(pack, folder)
    way_on = f"To change to {given.name}, which can alter creatures for good, run `wildring accept pack`."
    if stored := await tx.value(select(facts.c.value).filter_by(key=PACK)):
        known = KnownPack(**KNOWN_PACK.upgrade(json.loads(stored)))
        if known.folder != given.folder and known.digest != given.digest:
            advice = "set WILDRING_PACK to it" if known.folder else "unset WILDRING_PACK"
            raise SetupError(f"This game is played with {known.name}: {advice}. {way_on}")
    # An earlier release recorded no pack. One that is named is meant, but the bundled one may be an oversight.
    elif not folder and (strangers := await _species_lacking(tx, pack) | await _moves_lacking(tx, pack)):
        raise SetupError(
            f"Players have had species or moves that the bundled pack lacks ({_some(strangers)}): "
            f"set WILDRING_PACK to their pack. {way_on}"
        )


async def _species_lacking(tx: Transaction, pack: Pack) -> set[str]:
    return set(await tx.column(select(codex.c.species).distinct())) - set(pack.species)


async def _moves_lacking(tx: Transaction, pack: Pack) -> set[str]:
    both = creatures.c.moves + " " + creatures.c.orders
    chosen = await tx.column(select(both).where(func.length(both) > 1).distinct())
    return {move for moves in chosen for move in moves.split()} - set(pack.moves)


def _some(names: set[str]) -> str:
    return ", ".join(sorted(names)[:10]) + (f" and {len(names) - 10} more" if len(names) > 10 else "")
