"""Ratings and ladder points that release cbf52cd stored."""

import json

import pytest
from sqlalchemy import select

from engine.game.battles.store import REPORT
from engine.game.core.context import Who
from engine.game.rankings import leaderboards, transfers
from engine.game.rankings.score_counts import BoardKey
from engine.storage.tables.ratings import rating_changes
from tests.compatibility.test_release_timers import GUILD, upgraded  # noqa: F401
from tests.support import invariants
from tests.support.release import RELEASE_CBF52CD
from tests.support.schema import tables

IDLE = """
UPDATE scores SET kept_rating = score, score = 900, wins = 9 WHERE board = 'duel:tempo' AND player_id IN (3, 5);
"""


@pytest.mark.parametrize("upgraded", ["", IDLE], indirect=True, ids=["as stored", "with idle members"])
async def test_ratings_keep_their_values(upgraded):  # noqa: F811
    earned = RELEASE_CBF52CD.query("SELECT player_id, board, season, coalesce(kept_rating, score) FROM scores")
    (stored,) = await invariants.rows(upgraded, tables.scores)
    assert {(each.player_id, each.board, each.season, each.score) for each in stored} == set(earned)
    await invariants.headcounts_match_the_scores(upgraded)
    ended = await leaderboards.read_kind(upgraded, Who(GUILD, 1), "duel", "tempo", season=1)
    assert [each.score for each in ended.page.items[:3]] == [1020, 1002, 998]


async def test_leads_carry_over_from_duels_and_the_ladder(upgraded):  # noqa: F811
    async with upgraded.database.read() as tx:
        duels = await transfers.rivals_of(tx, BoardKey(GUILD, "duel:tempo", 2), 2)
        ladder = await transfers.rivals_of(tx, BoardKey(GUILD, "ladder:tempo", 2), 3)
        own = select(rating_changes.c.rating).filter_by(player_id=3, board="ladder:tempo")
        points = await tx.column(own.order_by(rating_changes.c.id))
    assert (duels, ladder) == ({3: (-1, False), 6: (-1, False)}, {2: (1, False), 4: (2, False)})
    assert points == [1016, 1031, 1038]


async def test_a_stored_result_keeps_its_changes_and_loses_the_notes_that_are_gone(upgraded):  # noqa: F811
    reports = [
        json.loads(each) for (each,) in RELEASE_CBF52CD.query("SELECT report FROM battles WHERE report IS NOT NULL")
    ]
    old = [key for each in reports for key, _ in each["notes"] if key.startswith("rating.")]
    new = [key for each in reports for key, _ in REPORT.upgrade(each)["notes"] if key.startswith("rating.")]
    assert new == ["rating.changed"] * old.count("rating.changed_provisional") != []
