"""The core of the schema. All game data hangs from a server, and goes when it does. Times are Unix milliseconds."""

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
    Table,
    Text,
    UniqueConstraint,
    text,
)

from engine.storage.columns import added, field, metadata, numbered, owned_by


def _shown_in() -> tuple[Column[Any], ...]:
    """The public message of an offer, so that it can be closed when the offer is."""
    return Column("channel_id", BigInteger), Column("message_id", BigInteger), added("language", Text, "")


facts = Table("facts", metadata, field("key", Text, primary_key=True), field("value", Text))

servers = Table(
    "servers",
    metadata,
    field("id", BigInteger, primary_key=True, autoincrement=False),
    field("season", Integer, 1),
    field("secret", BigInteger),  # seeds whatever is the same for the whole server
    added("language", Text, ""),
    added("channels", Text, ""),
    Column("admin_role_id", BigInteger),
    Column("spawn_channel_id", BigInteger),
    Column("left_at", BigInteger),  # when the bot was found to be gone from it
    added("default_format", Text, ""),  # empty: that of its ruleset
    added("formats_made", Integer, "0"),  # numbers their keys, so that none is used twice
    added("time_zone", Text, "UTC"),
    Column("announce_channel_id", BigInteger),
    Column("season_ends_at", BigInteger),  # null: when an admin ends it
)

players = numbered(
    "players",
    owned_by("server_id", "servers"),
    field("user_id", BigInteger),
    field("name", Text),
    field("joined_at", BigInteger),
    field("last_number", Integer, 0),
    field("captures", Integer, 0),
    field("energy", Integer),
    field("energy_at", BigInteger),
    added("coins", BigInteger, "0"),
    added("streak", Integer, "0"),
    added("last_daily", Integer, "0"),  # days since 1970, UTC
    added("language", Text, ""),  # of their Discord when they last played; empty if not known
    UniqueConstraint("server_id", "user_id"),
    CheckConstraint("energy >= 0", name="energy"),
)

creatures = numbered(
    "creatures",
    owned_by("player_id", "players"),
    field("number", Integer),
    field("species", Text),
    field("level", Integer),
    field("ivs", Text),
    field("iv_total", Integer),
    field("quality", Integer),
    field("nature", Text),
    field("nickname", Text, ""),
    field("nickname_key", Text, ""),
    field("favourite", Boolean, False),
    field("moves", Text, ""),  # empty: the default set for its level
    field("orders", Text, ""),  # empty: the default orders
    field("caught_at", BigInteger),
    added("xp", Integer, "0"),  # toward the next level
    added("radiant", Boolean, "0"),
    UniqueConstraint("player_id", "number"),
    # All that a collection is sorted, filtered or searched by: its rows lie scattered through the table.
    Index(
        "ix_creatures_browsing",
        *("player_id", "number", "species", "level", "iv_total", "quality", "favourite", "nickname_key"),
        *("radiant", "nature"),
    ),
)

lineups = Table(
    "lineups",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("name", Text, primary_key=True),  # empty: the team in use
    owned_by("creature_id", "creatures", primary_key=True, index=True),
    field("position", Integer),
)

codex = Table(
    "codex",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("species", Text, primary_key=True),
)

# One row for each thing that may happen only once to a player: a throw, a reward, a purchase.
claims = Table(
    "claims",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("key", Text, primary_key=True),
)

challenges = numbered(
    "challenges",
    owned_by("challenger_id", "players", index=True),
    owned_by("opponent_id", "players", index=True),
    field("ruleset", Text),
    field("rated", Boolean),
    field("expires_at", BigInteger),
    *_shown_in(),
    Column("terms", JSON(none_as_null=True)),
)

# A battle whose teams are still being picked.
drafts = numbered(
    "drafts",
    owned_by("server_id", "servers", index=True),
    field("kind", Text),
    field("context", JSON),
    field("setup", LargeBinary),  # each side is a whole hand
    field("state", JSON),
)

# The lock on a drafting player, which goes when the draft does.
drafters = Table(
    "drafters",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    owned_by("draft_id", "drafts", index=True),
)

UNSWEPT = text("NOT swept")
"""A query must say it in just these words for SQLite to use the index."""

battles = numbered(
    "battles",
    owned_by("server_id", "servers", index=True),
    field("kind", Text),
    field("ruleset", Text),
    field("started_at", BigInteger),
    field("setup", LargeBinary),
    field("context", JSON),  # whatever its kind needs to settle it
    Column("ended_at", BigInteger),
    Column("report", JSON(none_as_null=True)),
    Column("history", LargeBinary),  # null unless it counted; empty once pruned
    added("revision", Integer, "0"),
    added("swept", Boolean, "0"),  # pruned, or found to be one that is kept
    Index("ix_battles_unswept", "server_id", "ended_at", sqlite_where=UNSWEPT, postgresql_where=UNSWEPT),
)

seats = Table(
    "seats",
    metadata,
    owned_by("battle_id", "battles", primary_key=True),
    field("seat", Integer, primary_key=True),
    owned_by("player_id", "players"),
    field("creature_ids", JSON),
    field("nicknames", JSON),
    Column("result", Text),
    added("ghost", Boolean, "0"),  # the team fought without its owner
    added("side", Integer, "0"),
    Index(None, "player_id", "battle_id"),
)

# The lock on a fighting player. It is the battle's own row, so whatever ends the battle frees it.
engagements = Table(
    "engagements",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    owned_by("battle_id", "battles", index=True),
)

# A battle's progress and its message, kept until its last frame has been shown.
checkpoints = Table(
    "checkpoints",
    metadata,
    owned_by("battle_id", "battles", primary_key=True),
    field("clock", Integer, 0),
    field("commands", Text, ""),
    field("channel_id", BigInteger),
    Column("message_id", BigInteger),
    field("token", Text),
    field("token_at", BigInteger),
    field("language", Text),
    added("private", Boolean, "0"),
    added("follow_up", Boolean, "0"),
    Column("panels", JSON(none_as_null=True)),  # by seat, each with the columns above
)

scores = Table(
    "scores",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("board", Text, primary_key=True),
    field("season", Integer, primary_key=True),
    field("server_id", BigInteger),
    field("score", BigInteger),
    field("mu", Double, 0.0),
    field("sigma", Double, 0.0),
    field("wins", Integer, 0),
    field("losses", Integer, 0),
    field("draws", Integer, 0),
    added("duels_missing", Integer, "0"),  # for a place on a duel board; every other score has one
    added("days_out", Integer, "0"),  # on which others fought, since its owner last did
)
Index(
    "ix_scores_ranking",
    *scores.c["server_id", "board", "season"],
    scores.c.score.desc(),
    *scores.c["player_id", "duels_missing"],
)

headcounts = Table(
    "headcounts",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("board", Text, primary_key=True),
    field("season", Integer, primary_key=True),
    field("score", BigInteger, primary_key=True),
    field("players", Integer),
)

ledger = numbered(
    "ledger",
    owned_by("player_id", "players"),
    field("key", Text),
    field("amount", BigInteger),
    field("reason", Text),
    field("at", BigInteger),
    UniqueConstraint("player_id", "key"),
)

items = Table(
    "items",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("item", Text, primary_key=True),
    field("amount", Integer),
    CheckConstraint("amount >= 0", name="amount"),
)

# A climb or a delve. A load rewinds `state` and nothing else.
runs = numbered(
    "runs",
    owned_by("player_id", "players"),
    field("kind", Text),
    Column("current", Boolean),  # true or null, so that the unique key allows one current run of a kind
    field("step", Integer, 0),  # counts every change, so a button acts only on the state it was drawn for
    field("loads", Integer, 0),
    field("murder_override", Integer, 0),
    field("ranked", Boolean, True),
    field("state", JSON),
    UniqueConstraint("player_id", "kind", "current"),
)

saves = Table(
    "saves",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("slot", Integer, primary_key=True),  # 0 is the autosave
    field("name", Text),
    field("saved_at", BigInteger),
    Column("run_id", BigInteger, ForeignKey("runs.id", ondelete="CASCADE"), index=True),
    field("state", JSON),
)


def _revision() -> tuple[Column[Any], ...]:
    return (
        field("number", Integer, primary_key=True),
        Column("author_id", BigInteger),  # null once that member has deleted their account
        field("author_name", Text),
        field("made_at", BigInteger),
        field("action", Text),
        Column("undo_to", Integer),  # the revision that an undo brings back; 0 is the defaults
        field("rules", JSON),
        Column("redo_to", Integer),  # the revision that a redo brings back
    )


revisions = Table("revisions", metadata, owned_by("server_id", "servers", primary_key=True), *_revision())

# The duel formats that admins have made. A built-in one has no row here, but may have revisions.
formats = Table(
    "formats",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("number", Integer, primary_key=True),
    field("name", Text),
)

format_revisions = Table(
    "format_revisions",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("format", Text, primary_key=True),  # its key
    *_revision(),
)

# Rules that wait for an admin to press a button.
proposals = numbered(
    "proposals",
    owned_by("server_id", "servers", index=True),
    field("action", Text),
    field("rules", JSON),
    added("format", Text, ""),  # empty: the server's own rules
)

bans = Table(
    "bans",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("user_id", BigInteger, primary_key=True),
)

audit = numbered(
    "audit",
    owned_by("server_id", "servers", index=True),
    field("at", BigInteger),
    Column("actor_id", BigInteger),  # an id and its name are both cleared when that member deletes their account
    field("actor_name", Text),
    Column("target_id", BigInteger),
    field("target_name", Text),
    field("action", Text),
    field("detail", JSON),
)

trades = numbered(
    "trades",
    owned_by("server_id", "servers", index=True),
    # Null once that member has deleted their account: the other keeps the record.
    Column("first_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("second_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    field("version", Integer, 0),  # counts changes to the offers; a confirmation is of one version
    field("offers", JSON),
    field("expires_at", BigInteger),
    Column("done_at", BigInteger, index=True),  # null while it is open
    *_shown_in(),
)

# A wild creature that the whole channel may claim.
spawns = numbered(
    "spawns",
    owned_by("server_id", "servers", index=True),
    field("wild", JSON),
    Column("closes_at", BigInteger),  # null until somebody claims it
)

spawn_entries = Table(
    "spawn_entries",
    metadata,
    owned_by("spawn_id", "spawns", primary_key=True),
    owned_by("player_id", "players", primary_key=True, index=True),
)

# That somebody deleted their account here, for one day. `mark` is a salted hash of their id.
farewells = Table(
    "farewells",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("mark", BigInteger, primary_key=True),
    field("until", BigInteger),
    Column("energy", Integer),  # as the account left it
    Column("energy_at", BigInteger),
)
