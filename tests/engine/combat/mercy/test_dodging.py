import pytest

from engine.combat.dice import dice_from
from engine.combat.events import Kind
from engine.combat.mercy.dodging import Ward, drain_frames, ward_of
from engine.combat.mercy.gear import ARMOURS, WEAPONS
from engine.combat.mercy.kit import Soul
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.volleys import PATTERNS, Cell, danger, draw_volley
from tests.engine.combat.builders import scripted
from tests.engine.combat.mercy.builders import RULES, volley

FERN, VEIL = {"weapon": "pressed_fern"}, {"armour": "mist_veil"}


def hits(events):
    return sum(each.kind is Kind.BULLET for each in events)


def test_only_three_pieces_raise_inv():
    assert [each.inv for each in WEAPONS.values() if each.inv] == [15]
    assert [each.inv for each in ARMOURS.values() if each.inv] == [30, 15]


@pytest.mark.parametrize(
    ("lane", "gear", "expected"),
    [
        ("oo..", {}, 1),
        ("oooo", {}, 2),
        ("o.o.", {}, 2),
        ("o.o.", FERN, 1),
        ("o.o.", {"armour": "gilded_shell"}, 1),
        ("o..o", FERN, 2),
        ("o..o", FERN | VEIL, 1),
    ],
)
def test_inv_covers_the_frames_after_a_hit(lane, gear, expected):
    assert hits(volley(lane, Soul(lv=1, **gear))[1]) == expected


def test_green_heals_up_to_the_maximum_and_keeps_an_inns_extra():
    assert [volley("+...", Soul(lv=1, hp=hp))[0].hp for hp in (10, 19, 30)] == [13, 20, 30]


def test_a_slow_bullet_lowers_speed_and_a_clear_lane_is_a_dodge():
    assert volley("~...")[0].speed == 1
    assert [each.kind for each in volley("....")[1]] == [Kind.DODGE]


@pytest.mark.parametrize(
    ("gear", "ward", "frames_hit"),
    [({}, Ward(0, 0), 20), (FERN, Ward(5, 0.5), 16), (VEIL, Ward(4, 0.67), 16), (FERN | VEIL, Ward(3, 1), 14)],
)
def test_karma_ignores_inv_but_for_its_three_equipment_cases(gear, ward, frames_hit):
    soul = Soul(lv=19, **gear)
    assert ward_of(soul) == ward
    assert hits(volley("oooo", soul, attack=-9, karma=True)[1]) == frames_hit


def test_the_drain_quickens_with_kr_and_a_ward_slows_it():
    with scripted(0.49, 0.5) as dice:
        assert [drain_frames(kr, Ward(), dice) for kr in (40, 39, 30, 29, 20, 19, 10, 9, 1)] == [
            1,
            2,
            2,
            5,
            5,
            15,
            15,
            30,
            30,
        ]
        assert [drain_frames(10, Ward(5, 0.5), dice) for _ in range(2)] == [30, 15]


def test_kr_is_capped_and_never_lethal():
    assert 0 < volley("...o", Soul(lv=19), kr=40, attack=-9, karma=True)[0].kr <= 40
    soul, events = volley("....", Soul(lv=1, hp=2), kr=40, karma=True)
    assert (soul.hp, soul.kr, events[0].ref) == (1, 0, "karma")


@pytest.mark.parametrize("pattern", PATTERNS)
def test_every_pattern_threatens_and_leaves_a_way_through(pattern):
    for seed in range(20):
        drawn = draw_volley(pattern, RULES, dice_from(seed))
        risks = [danger(drawn, lane) for lane in range(5)]
        assert min(risks) <= 0 < max(risks)


@pytest.mark.parametrize("pattern", PATTERNS)
def test_every_pattern_costs_the_same_and_favours_no_lane(pattern):
    plain, clear = MercyParameters(green_chance=0, slow_chance=0), set()
    for seed in range(40):
        drawn = draw_volley(pattern, plain, dice_from(seed))
        risks = [danger(drawn, lane) for lane in range(5)]
        assert (sorted(risks), sum(beat.count(Cell.BULLET) for beat in drawn)) == ([0, 1, 1, 2, 2], 8)
        clear.add(risks.index(0))
        relentless = draw_volley(pattern, plain, dice_from(seed), relentless=True)
        assert danger(relentless, risks.index(0)) == 1
    assert len(clear) == 5
