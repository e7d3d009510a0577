"""What must hold of a game's database after any play, crash or restart. The SQL runs on any backend."""

from tests.support.invariants.battles import (
    everyone_is_free,
    finished_battles_have_results,
    headcounts_match_the_scores,
    locks_belong_to_live_battles,
)
from tests.support.invariants.corrections import ratings_follow_their_history, reversals_return_only_what_was_paid
from tests.support.invariants.goals import quests_and_cosmetics_match_the_ledger
from tests.support.invariants.holdings import (
    balances_equal_the_ledger,
    creatures_keep_owner_and_rolls,
    lineups_hold_own_creatures,
    rewards_are_paid_once,
)
from tests.support.invariants.left_alone import everything_finishes
from tests.support.invariants.market import listed_creatures_are_out_of_play, sales_are_paid_once
from tests.support.invariants.opponents import ladder_points_follow_the_fights, queue_is_in_order
from tests.support.invariants.raids import fit_to_field, raids_leave_what_they_should
from tests.support.invariants.reading import Model, Snapshot, rows
from tests.support.invariants.seasons import seasons_end_once
from tests.support.invariants.tournaments import matches_follow_their_games, nothing_is_stuck, prizes_are_paid_once

__all__ = [
    "Model",
    "check_all",
    "everyone_is_free",
    "everything_finishes",
    "fit_to_field",
    "ratings_follow_their_history",
    "rows",
]


async def check_all(game, model):
    async with game.database.read() as tx:
        await _check(Snapshot(game, tx), model)


async def _check(game, model):
    await creatures_keep_owner_and_rolls(game, model)
    await lineups_hold_own_creatures(game)
    await rewards_are_paid_once(game, model)
    await balances_equal_the_ledger(game)
    await quests_and_cosmetics_match_the_ledger(game)
    await listed_creatures_are_out_of_play(game)
    await sales_are_paid_once(game)
    await reversals_return_only_what_was_paid(game)
    await headcounts_match_the_scores(game)
    await finished_battles_have_results(game)
    await locks_belong_to_live_battles(game)
    await prizes_are_paid_once(game, model)
    await matches_follow_their_games(game)
    await nothing_is_stuck(game)
    await seasons_end_once(game)
    await raids_leave_what_they_should(game)
    await queue_is_in_order(game)
    await ladder_points_follow_the_fights(game)
