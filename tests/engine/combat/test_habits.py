import pytest

from engine.combat.habits import foresee


def odds(past):
    return foresee(tuple(each == "y" for each in past), 0.4)


def test_a_stranger_is_expected_to_do_the_usual():
    assert odds("") == pytest.approx(0.4)


@pytest.mark.parametrize(("will", "will_not"), [("yyy", "nnn"), ("ynyn", "nyny"), ("nnyy", "yynn")])
def test_it_reads_a_habit_a_rhythm_and_an_opening(will, will_not):
    assert odds(will) > odds(will_not)


def test_the_same_count_in_another_order_means_the_opposite():
    assert odds("nyny") < 0.3 and odds("nnyy") > 0.6
