"""What must hold on every frame of every panel, whatever is pressed."""

import dataclasses
import re

import pytest

from cogs.live import compose
from cogs.live.compose import Overlay, frame
from cogs.live.painters.formation_words import RESULT_MS
from cogs.ui import widths
from cogs.ui.battle.scene import Scene
from cogs.ui.emojis import BAR_KEYS, portrait_key
from cogs.ui.screen import Style
from cogs.ui.text import Text
from engine.combat.dice import between, dice_from, pick
from engine.combat.events import Kind
from engine.combat.kernel import Battle
from engine.combat.setup import Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from engine.game.core.live_battles import BattleRecord, LiveBattle, Participant
from engine.game.duels.kinds import Duel
from tests.support.playing import message_ref

PACK = bundled_pack()
NICKNAMES = ("WMWMWMWMWMWMWMWMWMWM", "Maximiliana Bombacha", "**_~~`||W||`~~_**[>]", "龍" * 20, "")
TURNS = 45
pytestmark = [
    pytest.mark.parametrize("seed", range(10)),
    pytest.mark.parametrize("ruleset", ["tempo", "formation", "mercy"]),
]


class Table:
    """Ten seeds give each team size in each language, and each language with and without emojis."""

    def __init__(self, ruleset, seed):
        self.dice = dice = dice_from(seed, "panels")
        self.t = Text(("en", "pt-BR")[seed % 2], PACK)
        if seed // 2 % 2:
            self.t.emojis.mentions = {key: f"<:{key}:1>" for key in (*BAR_KEYS, *map(portrait_key, PACK.species))}
        sides, people = [], []
        for number, size in enumerate((seed % 5 + 1, between(dice, 1, 5)), 1):
            species = [pick(dice, list(PACK.species.values())) for _ in range(size)]
            sides.append(Side(tuple(PACK.fighter(each, 100, AVERAGE_ROLLS, radiant=dice() < 0.3) for each in species)))
            people.append(Participant(number, number, "W" * 32, (), tuple(pick(dice, NICKNAMES) for _ in species)))
        if ruleset == "mercy" and seed % 3 == 0:
            sides[1] = dataclasses.replace(sides[1], wild=True)
        setup = Rules().setup(ruleset, seed, tuple(sides))
        self.battle, self.others = Battle(setup), (None,) if sides[1].wild else (1, None)
        self.live = LiveBattle(BattleRecord(1, 1, Duel(rated=True), setup, tuple(people)), self.battle, message_ref())

    def screen(self, seat, overlay=compose.RING):
        return frame(Scene(self.t, self.live.record, seat), self.live, overlay)

    def answer(self):
        """The first seat's."""
        ruleset = self.battle.setup.ruleset
        if ruleset == "formation":
            return self.screen(0).body.split("\n")[len(self.battle.setup.sides[1].fighters) + 4].removeprefix("-# ")
        place = self.last_round()[0] - 1 if ruleset == "mercy" else -3
        return self.screen(0).body.split("\n")[place]

    def last_round(self):
        """Under mercy, the lines that tell what the first seat did and what it lost. A duel has one for each."""
        return (-2, -1) if self.battle.view(0).parties[1].lv else (-1, 4)

    def turns(self, eagerness=0.5):
        """Yields what the first seat might press next, or nothing."""
        battle, dice = self.battle, self.dice
        for _ in range(TURNS):
            battle.advance(battle.now + between(dice, 1, 2500))
            if battle.actions(1) and dice() < 0.3:
                battle.submit(1, pick(dice, battle.actions(1)))
            if battle.outcome:
                return
            yield pick(dice, battle.actions(0)) if dice() < eagerness else ""


@pytest.fixture
def table(ruleset, seed, surprises):
    return Table(ruleset, seed)


def test_nothing_moves_wraps_or_is_cut(table, monkeypatch):
    cut, real, shapes = set(), widths.one_line, {0: set(), None: set()}

    def one_line(text):
        if real(text) != text:
            cut.add(text)
        return real(text)

    for module in (widths, compose):
        monkeypatch.setattr(module, "one_line", one_line)
    for action in table.turns():
        if action and table.battle.submit(0, action) and table.battle.outcome:
            break
        for seat, seen in shapes.items():
            screen = table.screen(seat)
            lines = screen.body.split("\n")
            seen.add((*(re.match("(-# |## )?", line)[0] for line in lines), *map(len, screen.rows)))
            assert all(line.strip() and widths.width(line) <= widths.LINE for line in lines), screen.body
            ids = [button.id for row in screen.rows for button in row]
            assert len(set(ids)) == len(ids) and max(map(len, screen.rows)) <= 5
        for overlay in (Overlay(asking=True), Overlay(help_page=1), Overlay(ignored=True)):
            assert list(map(len, table.screen(0, overlay).rows)) == list(map(len, table.screen(0).rows))
    assert not cut, "\n".join(sorted(cut)[:: len(cut) // 6 + 1])
    assert [len(seen) for seen in shapes.values()] == [1, 1]


def test_a_press_is_named_and_shows_on_its_button_and_nowhere_else(table, ruleset):
    battle, t, taken = table.battle, table.t, 0
    for action in filter(None, table.turns()):
        names = names_of(table, action)
        others, events = [(each.body, each.rows) for each in map(table.screen, table.others)], len(battle.events)
        if not battle.submit(0, action) or battle.outcome:
            continue
        taken += 1
        resolved = len(battle.events) > events
        shown = table.screen(0).body.split("\n")
        answer = shown[table.last_round()[0]] if ruleset == "mercy" and resolved else table.answer()
        bold = [each.replace("\\", "").replace("\u200b", "") for each in re.findall(r"\*\*((?:\\.|[^*])+)\*\*", answer)]
        bold = bold or [name for name in names if name in answer.replace("\\", "")]  # a long name goes without
        assert (
            answer == t("formation.unfocused")
            if not names
            else any(
                name == each or (each.endswith("…") and name.startswith(each[:-1])) for each in bold for name in names
            )
        ), (action, names, answer)
        if not resolved and not (ruleset == "formation" and action[0] == "f"):  # all can see whom a team attacks
            assert [(each.body, each.rows) for each in map(table.screen, table.others)] == others
            if ruleset == "formation":  # one button calls a skill and takes the call back
                action = {"s": "h", "h": "s"}[action[0]] + action[1:]
            (button,) = [each for row in table.screen(0).rows for each in row if each.id == f"move:1:0:{action}"]
            chosen = not (ruleset == "formation" and action[0] == "s")
            assert (button.style is Style.GREEN) == chosen
            if ruleset == "formation":
                assert bool(re.search("Cancel|Undo|Anular", button.label)) == chosen
    assert taken


def names_of(table, action):
    t, view, scene = table.t, table.battle.view(0), Scene(table.t, table.live.record, 0)
    match table.battle.setup.ruleset, action[0], action[1:]:
        case "tempo", "m", index:
            return [t.move(view.corners[0].moves[int(index)].move.id)]
        case "tempo", "s", slot:
            return [scene.label(0, int(slot))]
        case "tempo", "f", _:
            return [t("tempo.feint")]
        case "tempo", "g", _:
            return [t("tempo.guard")]
        case "formation", "f", slot:
            return [scene.label(1, int(slot))] if slot else []
        case "formation", "s" | "h", slot:
            return [t(f"formation.name.{view.teams[0].creatures[int(slot)].skill}")]
        case "mercy", "l", _:
            return [str(int(action[-1]) + 1)]
    return [t(action if "." in action else f"mercy.{action}")]


def test_readiness_and_results_are_those_of_the_battle(table, ruleset):
    battle, pressed, checked = table.battle, None, 0
    for action in table.turns(eagerness=0.2):
        view = battle.view(0)
        buttons = {each.id.split(":")[-1]: each for row in table.screen(0).rows for each in row}
        for name, ready in readiness(ruleset, view).items():
            if buttons[name].style is not Style.GREEN:
                assert (buttons[name].style is Style.BLUE) == ready
                if ruleset == "formation":
                    label = buttons[name].label.strip("\u2007\u2009\u200b")  # not by colour alone
                    told = r"^Use |^Usar |(!| [A-E]| all| lowest| ally| geral| pior| aliado)$"
                    assert bool(re.search(told, label)) == ready
                else:  # a long name leaves no room for the wait
                    assert not (ready and re.search(r"\ds", buttons[name].label))
        if ruleset == "mercy":
            assert (buttons["spare"].style is Style.BLUE) == ("**" in table.screen(0).body.split("\n")[2])
            shown = table.screen(0).body.split("\n")
            did, cost = (set(map(int, re.findall(r"\d+", shown[place]))) for place in table.last_round())
            latest = [each for each in battle.events if each.at and each.at == view.began_at]
            lost = {sum(each.amount for each in latest if not each.side and each.kind in kinds) for kinds in HARMS}
            dealt = [each.amount for each in latest if each.side and each.kind is Kind.HIT]
            assert set(dealt) <= did and lost - {0} <= cost
            checked += bool(latest)
        elif pressed and (dealt := damage_of(battle, pressed)):
            assert table.t.whole(dealt) in re.findall(r"\d+", table.answer()), (pressed, table.answer())
        if action and battle.submit(0, action):
            pressed = action
    assert checked or ruleset != "mercy"


HARMS = ((Kind.HIT,), (Kind.BULLET, Kind.HURT))


def readiness(ruleset, view):
    if ruleset == "tempo":
        own, foe = view.corners
        moves = {f"m{index}": not each.ready_in for index, each in enumerate(own.moves) if each.move is not own.winding}
        if foe.winding:  # a guard need only be ready by the blow, and is off if it cannot be
            return moves | ({"g": True} if view.can_guard(0) else {})
        return moves | {"g": not own.guard_in}
    if ruleset == "formation":
        team = enumerate(view.teams[0].creatures)
        return {f"s{slot}": not (each.charged_in or each.stunned) for slot, each in team if each.hp and not each.called}
    return {}


def damage_of(battle, action):
    """From the battle's own log: all the hits of the moment at which the press was carried out."""
    view = battle.view(0)
    if battle.setup.ruleset == "tempo":
        led_to = view.corners[0].press.events if action[0] == "m" else ()
    else:
        led_to = view.teams[0].creatures[int(action[1:])].answer if action[0] == "s" else ()
        led_to = led_to if led_to and battle.now - led_to[-1].at <= RESULT_MS else ()
    hits = (Kind.HIT, Kind.CRITICAL)
    moments = {(each.at, each.ref, each.by) for each in led_to if each.kind in hits and each.edge}
    return sum(
        each.amount
        for each in battle.events
        if each.side and each.kind in hits and (each.at, each.ref, each.by) in moments
    )
