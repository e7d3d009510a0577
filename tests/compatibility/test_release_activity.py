"""An upgrade counts the play that a release stored."""

from tests.support.invariants.activity import activity_matches_a_recount
from tests.support.release import RELEASE_CBF52CD


async def test_the_totals_are_rebuilt_from_what_the_release_stored(cbf52cd_game):
    seen = await activity_matches_a_recount(cbf52cd_game, RELEASE_CBF52CD.facts["guild"])
    assert seen.rebuilt_until and seen.since <= seen.rebuilt_until <= seen.today
    assert all(
        map(any, zip(*((each.active, each.captures, each.duels, each.spent) for each in seen.weeks), strict=True))
    )
