"""The tournaments that release cbf52cd left under way play on."""

from engine.game.battles import resuming
from engine.game.tournaments import finding
from tests.compatibility.test_release_timers import GUILD, upgraded  # noqa: F401
from tests.support import invariants

SWISS, KNOCKOUT = 2, 3


async def test_both_systems_finish_and_pay_entrants_of_whom_no_check_in_was_kept(upgraded):  # noqa: F811
    before = await finding.look(upgraded, GUILD, SWISS)
    await resuming.resume(upgraded)
    await invariants.everything_finishes(upgraded)
    swiss, knockout = [await finding.look(upgraded, GUILD, each) for each in (SWISS, KNOCKOUT)]
    assert set(before.results) < set(swiss.results)
    assert len({frozenset(each.seeds) for each in swiss.results}) == len(swiss.results)
    assert [sum(each.prize for each in cup.entrants) for cup in (swiss, knockout)] == [900, 600]
