"""A server's settings. Only the process that owns its shard changes them, so they are kept in memory."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Table, Text, cast, select

from engine.content.pack.model import Pack
from engine.content.rules.model import Rules
from engine.content.rules.stored import StoredRules, unpack_rules
from engine.game.core.stored_events import Event, lay, read_events
from engine.game.core.stored_formats import StoredFormat, read_formats
from engine.storage.tables.rules import revisions
from engine.storage.tables.servers import ServerRow, bans, servers
from engine.storage.tables.timers import NoticeRow, notices
from engine.storage.transaction import Transaction

log = logging.getLogger(__name__)

DEFAULT_RULES = Rules()
LIVE_BOARD = "live_board"
"""The kind of its notice, which is all that is stored of it."""


class LiveBoard(NamedTuple):
    channel_id: int
    kind: str
    key: str
    """Empty: the server's default format."""


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    secret: int
    season: int
    rules: Rules
    """Those in force, which include any running event's."""
    chosen_rules: frozenset[str]
    unread_rules: tuple[str, ...]
    revision: int
    """0 until the rules are first changed."""
    language: str
    """Empty: each member's own."""
    admin_role_id: int | None
    channels: frozenset[int]
    """Empty: every channel."""
    banned: frozenset[int]
    spawn_channel_id: int | None
    formats: Mapping[str, StoredFormat]
    """By key: those that admins made, oldest first, and the built-in ones that they have tuned."""
    live_board: LiveBoard | None
    default_format: str
    """Empty: that of its ruleset."""
    time_zone: str
    announce_channel_id: int | None
    season_ends_at: int | None
    """None: when an admin ends it."""
    stage: bool
    """Whether battles open with a picture."""
    events: tuple[Event, ...] = ()
    """Running or to come, by their start."""
    rules_beneath: Rules | None = None
    """What admins set, while events lie over it."""
    worked_out: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    """What others derive from these settings, which goes when they change."""

    @property
    def standing(self) -> "Server":
        """As it would be with no event: what admins edit, export and copy."""
        if self.rules_beneath and "standing" not in self.worked_out:
            self.worked_out["standing"] = replace(self, rules=self.rules_beneath, events=(), rules_beneath=None)
        found: Server = self.worked_out.get("standing", self)
        return found

    def events_on(self, *prefixes: str) -> list[Event]:
        """Those that now set a rule whose key begins so."""
        return [each for each in self.events if any(key.startswith(prefixes) for key in each.in_force)]

    def battle_event(self, ruleset: str) -> str:
        """The name of an event that bears on battles of this ruleset, if any does."""
        return next((each.name for each in self.events_on("battle.", "entry.", "tower.", "raid.", f"{ruleset}.")), "")

    def with_events(self, pack: Pack) -> "Server":
        """Call once, on what `read_server` gives."""
        if not any(each.running for each in self.events):
            return self
        rules, events = lay(self.rules, self.events, pack)
        return replace(self, rules=rules, events=events, rules_beneath=self.rules)


class RevisionRow(NamedTuple):
    number: int
    author_name: str
    made_at: int
    action: str
    undo_to: int | None
    redo_to: int | None
    rules: str


async def read_revisions(
    tx: Transaction, server_id: int, *where: ColumnElement[bool], limit: int, table: Table = revisions
) -> list[RevisionRow]:
    """Newest first. The rules come as text, so that even broken JSON costs only its own revision."""
    columns = (*table.c[RevisionRow._fields[:-1]], cast(table.c.rules, Text))
    newest = select(*columns).where(table.c.server_id == server_id, *where).order_by(table.c.number.desc())
    return await tx.all(RevisionRow, newest.limit(limit))


async def read_server(tx: Transaction, server_id: int) -> Server | None:
    row = await tx.first(ServerRow, select(servers).where(servers.c.id == server_id))
    if not row:
        return None
    latest = await read_revisions(tx, server_id, limit=1)
    stored = unpack_rules(latest[0].rules) if latest else StoredRules(DEFAULT_RULES)
    if stored.unread:
        log.warning("Server %s plays by defaults in place of rules that cannot be read: %s", server_id, stored.unread)
    return Server(
        id=row.id,
        secret=row.secret,
        season=row.season,
        rules=stored.rules,
        chosen_rules=stored.chosen,
        unread_rules=stored.unread,
        revision=latest[0].number if latest else 0,
        language=row.language,
        admin_role_id=row.admin_role_id,
        spawn_channel_id=row.spawn_channel_id,
        channels=frozenset(map(int, row.channels.split())),
        banned=frozenset(await tx.column(select(bans.c.user_id).filter_by(server_id=server_id))),
        formats=await read_formats(tx, server_id),
        live_board=await _read_live_board(tx, server_id),
        default_format=row.default_format,
        time_zone=row.time_zone,
        announce_channel_id=row.announce_channel_id,
        season_ends_at=row.season_ends_at,
        stage=row.stage,
        events=await read_events(tx, server_id),
    )


async def _read_live_board(tx: Transaction, server_id: int) -> LiveBoard | None:
    row = await tx.first(NoticeRow, select(notices).filter_by(server_id=server_id, kind=LIVE_BOARD, final=False))
    return LiveBoard(row.channel_id, row.data["kind"], row.data["key"]) if row else None


async def found_server(tx: Transaction, server_id: int, secret: int) -> Server:
    await tx.insert_new(servers, id=server_id, secret=secret)
    server = await read_server(tx, server_id)
    assert server
    return server
