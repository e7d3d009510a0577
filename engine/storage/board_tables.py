"""Running totals behind the boards of species. They name no member."""

from typing import NamedTuple

from sqlalchemy import Integer, Table, Text

from engine.storage.columns import field, metadata, owned_by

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
