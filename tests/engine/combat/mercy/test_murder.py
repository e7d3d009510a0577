import pytest

from engine.combat.mercy.murder import murder_level

STEPS = [
    *[(0, 20), "zone1.boss"],
    *["zone2.mini1", "zone2.mini2", "zone2.mini3", "zone2.mini4", (1, 16), "zone2.boss"],
    *["zone3.mini1", "zone3.mini2", (2, 18), "zone3.boss.strong"],
    *["zone4.mini1", "zone4.mini2", (3, 40), "zone4.boss"],
]


def level(steps, short=0, spared=(), override=0):
    quotas = dict(step for step in steps if isinstance(step, tuple))
    return murder_level([quotas.get(zone, 0) - short for zone in range(4)], steps, spared, override)


@pytest.mark.parametrize("done", range(17))
def test_the_level_is_the_unbroken_prefix(done):
    assert level(STEPS[:done]) == done
    assert level(STEPS[:done] + STEPS[done + 1 :]) == done


def test_one_kill_short_is_not_the_quota():
    assert level(STEPS, short=1) == 0


def test_the_third_boss_counts_only_in_its_stronger_form():
    assert level([*STEPS[:11], "zone3.boss", *STEPS[12:]]) == 11


def test_a_spared_mini_boss_withholds_the_last_step():
    assert level(STEPS, spared=["zone2.mini3"]) == 15


def test_an_override_replaces_the_computed_value():
    assert (level(STEPS, override=3), level([], override=16)) == (3, 16)
