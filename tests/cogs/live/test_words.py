"""Words, not signs: what every painter keeps to, for every bundled name in both languages."""

import dataclasses
import itertools
import re
import unicodedata

import pytest

from cogs.live.compose import frame
from cogs.live.painters.tempo_buttons import controls
from cogs.live.panel import HALF_BUTTON, steady
from cogs.ui.battle.scene import Scene
from cogs.ui.emojis import BAR_KEYS, portrait_key
from cogs.ui.markup import ELEMENT_ICONS
from cogs.ui.screen import Button
from cogs.ui.screens.battles.draft import LABEL_PIXELS
from cogs.ui.screens.boards.board import BoardView, _line
from cogs.ui.screens.twists import ICONS, twist_name
from cogs.ui.text import Text
from cogs.ui.widths import LINE, padded, width
from engine.combat.dice import dice_from, pick
from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS
from engine.combat.setup import Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.combat.tempo.view import MoveView
from engine.content.rules.model import Rules
from engine.game.core.live_battles import BattleRecord, LiveBattle, Participant
from engine.game.duels.kinds import Duel
from engine.game.rankings.board_kinds import MEMBER_KINDS
from engine.game.rankings.leaderboards import Standing
from engine.game.tower.progress import TowerFloor
from engine.game.wild.captures import Encounter
from engine.game.wild.encounters import Wild
from tests.engine.combat.formation.test_raid import PACK, raid
from tests.support.playing import message_ref

MOST_SIGNS = 5
FREE = {*"".join(ELEMENT_ICONS.values()), *"▰▱"}
RULES = Rules()
pytestmark = [pytest.mark.usefixtures("surprises"), pytest.mark.parametrize("language", ["en", "pt-BR"])]


def widest_first(things, name):
    return itertools.cycle(sorted(things, key=lambda each: -width(name(each))))


def battles(style, t):
    """With the widest names of the pack, since a narrower one fits where they do. Three kinds of battle take turns."""
    size = 5 if style == "raid" else RULES.team_size(style)
    species = widest_first(PACK.species.values(), lambda each: each.name)
    moves = widest_first(PACK.moves.values(), lambda each: t.move(each.id))
    twists, ana = widest_first(ICONS, lambda each: twist_name(t, each)), Participant(1, 1, "Ana")

    def team():
        fighters = [PACK.fighter(each, 50, AVERAGE_ROLLS) for each in itertools.islice(species, size)]
        if style == "tempo":
            fighters = [dataclasses.replace(e, moves=tuple(next(moves) for _ in e.moves)) for e in fighters]
        return Side(tuple(fighters))

    for seed in range(2 if style == "raid" else 6):
        own, foe, kind, people = team(), team(), Duel(rated=True), (ana, Participant(2, 2, "Beto"))
        if style == "raid":
            setup = raid(own.fighters, seed)
            yield kind, setup, (*[ana] * (len(setup.seats) - 1), Participant())
            continue
        if seed % 3 == 1:
            stakes = {"run": 1, "floor": 120, "boss": False, "gold": 0, "exp": 0, "name": "", "zone": None}
            kind = TowerFloor(**stakes, stray=False, twists=[next(twists) for _ in range(1 + seed % 2)])
        elif seed % 3 == 2:
            foe = Side(foe.fighters[:1], wild=True)
            wild = Wild(species=foe.fighters[0].species, level=50, rolls=AVERAGE_ROLLS)
            balls = {"woven": 9, "amber": 9}
            kind = Encounter(wild=wild, rules=RULES.capture, sure=False, energy=1, outmatched=seed % 2, balls=balls)
        yield kind, RULES.setup(style, seed, (own, foe)), people if seed % 3 == 0 else (ana, Participant())


def signs_in(text):
    return {each for each in text if unicodedata.category(each) == "So" or each in "›→"} - FREE


@pytest.mark.parametrize("style", [*RULESETS, "raid"])
def test_no_name_is_cut_and_a_panel_has_at_most_five_signs(style, language):
    t, cut = Text(language, PACK), set()
    t.emojis.mentions = {key: f"<:{key}:1>" for key in (*BAR_KEYS, *map(portrait_key, PACK.species))}
    for kind, setup, people in battles(style, t):
        battle, dice = Battle(setup), dice_from(setup.seed, language)
        live = LiveBattle(BattleRecord(1, 1, kind, setup, people), battle, message_ref())
        for_viewers = {seat: set() for seat in (0, None)[: 1 + kind.is_duel]}
        while not battle.outcome and battle.now < 70_000:
            for seat, signs in for_viewers.items():
                screen = frame(Scene(t, live.record, seat), live)
                shown = [*screen.body.split("\n"), *(each.emoji + each.label for row in screen.rows for each in row)]
                cut |= {each for each in shown if "…" in each}
                signs |= signs_in("".join(shown))
                assert len(signs) <= MOST_SIGNS, (kind.id, signs)
            if actions := battle.actions(0):
                battle.submit(0, pick(dice, actions))
            battle.advance(battle.now + 4000 + int(6000 * dice()))
    assert not cut, "\n".join(sorted(cut))


def test_every_move_and_species_fits_its_button(language):
    t = Text(language, PACK)
    for name in (*map(t.move, PACK.moves), *map(t.species, PACK.species)):
        assert name in steady(Button("", name, "🔁"), HALF_BUTTON).label
    assert all(name in padded(name, LABEL_PIXELS) for name in map(t.species, PACK.species))


def test_no_sentence_about_a_move_cuts_the_longest(language):
    t = Text(language, PACK)
    longest = max(map(t.move, PACK.moves), key=width)
    keys = ("next", "queued", "held", "cut", "dropped", "hit", "critical", "felled", "immune", "miss", "heal", "shield")
    for key in (*keys, "hurt", "used"):
        assert width(t(f"answer.{key}", name=longest, wait="15s", amount=999).replace("**", "")) <= LINE, key


def test_every_note_on_a_feint_has_room_to_show(language):
    t = Text(language, PACK)
    for key in ("note.feint", "note.feint_futile", "note.waiting", "habit"):
        assert width(f"-# {t(f'tempo.{key}', times=5, chances=5)}") <= LINE, key


def test_no_row_of_a_board_wraps(language):
    t = Text(language, PACK)
    for kind, rank in itertools.product(MEMBER_KINDS, (1, 9999, None)):
        figures = dict.fromkeys(Standing._fields, 999) | {"rank": rank, "name": "W" * 32, "score": 9999}
        row = _line(t, BoardView("tempo", kind, 0, 1, {}), Standing(**figures), marked=True)
        assert width(re.sub("`", "", row)) <= LINE and "**W" in row, row


def test_no_status_is_promised_against_a_foe_that_has_one(language):
    t, setup = Text(language, PACK), next(battles("tempo", Text(language, PACK)))[1]
    scene, view = Scene(t, BattleRecord(1, 1, Duel(rated=True), setup, (Participant(),) * 2), 0), Battle(setup).view(0)
    own, foe = view.corners
    own = own._replace(moves=[MoveView(PACK.moves["pins_and_needles"], 0, 1)])
    burning = foe._replace(team=[each._replace(status="burn", status_left=3000) for each in foe.team])
    told = [str(controls(scene, view._replace(corners=(own, each)), auto=False)) for each in (foe, burning)]
    assert ["paral" in each for each in told] == [True, False]


def test_an_attack_that_is_not_ready_keeps_its_element(language):
    t, setup = Text(language, PACK), next(battles("tempo", Text(language, PACK)))[1]
    scene, view = Scene(t, BattleRecord(1, 1, Duel(rated=True), setup, (Participant(),) * 2), 0), Battle(setup).view(0)
    move = min((each for each in PACK.moves.values() if each.power), key=lambda each: len(t.move(each.id)))
    own = view.corners[0]._replace(moves=[MoveView(move, 2000, 1)])
    rows, _ = controls(scene, view._replace(corners=(own, view.corners[1])), auto=False)
    assert rows[0][0].emoji == ELEMENT_ICONS[move.element] and "2s" in rows[0][0].label
