"""What a raid's panel tells a raider, against what the raid does."""

import pytest

from cogs.live.painters.raid import paint, spectate
from cogs.ui.battle.scene import Scene
from cogs.ui.screen import Style
from cogs.ui.text import Text
from cogs.ui.widths import LINE, width
from engine.combat.dice import dice_from, pick
from engine.combat.kernel import FORFEIT, Battle
from engine.combat.simulation import presses
from engine.game.core.live_battles import BattleRecord, Participant
from engine.game.duels.kinds import Duel
from tests.engine.combat.formation.test_raid import GROWN, PACK, raid

CUE = 4


def scene_of(battle, seat, language="en"):
    seats = (*(Participant(each, each, "W" * 32) for each in range(1, 6)), Participant())
    return Scene(Text(language, PACK), BattleRecord(1, 1, Duel(rated=False), battle.setup, seats), seat)


def frames(policy, seeds):
    """The battle every two seconds, before its five members press."""
    for seed in seeds:
        battle, dice = Battle(raid(GROWN[seed::8][:5], seed)), dice_from(seed)
        while not battle.outcome:
            yield battle
            for seat in range(5):
                for action in presses(battle, seat, policy or pick(dice, ("skilled", "skilled", "random")), dice):
                    battle.submit(seat, action)
            battle.advance(battle.now + 2000)


def test_the_cue_asks_for_a_skill_exactly_when_skilled_uses_one():
    asked, battle = set(), Battle(raid(GROWN[::8][:5], 0))
    while not battle.outcome:
        for seat in range(5):
            cue = paint(battle.view(seat), scene_of(battle, seat), battle).lines[CUE]
            pressed = presses(battle, seat, "skilled", dice_from(1))
            cue = cue.replace(battle.view(seat).teams[0].creatures[seat].skill.title(), "it")
            assert ("**tap it" in cue.lower()) == (pressed == [f"s{seat}"])
            asked.add(cue)
            for action in pressed:
                battle.submit(seat, action)
            battle.advance(battle.now + 400)
    assert {"It is not at you: **tap it**.", "The boss is stunned: **tap it**."} <= asked
    assert "**Tap it now**, to break it!" in asked


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_every_frame_has_the_same_lines_and_none_wraps(language):
    for battle in frames(None, range(3)):
        panel = paint(battle.view(0), scene_of(battle, 0, language), battle)
        watched = spectate(battle.view(None), scene_of(battle, None, language), battle)
        assert (len(panel.lines), len(watched)) == (10, 9)
        assert [each for each in (*panel.lines, panel.answer, *watched) if width(each) > LINE] == []


def test_hold_is_green_only_when_it_needs_no_tap_and_a_skill_under_way_is_not_kept():
    under_way = 0
    for battle in frames("skilled", range(2)):
        own, panel = battle.view(0).teams[0].creatures[0], paint(battle.view(0), scene_of(battle, 0), battle)
        hold = panel.rows[1][0]
        assert (hold.style is Style.GREEN) == hold.label.startswith("Hold is ")
        assert not ("Tap Hold" in panel.lines[CUE] and hold.style is Style.GREEN)
        if own.lands_in:
            under_way += 1
            assert "next" in hold.label and "Keep" not in panel.lines[CUE]
    assert under_way


def test_a_leaver_is_marked_for_the_rest_and_has_nothing_to_press():
    battle = Battle(raid(GROWN[:5]))
    battle.submit(1, FORFEIT)
    other, own = (paint(battle.view(seat), scene_of(battle, seat), battle) for seat in (0, 1))
    assert [each.endswith("left") for each in other.lines[CUE + 1 :]] == [False, True, False, False, False]
    assert "You left" in own.lines[CUE] and all(each.disabled for row in own.rows for each in row)

    while battle.vitals(0)[1].hp and not battle.outcome:
        battle.advance(battle.now + 1000)
    shown = paint(battle.view(1), scene_of(battle, 1), battle).lines
    assert all(each.disabled for row in paint(battle.view(1), scene_of(battle, 1), battle).rows for each in row)
    assert "is out" in shown[CUE] and "**You fell** to " in shown[CUE + 2]
