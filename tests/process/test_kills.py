import sys

import pytest

from tests.support.standin.kills.lane import run_lane
from tests.support.standin.kills.moments import ANSWERING, STARTING

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")


async def test_kills_during_mixed_play_and_start_up_lose_nothing(tmp_path):
    tally = await run_lane(tmp_path, [ANSWERING, STARTING], seed=1)
    assert tally.failures == []
    assert tally.kills.total() == 2
    assert tally.resumed
    assert tally.settled >= tally.resumed.total()
    assert tally.told
    assert tally.found == tally.told
