"""Releasing many creatures at once."""

from typing import NamedTuple

from sqlalchemy import JSON

from engine.storage.columns import field, numbered, owned_by
from engine.versioning import Json

# The creatures that a member was last asked about. No others can go when they confirm.
tidy_lists = numbered("tidy_lists", owned_by("player_id", "players", unique=True), field("shown", JSON))


class TidyListRow(NamedTuple):
    id: int
    player_id: int
    shown: Json
