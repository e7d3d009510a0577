import pytest

from engine.combat.mercy import stats
from engine.combat.mercy.kit import Monster, Soul
from tests.engine.combat.mercy.builders import battle

LV_TABLE = [  # LV, HP, AT, DF, total EXP
    (1, 20, 0, 0, 0),
    (2, 24, 2, 0, 10),
    (3, 28, 4, 0, 30),
    (4, 32, 6, 0, 70),
    (5, 36, 8, 1, 120),
    (6, 40, 10, 1, 200),
    (7, 44, 12, 1, 300),
    (8, 48, 14, 1, 500),
    (9, 52, 16, 2, 800),
    (10, 56, 18, 2, 1200),
    (11, 60, 20, 2, 1700),
    (12, 64, 22, 2, 2500),
    (13, 68, 24, 3, 3500),
    (14, 72, 26, 3, 5000),
    (15, 76, 28, 3, 7000),
    (16, 80, 30, 3, 10000),
    (17, 84, 32, 4, 15000),
    (18, 88, 34, 4, 25000),
    (19, 92, 36, 4, 50000),
    (20, 99, 38, 4, 99999),
]


def entering(**soul):
    return battle(Soul(**soul), Monster(hp=1, attack=1, df=0)).view(None).parties[0]


@pytest.mark.parametrize(("lv", "hp", "at", "df", "exp"), LV_TABLE)
def test_the_lv_table(lv, hp, at, df, exp):
    assert (stats.max_hp(lv), stats.shown_at(lv), stats.shown_df(lv)) == (hp, at, df)
    assert (stats.lv_for(exp - 1), stats.lv_for(exp)) == (lv - 1, lv)
    soul = entering(lv=lv)
    assert (soul.hp, soul.at, soul.df) == ((hp, 30, 30) if lv == 20 else (hp, at + 10, df + 10))


def test_equipment_adds_to_the_inner_values():
    soul = entering(lv=1, weapon="iron_ladle", armour="rain_cape")
    assert (soul.at, soul.df) == (18, 17)


@pytest.mark.parametrize(("hp", "taken"), [(20, 3), (21, 4), (29, 4), (30, 5), (89, 10), (90, 11)])
def test_damage_taken_at_lv_1(hp, taken):
    assert stats.damage_taken(5, hp, stats.inner_df(1)) == taken


@pytest.mark.parametrize(("bonus", "threshold"), list(enumerate((21, 30, 40, 50, 60, 70, 80, 90), 1)))
def test_each_threshold_is_inclusive(bonus, threshold):
    assert (stats.hp_bonus(threshold - 1), stats.hp_bonus(threshold)) == (bonus - 1, bonus)


def test_defence_rounds_and_a_hit_deals_at_least_one():
    assert [stats.damage_taken(9, 1, df) for df in (12, 13, 17, 18, 99)] == [7, 6, 6, 5, 1]
    assert stats.damage_taken(5, 20, 10, extra_thresholds=(10, 20, 25)) == 5


def test_over_healing_and_the_entry_cap():
    assert entering(lv=1, hp=stats.inn_hp(1)).hp == 30
    assert entering(lv=1, hp=500).hp == 35
    assert entering(lv=20, hp=500).hp == 111


def test_aim_runs_from_one_to_its_best():
    assert [stats.aim_for(distance, 2.2) for distance in range(5)] == [2.2, 1.8, 1.4, 1, 1]


def test_sparing_by_sheer_at():
    assert stats.mercy_gap(440, 1, 20441, -20000) == 0
    assert stats.mercy_gap(440, 1, 20442, -20000) < 0
