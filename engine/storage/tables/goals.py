"""What a member works towards: quests, achievements, titles and frames; and the reminders that they asked for."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Boolean, Integer, Table, Text

from engine.storage.columns import field, metadata, owned_by

quests = Table(
    "quests",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("week", Integer, primary_key=True),
    field("slot", Integer, primary_key=True),
    field("kind", Text),
    field("goal", Integer),
    field("coins", Integer),
    field("paid", Boolean, False),
    field("lapsed", Boolean, False),  # its week ended before it was finished
)


class QuestRow(NamedTuple):
    player_id: int
    week: int
    slot: int
    kind: str
    goal: int
    coins: int
    paid: bool
    lapsed: bool


achievements = Table(
    "achievements",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("name", Text, primary_key=True),
)

cosmetics = Table(
    "cosmetics",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("kind", Text, primary_key=True),
    field("name", Text, primary_key=True),
    field("worn", Boolean, False),
)


class CosmeticRow(NamedTuple):
    player_id: int
    kind: str
    name: str
    worn: bool


# A row is there only while its reminder is on.
reminders = Table(
    "reminders",
    metadata,
    owned_by("player_id", "players", primary_key=True),
    field("kind", Text, primary_key=True),
    field("channel_id", BigInteger),
    field("language", Text),
)


class ReminderRow(NamedTuple):
    player_id: int
    kind: str
    channel_id: int
    language: str
