"""A fourth ruleset: two creatures trade slaps, and a press makes the next one count double.

As a pytest plugin it is registered before the bot is imported, as one in the registry's own list would be.
"""

from typing import NamedTuple

from pydantic import Field

from config.catalogue import catalogue
from engine.combat.estimates import Blow, Estimate, imagined
from engine.combat.events import Event, Kind
from engine.combat.explanations import Step, damage
from engine.combat.interface import Outcome, Ruleset, Vitals
from engine.combat.registry import RULESETS
from engine.combat.setup import Parameters

FULL_HP = 100


class ToyParameters(Parameters):
    slap: int = Field(7, ge=1, le=50)


class ToyView(NamedTuple):
    rules: ToyParameters


class ToyRing:
    def __init__(self, setup, dice, emit):
        self.rules, self.emit, self.outcome, self.moves = setup.parameters, emit, None, 0
        self.hp, self.force = [FULL_HP, FULL_HP], [1, 1]
        for side in (0, 1):
            emit(Event(0, Kind.ENTER, side, 0, "", FULL_HP, FULL_HP))

    def run(self, until):
        while not self.outcome and (now := 1000 * (self.moves + 1)) <= until:
            side, self.moves = self.moves % 2, self.moves + 1
            terms, self.force[side] = (self.rules.slap, self.force[side]), 1
            self.hp[1 - side] = hp = max(0, self.hp[1 - side] - terms[0] * terms[1])
            self.emit(Event(now, Kind.HIT, 1 - side, 0, "", terms[0] * terms[1], hp, 0, terms=terms))
            self.outcome = None if hp else Outcome(now, side, "knockout")

    def act(self, now, side, action):
        self.force[side] = 2
        return True

    def actions(self, side):
        return ["brace"]

    def slot_of(self, side, action):
        return 0

    def team(self, side):
        return self.vitals(0, side)

    def vitals(self, now, side):
        return [Vitals(self.hp[side], FULL_HP)]

    def view(self, now, side):
        return ToyView(self.rules)


def estimate(own, foe, rules, conditions):
    return Estimate(FULL_HP, [Blow(*(imagined(Kind.HIT, "", rules.slap * n, (rules.slap, n)) for n in (1, 2)))])


def explain(hit):
    slap, force = hit.event.terms
    return [Step("{slap}×{force}", figures={"slap": slap, "force": force}), damage(hit.event.amount)]


RULESETS["toy"] = Ruleset("toy", 1, ToyParameters, ToyRing, lambda *_: ["brace"], estimate, {1: explain})
catalogue("en").update(
    {
        "ruleset.toy": "Toy",
        "section.toy": "Toy",
        "help.topic.toy": "Toy",
        "help.page.toy": "Slap.",
        "parameter.toy.slap": "The damage of a slap",
        "toy.action.brace": "Brace",
        "calc.assumes.toy": "Nothing else counts.",
    }
)
