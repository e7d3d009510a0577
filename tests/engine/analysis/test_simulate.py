import pytest

from engine import simulate
from engine.analysis.simulate import random_setups
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules


@pytest.mark.parametrize("mirror", [True, False])
def test_random_teams_are_of_the_default_size_and_mirrored_on_request(mirror):
    setups = list(random_setups(bundled_pack(), Rules(), "tempo", 5, 1, mirror=mirror))
    assert len({setup.seed for setup in setups}) == 5
    for first, second in (setup.sides for setup in setups):
        assert [each.level for each in first.fighters] == [50] * 3
        assert (first == second) is mirror


@pytest.mark.parametrize("bad", [{"ruleset": "chess"}, {"a": "lucky"}, {"battles": 0}, {"lag_b": -1}])
def test_simulate_refuses_bad_arguments(bad):
    with pytest.raises(ValueError, match="must be"):
        simulate(**bad)
