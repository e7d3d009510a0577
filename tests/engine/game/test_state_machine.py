"""Random mixed play on a real database, with the invariants checked after every step."""

from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, given, settings

from tests.support.machine.climbing import Climbing
from tests.support.machine.collecting import Collecting
from tests.support.machine.competing import Competing
from tests.support.machine.correcting import Correcting, Voiding
from tests.support.machine.crowning import Crowning
from tests.support.machine.dealing import Dealing
from tests.support.machine.duelling import Duelling
from tests.support.machine.interrupting import Interrupting
from tests.support.machine.questing import Questing
from tests.support.machine.raiding import Raiding
from tests.support.machine.seeking import Seeking
from tests.support.machine.tidying import Tidying


class Adventure(Collecting, Tidying, Correcting, Dealing, Climbing, Duelling, Raiding, Questing, Interrupting):
    pass


class Season(Seeking, Competing, Crowning, Voiding, Duelling, Interrupting):
    size = 4


FEWEST_GAMES = 2
SHORT_RUN = settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],  # shrinking a failure would take minutes
    suppress_health_check=list(HealthCheck),
)


@pytest.mark.parametrize("machine", [Adventure, Season])
def test_mixed_play_keeps_every_invariant(machine, new_database_url, surprises, unflushed):
    """A change to the game changes what a plan reaches, so more are played until everything has happened."""
    happened, played = Counter(), []

    def missing():
        return [name for name in machine.wanted() if not happened[name]]

    @SHORT_RUN
    @given(machine.plans(), machine.plans())
    def play(first, second):
        varied = all(len({arguments["who"] for _, arguments in plan}) > 1 for plan in (first, second))
        if varied and first not in played and (missing() or len(played) < FEWEST_GAMES):
            machine(new_database_url(), happened).follow([*first, *second])
            played.append(first)

    play()
    assert not missing(), happened
