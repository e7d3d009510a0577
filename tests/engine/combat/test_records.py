import bz2
import hashlib
import json

import pytest

from engine.combat import records
from engine.combat.dice import dice_from, seed_from
from tests.engine.combat.builders import fight, fighter, move, trick


def golden():
    fire = fighter(
        move("blast", element="fire", category="special", power=150, cooldown=10_000, windup=4000, burn=(0, 50)),
        move("jab", power=40, cooldown=1300, accuracy=90, keen=True),
        elements="fire",
        hp=300,
        speed=120,
    )
    water = fighter(
        trick("mend", cooldown=15_000, heal=20),
        move("spray", element="water", power=30, cooldown=3000, hits=3, foe_defense=(-1, 40)),
        move("chill", element="ice", power=60, cooldown=2000, freeze=(0, 20), confusion=(0, 20)),
        elements="water ice",
        hp=340,
        speed=75,
    )
    presses = [(3000, 1, "g"), (9000, 0, "s1"), (9000, 1, "m2"), (21_500, 0, "g")]
    luck = {"critical_chance": 0.06, "lowest_roll": 0.85, "damage_scale": 0.34}
    return fight([fire, water], [water, fire], 300_000, presses=presses, seed=2024, **luck)


def test_a_pinned_battle_plays_the_same_on_every_python():
    """If a deliberate change of rules moves these, battles stored mid-fight will resume differently too."""
    battle = golden()
    digest = hashlib.sha256(json.dumps([list(battle.commands), list(battle.events)]).encode()).hexdigest()
    assert (tuple(battle.outcome), battle.moves, digest[:16]) == ((118450, 1, "knockout"), 165, "e11319dbad1349ea")


def test_seeds_are_pinned():
    assert (seed_from(1, "teams"), dice_from(1, "teams")()) == (8362338148495944497, 0.06922857217184886)


def test_records_round_trip():
    battle = golden()
    assert records.unpack_setup(records.pack_setup(battle.setup)) == battle.setup
    assert records.unpack_commands(records.pack_commands(battle.commands)) == battle.commands
    history = records.pack_history(battle.commands, battle.events)
    assert records.unpack_history(history) == (battle.commands, list(battle.events))


def test_an_empty_history_round_trips():
    assert records.unpack_history(records.pack_history([], [])) == ([], [])


def test_a_record_from_a_newer_version_is_refused():
    with pytest.raises(ValueError, match="format 99 is newer"):
        records.unpack_history(bz2.compress(b'{"format": 99}'))
