"""Scores, and the running totals behind the boards."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Double, Index, Integer, Table, Text

from engine.storage.columns import added, field, metadata, owned_by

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


species_tallies = Table(
    "species_tallies",
    metadata,
    owned_by("server_id", "servers", primary_key=True),
    field("board", Text, primary_key=True),  # a format's duel board
    field("season", Integer, primary_key=True),
    field("species", Text, primary_key=True),  # empty: every team, which is the size of the sample
    field("teams", Integer, 0),
    field("wins", Integer, 0),
)


class SpeciesTallyRow(NamedTuple):
    server_id: int
    board: str
    season: int
    species: str
    teams: int
    wins: int
