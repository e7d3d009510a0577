import pytest

from engine.analysis.picks import outlook

CIRCLE = [[0, 0.5, -0.5], [-0.5, 0, 0.5], [0.5, -0.5, 0]]


def test_where_each_creature_beats_one_and_loses_to_one_the_pick_is_a_pure_guess():
    (plan, _), edge = outlook(CIRCLE, 1)
    assert plan.chances == pytest.approx([1 / 3] * 3)
    assert edge == pytest.approx(0)


def test_a_creature_that_beats_all_is_picked_leads_and_tilts_the_draft():
    (plan, _), edge = outlook([*CIRCLE, [0.8] * 3], 2)
    assert max(plan.shares) == plan.shares[3] > 0.45
    assert plan.leads()[3] > 0.8
    assert edge > 0.5


def test_one_sides_edge_is_the_others_loss():
    table = [[0.1, -0.4], [0.3, 0.2], [-0.6, 0.5]]
    ours, theirs = outlook(table, 2), outlook([[-edge for edge in column] for column in zip(*table, strict=True)], 2)
    assert ours.edge == pytest.approx(-theirs.edge)
    assert ours.plans == theirs.plans[::-1]
