import pytest

from cogs.runtime.double_taps import WINDOW_MS, DoubleTaps
from tests.support.playing import ManualClock


@pytest.mark.parametrize(
    ("user", "message", "custom_id", "after", "stray"),
    [
        (1, 1, "capture", WINDOW_MS - 1, True),
        (1, 1, "enter:1:2", 0, True),
        (1, 1, "throw:1:0:amber", 0, True),
        (1, 1, "capture", WINDOW_MS, False),
        (1, 1, "throw:1:0:plain", 0, False),
        (1, 1, "move:1:0:g", 0, False),
        (2, 1, "capture", 0, False),
        (1, 2, "capture", 0, False),
    ],
)
def test_only_a_costly_tap_just_after_ones_own_on_that_message_is_stray(user, message, custom_id, after, stray):
    taps = DoubleTaps(clock := ManualClock())
    assert not taps.is_stray(1, 1, "move:1:0:m0")
    clock.ms += after
    assert taps.is_stray(user, message, custom_id) == stray


def test_stray_taps_do_not_keep_a_button_dead():
    taps = DoubleTaps(clock := ManualClock())
    answers = []
    for _ in range(3):
        answers.append(taps.is_stray(1, 1, "capture"))
        clock.ms += WINDOW_MS * 2 // 3
    assert answers == [False, True, False]
