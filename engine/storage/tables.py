"""The schema. All game data hangs from a server, and goes when it does. Times are Unix milliseconds."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)


def _numbered(name: str, *parts: Any) -> Table:
    """A table whose ids are never used twice, so a stale button or save cannot name a newer row."""
    key = Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)
    return Table(name, metadata, key, *parts, sqlite_autoincrement=True)


def _owned_by(name: str, table: str, **options: Any) -> Column[int]:
    return Column(name, BigInteger, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, **options)


def _field(name: str, kind: Any, default: Any = None, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, default=default, **options)


def _added(name: str, kind: Any, default: str) -> Column[Any]:
    """A column that rows already stored can be given."""
    return Column(name, kind, nullable=False, server_default=default)


def _shown_in() -> tuple[Column[Any], ...]:
    """The public message of an offer, so that it can be closed when the offer is."""
    return Column("channel_id", BigInteger), Column("message_id", BigInteger), _added("language", Text, "")


facts = Table("facts", metadata, _field("key", Text, primary_key=True), _field("value", Text))

servers = Table(
    "servers",
    metadata,
    _field("id", BigInteger, primary_key=True, autoincrement=False),
    _field("season", Integer, 1),
    _field("secret", BigInteger),  # seeds whatever is the same for the whole server
    _added("language", Text, ""),
    _added("channels", Text, ""),
    Column("admin_role_id", BigInteger),
    Column("spawn_channel_id", BigInteger),
    Column("next_spawn_at", BigInteger, index=True),
    Column("left_at", BigInteger),  # when the bot was found to be gone from it
    _added("default_format", Text, ""),  # empty: that of its ruleset
    _added("formats_made", Integer, "0"),  # numbers their keys, so that none is used twice
)

players = _numbered(
    "players",
    _owned_by("server_id", "servers"),
    _field("user_id", BigInteger),
    _field("name", Text),
    _field("joined_at", BigInteger),
    _field("last_number", Integer, 0),
    _field("captures", Integer, 0),
    _field("energy", Integer),
    _field("energy_at", BigInteger),
    _added("coins", BigInteger, "0"),
    _added("streak", Integer, "0"),
    _added("last_daily", Integer, "0"),  # days since 1970, UTC
    UniqueConstraint("server_id", "user_id"),
    CheckConstraint("energy >= 0", name="energy"),
)

creatures = _numbered(
    "creatures",
    _owned_by("player_id", "players"),
    _field("number", Integer),
    _field("species", Text),
    _field("level", Integer),
    _field("ivs", Text),
    _field("iv_total", Integer),
    _field("quality", Integer),
    _field("nature", Text),
    _field("nickname", Text, ""),
    _field("nickname_key", Text, ""),
    _field("favourite", Boolean, False),
    _field("moves", Text, ""),  # empty: the default set for its level
    _field("orders", Text, ""),  # empty: the default orders
    _field("caught_at", BigInteger),
    _added("xp", Integer, "0"),  # toward the next level
    _added("radiant", Boolean, "0"),
    UniqueConstraint("player_id", "number"),
    # All that a collection is sorted, filtered or searched by: its rows lie scattered through the table.
    Index(
        "ix_creatures_browsing",
        *("player_id", "number", "species", "level", "iv_total", "quality", "favourite", "nickname_key"),
    ),
)

lineups = Table(
    "lineups",
    metadata,
    _owned_by("player_id", "players", primary_key=True),
    _field("name", Text, primary_key=True),  # empty: the team in use
    _owned_by("creature_id", "creatures", primary_key=True, index=True),
    _field("position", Integer),
)

codex = Table(
    "codex",
    metadata,
    _owned_by("player_id", "players", primary_key=True),
    _field("species", Text, primary_key=True),
)

# One row for each thing that may happen only once to a player: a throw, a reward, a purchase.
claims = Table(
    "claims",
    metadata,
    _owned_by("player_id", "players", primary_key=True),
    _field("key", Text, primary_key=True),
)

challenges = _numbered(
    "challenges",
    _owned_by("challenger_id", "players", index=True),
    _owned_by("opponent_id", "players", index=True),
    _field("ruleset", Text),
    _field("rated", Boolean),
    _field("expires_at", BigInteger),
    *_shown_in(),
    Column("terms", JSON(none_as_null=True)),
)

# A battle whose teams are still being picked.
drafts = _numbered(
    "drafts",
    _owned_by("server_id", "servers", index=True),
    _field("kind", Text),
    _field("context", JSON),
    _field("setup", LargeBinary),  # each side is a whole hand
    _field("state", JSON),
)

# The lock on a drafting player, which goes when the draft does.
drafters = Table(
    "drafters",
    metadata,
    _owned_by("player_id", "players", primary_key=True),
    _owned_by("draft_id", "drafts", index=True),
)

battles = _numbered(
    "battles",
    _owned_by("server_id", "servers", index=True),
    _field("kind", Text),
    _field("ruleset", Text),
    _field("started_at", BigInteger),
    _field("setup", LargeBinary),
    _field("context", JSON),  # whatever its kind needs to settle it
    Column("ended_at", BigInteger),
    Column("report", JSON(none_as_null=True)),
    Column("history", LargeBinary),
    _added("revision", Integer, "0"),
)

seats = Table(
    "seats",
    metadata,
    _owned_by("battle_id", "battles", primary_key=True),
    _field("seat", Integer, primary_key=True),
    _owned_by("player_id", "players"),
    _field("creature_ids", JSON),
    _field("nicknames", JSON),
    Column("result", Text),
    _added("ghost", Boolean, "0"),  # the team fought without its owner
    _added("side", Integer, "0"),
    Index(None, "player_id", "battle_id"),
)

# The lock on a fighting player. It is the battle's own row, so whatever ends the battle frees it.
engagements = Table(
    "engagements",
    metadata,
    _owned_by("player_id", "players", primary_key=True),
    _owned_by("battle_id", "battles", index=True),
)

# A battle's progress and its message, kept until its last frame has been shown.
checkpoints = Table(
    "checkpoints",
    metadata,
    _owned_by("battle_id", "battles", primary_key=True),
    _field("clock", Integer, 0),
    _field("commands", Text, ""),
    _field("channel_id", BigInteger),
    Column("message_id", BigInteger),
    _field("token", Text),
    _field("token_at", BigInteger),
    _field("language", Text),
    _added("private", Boolean, "0"),
    _added("follow_up", Boolean, "0"),
    Column("panels", JSON(none_as_null=True)),  # by seat, each with the columns above
)

scores = Table(
    "scores",
    metadata,
    _owned_by("player_id", "players", primary_key=True),
    _field("board", Text, primary_key=True),
    _field("season", Integer, primary_key=True),
    _field("server_id", BigInteger),
    _field("score", BigInteger),
    _field("mu", Double, 0.0),
    _field("sigma", Double, 0.0),
    _field("wins", Integer, 0),
    _field("losses", Integer, 0),
    _field("draws", Integer, 0),
)
Index(
    "ix_scores_ranking", scores.c.server_id, scores.c.board, scores.c.season, scores.c.score.desc(), scores.c.player_id
)

headcounts = Table(
    "headcounts",
    metadata,
    _owned_by("server_id", "servers", primary_key=True),
    _field("board", Text, primary_key=True),
    _field("season", Integer, primary_key=True),
    _field("score", BigInteger, primary_key=True),
    _field("players", Integer),
)

ledger = _numbered(
    "ledger",
    _owned_by("player_id", "players"),
    _field("key", Text),
    _field("amount", BigInteger),
    _field("reason", Text),
    _field("at", BigInteger),
    UniqueConstraint("player_id", "key"),
)

items = Table(
    "items",
    metadata,
    _owned_by("player_id", "players", primary_key=True),
    _field("item", Text, primary_key=True),
    _field("amount", Integer),
    CheckConstraint("amount >= 0", name="amount"),
)

# A climb or a delve. A load rewinds `state` and nothing else.
runs = _numbered(
    "runs",
    _owned_by("player_id", "players"),
    _field("kind", Text),
    Column("current", Boolean),  # true or null, so that the unique key allows one current run of a kind
    _field("step", Integer, 0),  # counts every change, so a button acts only on the state it was drawn for
    _field("loads", Integer, 0),
    _field("murder_override", Integer, 0),
    _field("ranked", Boolean, True),
    _field("state", JSON),
    UniqueConstraint("player_id", "kind", "current"),
)

saves = Table(
    "saves",
    metadata,
    _owned_by("player_id", "players", primary_key=True),
    _field("slot", Integer, primary_key=True),  # 0 is the autosave
    _field("name", Text),
    _field("saved_at", BigInteger),
    Column("run_id", BigInteger, ForeignKey("runs.id", ondelete="CASCADE"), index=True),
    _field("state", JSON),
)


def _revision() -> tuple[Column[Any], ...]:
    return (
        _field("number", Integer, primary_key=True),
        Column("author_id", BigInteger),  # null once that member has deleted their account
        _field("author_name", Text),
        _field("made_at", BigInteger),
        _field("action", Text),
        Column("undo_to", Integer),  # the revision that an undo brings back; 0 is the defaults
        _field("rules", JSON),
        Column("redo_to", Integer),  # the revision that a redo brings back
    )


revisions = Table("revisions", metadata, _owned_by("server_id", "servers", primary_key=True), *_revision())

# The duel formats that admins have made. A built-in one has no row here, but may have revisions.
formats = Table(
    "formats",
    metadata,
    _owned_by("server_id", "servers", primary_key=True),
    _field("number", Integer, primary_key=True),
    _field("name", Text),
)

format_revisions = Table(
    "format_revisions",
    metadata,
    _owned_by("server_id", "servers", primary_key=True),
    _field("format", Text, primary_key=True),  # its key
    *_revision(),
)

# Rules that wait for an admin to press a button.
proposals = _numbered(
    "proposals",
    _owned_by("server_id", "servers", index=True),
    _field("action", Text),
    _field("rules", JSON),
    _added("format", Text, ""),  # empty: the server's own rules
)

bans = Table(
    "bans",
    metadata,
    _owned_by("server_id", "servers", primary_key=True),
    _field("user_id", BigInteger, primary_key=True),
)

audit = _numbered(
    "audit",
    _owned_by("server_id", "servers", index=True),
    _field("at", BigInteger),
    Column("actor_id", BigInteger),  # an id and its name are both cleared when that member deletes their account
    _field("actor_name", Text),
    Column("target_id", BigInteger),
    _field("target_name", Text),
    _field("action", Text),
    _field("detail", JSON),
)

trades = _numbered(
    "trades",
    _owned_by("server_id", "servers", index=True),
    # Null once that member has deleted their account: the other keeps the record.
    Column("first_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("second_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    _field("version", Integer, 0),  # counts changes to the offers; a confirmation is of one version
    _field("offers", JSON),
    _field("expires_at", BigInteger),
    Column("done_at", BigInteger, index=True),  # null while it is open
    *_shown_in(),
)

# A message that still shows a challenge or trade which is over, kept until it says so.
closures = Table(
    "closures",
    metadata,
    _owned_by("server_id", "servers", primary_key=True),
    _field("kind", Text, primary_key=True),
    _field("offer_id", BigInteger, primary_key=True),
    _field("message_id", BigInteger, primary_key=True),  # 0: it closed while it was being posted
    Column("channel_id", BigInteger),
    _field("language", Text),
    _field("reason", Text),
    _field("tries", Integer, 0),
    _field("due_at", BigInteger, 0),
)

# A wild creature that the whole channel may claim, kept until its result has been shown.
spawns = _numbered(
    "spawns",
    _owned_by("server_id", "servers", index=True),
    _field("wild", JSON),
    _field("channel_id", BigInteger),
    Column("message_id", BigInteger),
    _field("closes_at", BigInteger),
    _field("drawn", Boolean, False),
    Column("winner_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL"), index=True),
)

spawn_entries = Table(
    "spawn_entries",
    metadata,
    _owned_by("spawn_id", "spawns", primary_key=True),
    _owned_by("player_id", "players", primary_key=True, index=True),
)

# That somebody deleted their account here, for one day. `mark` is a salted hash of their id.
farewells = Table(
    "farewells",
    metadata,
    _owned_by("server_id", "servers", primary_key=True),
    _field("mark", BigInteger, primary_key=True),
    _field("until", BigInteger),
    Column("energy", Integer),  # as the account left it
    Column("energy_at", BigInteger),
)
