"""A side with several seats, and what each viewer sees."""

import dataclasses

from engine.analysis.simulate import random_setups
from engine.combat.kernel import FORFEIT, Battle
from engine.combat.records import pack_setup, unpack_setup
from engine.combat.setup import Seat
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules

SHARED = (Seat(0, (0, 1)), Seat(0, (2, 3, 4)), Seat(1))


def setup_of(ruleset, **changes):
    return dataclasses.replace(next(random_setups(bundled_pack(), Rules(), ruleset, 1, 1)), **changes)


def test_a_seat_steers_only_its_own_creatures():
    battle = Battle(setup_of("formation", seats=SHARED))
    assert [each for each in battle.actions(1) if each[0] == "s"] == ["s2", "s3", "s4"]
    assert not battle.submit(1, "s0")
    assert battle.submit(0, "s0") and battle.submit(1, "f3")
    assert [team.focus for team in battle.view(0).teams] == [3, None]


def test_a_side_gives_up_when_its_last_seat_does():
    battle = Battle(setup_of("formation", seats=SHARED))
    assert battle.submit(1, FORFEIT) and not battle.outcome
    assert not battle.actions(1) and not battle.submit(1, "s2")
    assert battle.submit(0, FORFEIT) and battle.outcome.winner == 1
    assert Battle.replay(unpack_setup(pack_setup(battle.setup)), battle.commands, 0).outcome == battle.outcome


def test_only_its_own_side_sees_a_pick():
    battle = Battle(setup_of("mercy"))
    battle.submit(1, "fight")
    assert [battle.view(viewer).parties[1].picked_deed for viewer in (0, 1, None)] == ["", "fight", ""]
