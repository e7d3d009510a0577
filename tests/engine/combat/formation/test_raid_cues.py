import pytest

from engine.combat.formation.raid.boss import BossMove
from engine.combat.formation.raid.cues import Cue, cue
from engine.combat.kernel import Battle
from tests.engine.combat.formation.test_raid import STRIKERS, facing, raid


def test_a_break_is_not_asked_for_once_a_tap_would_come_too_late():
    battle = facing(BossMove.RUIN)
    assert cue(battle.view(0), 0) is Cue.USE
    battle.advance(18_500)
    assert cue(battle.view(0), 0) is Cue.WAIT


@pytest.mark.parametrize(("cycle", "said"), [(10_000, Cue.FREE), (15_000, Cue.SAFE)])
def test_a_crush_elsewhere_frees_only_a_skill_that_will_be_back_in_time(cycle, said):
    view = facing(BossMove.CRUSH).view(0)._replace(target=1, beat_ms=12_000, cycles=[cycle] * 5)
    assert cue(view, 0) is said


def test_a_raider_on_auto_is_told_to_hold_even_while_a_crush_is_aimed_elsewhere():
    view = Battle(raid(STRIKERS)).view(0)._replace(move=BossMove.CRUSH, lands_in=3000, announced_in=0, target=1)
    assert cue(view, 0) is Cue.HOLD
