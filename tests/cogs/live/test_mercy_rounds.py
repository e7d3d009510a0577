"""What mercy's panel says of a round, against what the round did."""

import itertools

import pytest

from cogs.live.painters.mercy import explain, paint
from cogs.ui.battle.scene import Scene
from cogs.ui.text import Text
from cogs.ui.widths import LINE, width
from config.catalogue import catalogue
from engine.combat.dice import dice_from, pick
from engine.combat.events import Kind
from engine.combat.mercy.kit import Monster, Soul
from engine.content.pack.files import bundled_pack
from engine.game.core.live_battles import BattleRecord, Participant
from engine.game.duels.kinds import Duel
from tests.engine.combat.mercy.builders import battle, clash

BOSS = Monster(hp=200, attack=3, df=24, strike=18)
FOES = (None, Monster(hp=90, attack=9, df=24), Monster(hp=90, attack=1, df=24, karma=True), BOSS)


def rounds(foe=None, language="en", own=None):
    """The panel and the view at the start of each exchange of a few random battles."""
    t = Text(language, bundled_pack())
    for seed in range(12):
        fight, dice = battle(own, foe, seed), dice_from(seed)
        seats = (Participant(1, 1, "Ana"), Participant(2, 2, "Bo"))
        scene = Scene(t, BattleRecord(1, 1, Duel(rated=False), fight.setup, seats), 0)
        while not fight.outcome:
            view = fight.view(0)
            yield paint(view, scene, fight), view
            fight.submit(0, pick(dice, fight.actions(0)))
            fight.advance(fight.now + view.resolves_in)


def test_a_duel_tells_the_rivals_fight_from_the_volley():
    seen = set()
    for panel, view in rounds():
        blow, volley = (
            sum(each.amount for each in view.last_exchange if each.kind is kind and not each.side)
            for kind in (Kind.HIT, Kind.BULLET)
        )
        seen.add((bool(blow), bool(volley)))
        assert (f"FIGHT took {blow}" in panel.log[1] or f"{blow} to FIGHT" in panel.log[1]) == bool(blow)
        assert ("grid" in panel.log[1] and f" {volley}" in panel.log[1]) == bool(volley)
    assert {(True, True), (True, False), (False, False)} <= seen


@pytest.mark.parametrize("foe", FOES)
def test_the_last_line_gives_the_meters_move(foe):
    for (_, before), (panel, view) in itertools.pairwise(rounds(foe)):
        if view.exchange > 1:
            change = int(100 * view.parties[1].mercy) - int(100 * before.parties[1].mercy)
            cause = "wounds" if change > 0 and ("broken" in panel.log[0] or "too soon" in panel.log[0]) else "mercy"
            assert panel.log[0].partition(f"; {cause} ")[2] == (f"{change:+}%".replace("-", "−") if change else "")


def test_an_act_that_is_offered_again_keeps_its_button():
    kept = 0
    for (before, _), (panel, view) in itertools.pairwise(rounds(FOES[1])):
        was, now = ([button.id for button in each.rows[1]] for each in (before, panel))
        for act in {*was[:2]} & {*now} if view.exchange > 1 else ():
            kept += 1
            assert was.index(act) == now.index(act)
    assert kept > 5


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize("foe", FOES)
def test_nothing_is_cut_and_no_line_is_added(foe, language):
    acts = {text for key, text in catalogue(language).items() if key.startswith("act.")}
    for panel, _ in rounds(foe, language):
        assert len(panel.lines) + len(panel.log) == (11 if foe else 13)
        for line in (*panel.lines[4:], panel.answer, *panel.log):
            assert width(line) <= LINE and not line.endswith("…"), line
        assert all(any(each.label.startswith(act) for act in acts) for each in panel.rows[1][:2])


def test_an_item_and_ones_own_meter_are_named():
    panel, _ = next(rounds())
    assert panel.rows[1][2].label.startswith("Heal") and "🧀 Cheese Bun: HP +12" in panel.log[1]
    assert panel.lines[4].endswith("danger 0%")
    panel, _ = next(rounds(own=Soul(lv=1, items=("chili_drop",))))
    assert panel.rows[1][2].label.startswith("Use")


def scene_of(fight):
    seats = (Participant(1, 1, "Ana"), Participant(2, 2, "Bo"))
    return Scene(Text("en", bundled_pack()), BattleRecord(1, 1, Duel(rated=False), fight.setup, seats), 0)


@pytest.mark.parametrize(
    ("own", "foe", "line", "words"),
    [
        ((1, "act"), (2, "fight"), 0, "was broken"),
        ((1, "spare"), (2, "fight"), 0, "was broken"),
        ((0, "act"), (2, "fight"), 0, "calmed ×2"),
        ((0, "act"), (2, "act"), 0, "calmed it"),
        ((1, "fight"), (2, "act"), 1, "broke their pick"),
        ((0, "fight"), (2, "act"), 1, "act counted ×2"),
    ],
)
def test_the_panel_says_who_won_the_guess(own, foe, line, words):
    fight = clash(battle(), own, foe)
    assert words in paint(fight.view(0), scene_of(fight), fight).log[line]


def test_the_rivals_last_picks_stand_beside_its_board():
    icons = {"fight": "⚔️", "spare": "💛"}
    for panel, view in rounds():
        picks = view.parties[1].picks
        assert ("Foe did" in panel.lines[-3]) == bool(picks)
        assert panel.lines[-2].endswith("".join(icons.get(each.deed, "🧀") for each in picks))
        assert panel.lines[-1].endswith("🛡️" * len(picks))  # the rival is on standing orders


def test_a_bosss_blow_is_marked_and_costs_what_the_panel_said():
    struck = 0
    for (before, was), (_, view) in itertools.pairwise(rounds(BOSS)):
        assert ("🟥" in "".join(before.lines)) == was.parties[1].striking
        for each in view.last_exchange:
            if each.kind is Kind.BULLET and each.terms[0] == BOSS.strike:
                struck += 1
                assert f"its FIGHT: −{each.amount} HP" in before.lines[6]
    assert struck


def test_help_gives_the_battles_own_range_and_factor():
    fight = battle(break_lanes=3, answer_factor=1.5)
    assert "up to 3 lanes away" in (told := "".join(explain(fight.view(0), scene_of(fight)))) and "counts ×1.5" in told
