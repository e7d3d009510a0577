"""What mercy's panel says of a round, against what the round then does."""

import itertools
import re

import pytest

from cogs.live.painters.mercy import explain, paint
from cogs.live.painters.mercy_controls import HALF_LABEL, ITEM_LABEL, LANE_LABEL
from cogs.ui.battle.scene import Scene
from cogs.ui.screen import Style
from cogs.ui.text import Text
from cogs.ui.widths import LINE, label_width, width
from config.catalogue import catalogue
from engine.combat.dice import dice_from, pick
from engine.combat.events import Kind
from engine.combat.mercy.gear import ACTS, ITEMS
from engine.combat.mercy.kit import Monster, Soul
from engine.combat.mercy.outlook import leader
from engine.content.pack.files import bundled_pack
from engine.game.core.live_battles import BattleRecord, Participant
from engine.game.duels.kinds import Duel
from tests.engine.combat.mercy.builders import battle, clash, exchange

MONSTER, JUDGE = Monster(hp=90, attack=9, df=24), Monster(hp=90, attack=1, df=24, karma=True)
BOSS = Monster(hp=200, attack=3, df=24, strike=18)
FOES = (None, MONSTER, JUDGE, BOSS)
LADEN = Soul(lv=12, items=(*ITEMS,))


def scene_of(fight, language="en"):
    seats = (Participant(1, 1, "Ana"), Participant(2, 2, "Bo"))
    return Scene(Text(language, bundled_pack()), BattleRecord(1, 1, Duel(rated=False), fight.setup, seats), 0)


def panel_of(fight, language="en"):
    return paint(fight.view(0), scene_of(fight, language), fight)


def labels(fight):
    buttons = itertools.chain(*panel_of(fight).rows)
    return {each.id.split(":")[-1]: each.label.strip("\u200b\u2009") for each in buttons}


def rounds(foe=None, own=None, seeds=6):
    """Yields the battle at the start of each exchange, with a lane and a deed to try in it."""
    for seed in range(seeds):
        fight, dice = battle(own, foe, seed), dice_from(seed)
        while not fight.outcome:
            lanes = [each for each in fight.actions(0) if each.startswith("lane.")]
            due = fight.now + fight.view(0).resolves_in
            yield fight, pick(dice, lanes), pick(dice, fight.actions(0)[len(lanes) :])
            fight.advance(due)


def latest(fight, side, *kinds):
    return [each for each in fight.view(0).last_exchange if each.side == side and each.kind in kinds]


@pytest.mark.parametrize("foe", FOES)
def test_a_lane_costs_what_its_button_says(foe):
    seen = set()
    for fight, lane, deed in rounds(foe, LADEN):
        fight.submit(0, deed)
        fight.submit(1, "spare")  # a duellist's other picks can move the cost
        said = labels(fight)[lane]
        exchange(fight, lane)
        if fight.outcome and fight.vitals(0)[0].hp:  # it may have ended before the volley
            continue
        lost = sum(each.amount for each in latest(fight, 0, Kind.BULLET, Kind.HURT))
        lost -= sum(each.amount for each in latest(fight, 0, Kind.HEAL))
        seen.add(said[0])
        if not fight.vitals(0)[0].hp:
            assert said == "fatal"
        else:
            assert said in ([f"{-lost:+}".replace("-", "−")] if lost else ["0", "safe" if foe else "0"])
    assert "−" in seen and len(seen) > 1


@pytest.mark.parametrize("foe", FOES)
def test_fight_acts_and_mercy_do_what_their_buttons_say(foe):
    seen = set()
    for fight, lane, deed in rounds(foe, seeds=12):
        fight.submit(0, lane), fight.submit(1, "spare")
        said, before = labels(fight)[deed].partition(": ")[2], fight.view(0).parties[1]
        exchange(fight, deed)
        after, hits = fight.view(0).parties[1], latest(fight, 1, Kind.HIT)
        if fight.outcome and fight.outcome.winner == 1:
            continue
        seen.add(said[:3])
        assert (said == "blocked") <= bool(latest(fight, 0, Kind.BROKEN))
        assert ("mercy" in said) <= bool(latest(fight, 0, Kind.CALM))
        assert (said in ("win now", "may win", "knockout")) <= bool(fight.outcome)
        assert (said == "too soon") <= (not latest(fight, 1, Kind.SPARE))
        if span := re.fullmatch(r"hit (\d+)–(\d+)", said):
            assert int(span[1]) <= hits[0].amount <= int(span[2])
        if foe and (gain := re.search(r"\+(\d+)%", said)):
            assert int(100 * after.mercy) - int(100 * before.mercy) == int(gain[1])
    assert {"hit", "mer", "too"} <= seen and ("blo" in seen) == (foe is BOSS)


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize("foe", FOES)
def test_no_line_is_cut_or_added(foe, language):
    shapes = set()
    for fight, *presses in rounds(foe, seeds=4):
        for action in presses:
            panel = panel_of(fight, language)
            shapes.add((len(panel.lines), len(panel.log), *map(len, panel.rows)))
            for line in (*panel.lines, panel.answer, *panel.log):
                assert width(line) <= LINE and not line.endswith("…"), line
            fight.submit(0, action)
    assert len(shapes) == 1


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_every_sentence_and_label_fits_with_every_name(language):
    t = Text(language, bundled_pack())
    acts, items = [t(f"act.{each}") for each in ACTS], [t(f"item.{each}") for each in ITEMS]
    meals = [t(f"item.{each}") for each in ("cheese_bun", "corn_cake", "bean_feast")]
    fight, spare = [t("mercy.fight")], [t("mercy.spare")]
    named = dict.fromkeys(("hit", "miss", "fight", "finish"), fight) | dict.fromkeys(
        ("ate", "used", "deed", "both"), items
    )
    named |= dict.fromkeys(("refused", "too_soon", "win", "try"), spare) | dict.fromkeys(
        ("item", "gone", "full"), meals
    )
    named |= dict.fromkeys(("broken", "blocked"), acts + spare)
    figures = {"amount": 24, "lane": 4, "lanes": "2–4", "wait": "30s", "percent": 99, "did": ""}
    over = []
    for key in catalogue(language):
        if not (found := re.fullmatch(r"mercy\.(threat|pick|last|unpicked|theirs|button)\.(\w+)", key)):
            continue
        table, name = found.groups()
        for text in {t(key, deed=deed, **figures) for deed in named.get(name, acts)}:
            if table == "button":
                lane = name in ("safe", "fatal")
                room = LANE_LABEL if lane else LINE if name in ("bag", "empty") else HALF_LABEL
                fits = label_width(text) <= (ITEM_LABEL if named.get(name) is meals else room) + 3
            else:
                text = t("mercy.theirs.brief", did=text, amount=24) if table == "theirs" else text
                fits = width(text if text.startswith("⚠️") or table == "pick" else f"-# {text}") <= LINE
            over += [text] * (not fits)
    assert not over, "\n".join(over)


def test_an_act_that_is_offered_again_keeps_its_button():
    was, kept = [], 0
    for fight, _, deed in rounds(MONSTER):
        now = [each.id for each in panel_of(fight).rows[1]]
        for act in {*was} & {*now} if fight.view(0).exchange > 1 else ():
            kept += 1
            assert was.index(act) == now.index(act)
        was = now
        fight.submit(0, deed)
    assert kept > 3


def test_an_item_has_one_name_on_its_button_and_in_its_result():
    fight = battle(Soul(lv=12, hp=30, items=("cheese_bun",)), MONSTER)
    assert labels(fight)["item.cheese_bun"] == "Cheese Bun: +12 HP"
    exchange(fight, "item.cheese_bun")
    assert panel_of(fight).log == ["-# Your **Cheese Bun** healed 12 HP."]
    assert labels(fight)["item.cheese_bun"] == "No Cheese Bun"


@pytest.mark.parametrize(
    ("own", "foe", "line", "words"),
    [
        ((1, "act"), (2, "fight"), 0, "A FIGHT broke your"),
        ((1, "spare"), (2, "fight"), 0, "A FIGHT broke your **MERCY**"),
        ((0, "act"), (2, "fight"), 0, "calmed it extra."),
        ((0, "act"), (2, "act"), 0, "calmed it."),
        ((1, "fight"), (2, "act"), 1, "You broke their"),
        ((0, "fight"), (2, "act"), 1, "calmed extra"),
    ],
)
def test_the_panel_says_who_won_the_guess(own, foe, line, words):
    assert words in panel_of(clash(battle(), own, foe)).log[line]


def test_a_duel_tells_the_rivals_fight_from_the_volley():
    seen = set()
    for fight, lane, _ in rounds():
        blow, volley = (sum(each.amount for each in latest(fight, 0, kind)) for kind in (Kind.HIT, Kind.BULLET))
        told = panel_of(fight).log[1]
        seen.add((bool(blow), bool(volley)))
        assert (f"FIGHT took {blow}" in told) == bool(blow)
        assert bool(re.search(rf"bullets\D+{volley}\.", told)) == bool(volley)
        fight.submit(0, lane)
    assert {(True, True), (True, False), (False, False)} <= seen


def test_a_bosss_blow_is_named_and_its_lane_is_red():
    for fight, _, _ in rounds(BOSS, seeds=2):
        panel, boss = panel_of(fight), fight.view(0).parties[1]
        assert (f"strikes lane {boss.lane + 1}" in "".join(panel.lines)) == boss.striking
        assert [each.style is Style.RED for each in panel.rows[0]] == [
            boss.striking and boss.lane == n for n in range(5)
        ]


def test_a_slowing_lane_says_so_once_picked_even_with_a_bag():
    fight = battle(LADEN, MONSTER, slow_chance=1)
    (lane,) = (each for each in range(5) if any(beat[each] == "~" for beat in fight.view(0).parties[0].incoming))
    fight.submit(0, f"lane.{lane}")
    assert f"Lane **{lane + 1}** slows you" in panel_of(fight).answer


def test_the_side_nearer_to_sparing_leads_though_it_has_less_hp():
    fight = battle(Soul(lv=12, hp=50), Soul(lv=12), calm_percent=60, duel_attack=1)
    assert leader(fight.view(0), 60_000) == 1
    clash(fight, (2, "act"), (2, "spare"))
    assert fight.health(0) < fight.health(1) and leader(fight.view(0), 60_000) == 0
    assert leader(fight.view(0), 1000) == 1  # the time is up before another exchange
    assert leader(battle().view(0), 60_000) is None


def test_help_gives_the_battles_own_figures_and_the_rivals_picks():
    fight = clash(battle(break_lanes=3, answer_factor=1.5), (2, "fight"), (2, "spare"))
    told = "".join(explain(fight.view(0), scene_of(fight)))
    assert "up to 3 lanes away" in told and "counts ×1.5" in told and "-# MERCY, from " in told
