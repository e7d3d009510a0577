"""Records the golden battles of each ruleset version that has none yet: `python -m scripts.golden_battles`."""

import base64
import hashlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.analysis.simulate import random_setups
from engine.combat import records
from engine.combat.events import Event
from engine.combat.registry import RULESETS, explain
from engine.combat.setup import Setup
from engine.combat.simulation import Pilot, play
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from engine.versioning import Json

FOLDER = Path(__file__).parents[1] / "tests" / "fixtures" / "golden"
PILOTS = (("skilled", "random"), ("random", "orders"), ("random", "random"))
BATTLES = 12


def explanations_digest(setup: Setup, events: Sequence[Event]) -> str:
    steps = [explain(setup, event, events[:index]) for index, event in enumerate(events) if event.terms]
    return hashlib.sha256(json.dumps(steps).encode()).hexdigest()[:16]


def _play(ruleset: str) -> Iterator[Json]:
    for number, setup in enumerate(random_setups(bundled_pack(), Rules(), ruleset, BATTLES, 1)):
        a, b = PILOTS[number % len(PILOTS)]
        battle = play(setup, (Pilot(a, 300), Pilot(b, 700)), keep=None)
        history = records.pack_history(battle.commands, battle.events)
        yield {
            "setup": base64.b64encode(records.pack_setup(setup)).decode(),
            "history": base64.b64encode(history).decode(),
            "outcome": battle.outcome,
            "explanations": explanations_digest(setup, records.unpack_history(history)[1]),
        }


if __name__ == "__main__":
    for name, each in RULESETS.items():
        if not (path := FOLDER / f"{name}-{each.version}.json").exists():
            path.write_text(json.dumps(list(_play(name)), indent=1) + "\n")
            print(f"Recorded {path.name}")
