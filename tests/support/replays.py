"""Replays of battles that no database holds."""

import base64
import json

from engine.combat import records
from engine.combat.events import Kind
from engine.combat.interface import Outcome, Vitals
from engine.combat.review import review
from engine.game.battles.replays import Replay
from engine.game.core.live_battles import BattleRecord, Participant, Report
from engine.game.duels.kinds import Duel
from scripts.golden_battles import FOLDER


def _replay(setup, report, events, commands):
    seats = tuple(Participant(seat + 1) for seat in range(len(setup.seats)))
    return Replay(BattleRecord(1, 1, Duel(rated=False), setup, seats, report), report, 0, list(events), list(commands))


def replay_of(battle):
    vitals = [list(battle.vitals(side)) for side in (0, 1)]
    report = Report(outcome=battle.finish(), vitals=vitals, review=review(battle, ()))
    return _replay(battle.setup, report, battle.events, battle.commands)


def golden_replays(ruleset, version):
    """With no review, as the first release stored them."""
    for stored in json.loads((FOLDER / f"{ruleset}-{version}.json").read_text()):
        setup = records.unpack_setup(base64.b64decode(stored["setup"]))
        commands, events = records.unpack_history(base64.b64decode(stored["history"]))
        vitals = [[Vitals(each.stats.hp, each.stats.hp) for each in side.fighters] for side in setup.sides]
        for each in (each for each in events if each.hp >= 0):
            team = vitals[each.side]
            team[each.slot] = Vitals(each.hp, each.amount if each.kind is Kind.ENTER else team[each.slot].max_hp)
        yield _replay(setup, Report(outcome=Outcome(*stored["outcome"]), vitals=vitals), events, commands)
