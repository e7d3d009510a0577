"""Which duel formats a server has: making, naming and deleting them, and choosing the default."""

from typing import NamedTuple

from sqlalchemy import distinct, func, select

from engine.content.matching import fold, spelling
from engine.content.rules.overrides import Overrides
from engine.game.admin import live_boards, revisions
from engine.game.admin.audit import administering, record
from engine.game.admin.layers import Layer
from engine.game.core.context import Game, Scope, Who
from engine.game.core.duel_formats import MAX_FORMATS, DuelFormat, all_formats, find_format, format_called, names_of
from engine.game.core.messages import Refusal
from engine.game.core.stored_formats import MADE_KEY, StoredFormat, made_key, made_number
from engine.game.creatures.names import tidy_name
from engine.game.duels import ladder, queue
from engine.game.duels.challenges import close_challenges_in
from engine.game.rankings import duel_tallies
from engine.game.rankings.boards import ladder_board
from engine.game.rankings.score_counts import drop_board
from engine.storage.tables.boards import scores
from engine.storage.tables.rules import format_revisions, formats, proposals
from engine.storage.tables.servers import servers


class Losses(NamedTuple):
    """What would go with a format."""

    rated_members: int
    revisions: int
    is_default: bool


def tidy_format_name(typed: str) -> str:
    if not (name := tidy_name(typed)):
        raise Refusal("name_blank")
    if MADE_KEY.fullmatch(fold(name).replace(" ", "-")):
        raise Refusal("format_name_reserved", name=name)
    return name


async def create(game: Game, admin: Who, name: str, overrides: Overrides) -> str:
    """`overrides` name its ruleset. Returns its key."""
    async with administering(game, admin.server_id) as scope:
        require_room(len(await all_formats(scope)))
        name = await _free_name(scope, name)
        counted = servers.update().filter_by(id=admin.server_id).values(formats_made=servers.c.formats_made + 1)
        number = await scope.tx.value(counted.returning(servers.c.formats_made))
        await scope.tx.insert_new(formats, server_id=admin.server_id, number=number, name=name)
        server = scope.server.standing
        blank = Layer(server, game.pack, DuelFormat(made_key(number), name, server.rules, StoredFormat(name)))
        await revisions.store(scope, admin, blank, "create", blank.checked(overrides), revisions.Links())
        return blank.key


async def of_element(game: Game, admin: Who, element: str, name: str) -> str:
    """The key of a format that admits only this element. If there is none, it is made from the default one."""
    async with game.scope(admin.server_id) as scope:
        usual, known = await find_format(scope, None), await all_formats(scope)
    found = next((each.key for each in known if each.rules.entry.elements == (element,)), None)
    return found or await create(game, admin, name, {**usual.overrides, "entry.elements": (element,)})


def require_room(count: int) -> None:
    if count >= MAX_FORMATS:
        raise Refusal("too_many_formats", limit=MAX_FORMATS)


def require_made(duel_format: DuelFormat) -> None:
    if duel_format.is_built_in:
        raise Refusal("format_built_in")


async def rename(game: Game, admin: Who, key: str, name: str) -> None:
    async with administering(game, admin.server_id) as scope:
        require_made(duel_format := await find_format(scope, key))
        if (name := await _free_name(scope, name, but=key)) == duel_format.name:
            raise Refusal("format_same_name", name=name)
        here = formats.c.server_id == admin.server_id
        await scope.tx.update(formats, here, formats.c.number == made_number(key), name=name)
        await record(scope, admin, "format.rename", format=key, name=name, old=duel_format.name)


async def choose_default(game: Game, admin: Who, key: str) -> None:
    """Empty makes it follow the server's ruleset."""
    async with administering(game, admin.server_id) as scope:
        server = scope.server.standing
        name, was = format_called(server, game.pack, key).name, format_called(server, game.pack, None).key
        if key == scope.server.default_format:
            raise Refusal("format_same_default")
        await scope.tx.update(servers, servers.c.id == admin.server_id, default_format=key)
        await record(scope, admin, "format.default" if key else "format.no_default", format=key, name=name, was=was)


async def losses(game: Game, server_id: int, key: str) -> Losses:
    async with game.scope(server_id) as scope:
        require_made(duel_format := await find_format(scope, key))
        rated = select(func.count(distinct(scores.c.player_id))).filter_by(server_id=server_id)
        rated = rated.where(scores.c.board.in_([duel_format.board, ladder_board(key)]))
        return Losses(await scope.tx.value(rated), duel_format.stored.revision, scope.server.default_format == key)


async def delete(game: Game, admin: Who, key: str) -> None:
    async with administering(game, admin.server_id) as scope:
        require_made(duel_format := await find_format(scope, key))
        tx, server_id = scope.tx, admin.server_id
        await close_challenges_in(scope, key)
        await queue.withdraw(scope, "format_deleted", format_key=key)
        await ladder.drop_ladder(scope, key)
        await drop_board(tx, server_id, duel_format.board)
        await duel_tallies.drop_format(scope, key)
        await live_boards.drop_format(scope, key)
        for table in (format_revisions, proposals):
            await tx.delete(table, table.c.server_id == server_id, table.c.format == key)
        await tx.delete(formats, formats.c.server_id == server_id, formats.c.number == made_number(key))
        await tx.update(servers, servers.c.id == server_id, servers.c.default_format == key, default_format="")
        await record(scope, admin, "format.delete", format=key, name=duel_format.name)


async def _free_name(scope: Scope, typed: str, but: str = "") -> str:
    name = tidy_format_name(typed)
    taken = (
        each for duel_format in await all_formats(scope) if duel_format.key != but for each in names_of(duel_format)
    )
    if spelling(name) in map(spelling, taken):
        raise Refusal("format_name_taken", name=name)
    return name
