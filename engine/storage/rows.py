"""A table's row, typed. A test holds each to its table."""

from typing import NamedTuple

from engine.formats import Json


class ServerRow(NamedTuple):
    id: int
    season: int
    secret: int
    language: str
    channels: str
    admin_role_id: int | None
    spawn_channel_id: int | None
    left_at: int | None
    default_format: str
    formats_made: int
    time_zone: str
    announce_channel_id: int | None
    season_ends_at: int | None


class PlayerRow(NamedTuple):
    id: int
    server_id: int
    user_id: int
    name: str
    joined_at: int
    last_number: int
    captures: int
    energy: int
    energy_at: int
    coins: int
    streak: int
    last_daily: int
    language: str


class CreatureRow(NamedTuple):
    id: int
    player_id: int
    number: int
    species: str
    level: int
    ivs: str
    iv_total: int
    quality: int
    nature: str
    nickname: str
    nickname_key: str
    favourite: bool
    moves: str
    orders: str
    caught_at: int
    xp: int
    radiant: bool


class ChallengeRow(NamedTuple):
    id: int
    challenger_id: int
    opponent_id: int
    ruleset: str
    rated: bool
    expires_at: int
    channel_id: int | None
    message_id: int | None
    language: str
    terms: Json | None


class DraftRow(NamedTuple):
    id: int
    server_id: int
    kind: str
    context: Json
    setup: bytes
    state: Json


class BattleRow(NamedTuple):
    id: int
    server_id: int
    kind: str
    ruleset: str
    started_at: int
    setup: bytes
    context: Json
    ended_at: int | None
    report: Json | None
    history: bytes | None
    revision: int
    swept: bool


class CheckpointRow(NamedTuple):
    battle_id: int
    clock: int
    commands: str
    channel_id: int
    message_id: int | None
    token: str
    token_at: int
    language: str
    private: bool
    follow_up: bool
    panels: Json | None


class ScoreRow(NamedTuple):
    player_id: int
    board: str
    season: int
    server_id: int
    score: int
    mu: float
    sigma: float
    wins: int
    losses: int
    draws: int
    duels_missing: int
    days_out: int


class LedgerRow(NamedTuple):
    id: int
    player_id: int
    key: str
    amount: int
    reason: str
    at: int


class ItemRow(NamedTuple):
    player_id: int
    item: str
    amount: int


class RunRow(NamedTuple):
    id: int
    player_id: int
    kind: str
    current: bool | None
    step: int
    loads: int
    murder_override: int
    ranked: bool
    state: Json


class SaveRow(NamedTuple):
    player_id: int
    slot: int
    name: str
    saved_at: int
    run_id: int | None
    state: Json


class AuditRow(NamedTuple):
    id: int
    server_id: int
    at: int
    actor_id: int | None
    actor_name: str
    target_id: int | None
    target_name: str
    action: str
    detail: Json


class TradeRow(NamedTuple):
    id: int
    server_id: int
    first_id: int | None
    second_id: int | None
    version: int
    offers: list[Json]
    expires_at: int
    done_at: int | None
    channel_id: int | None
    message_id: int | None
    language: str


class SpawnRow(NamedTuple):
    id: int
    server_id: int
    wild: Json
    closes_at: int | None
