"""A panel's sentences, in the states where they could mislead."""

import pytest

from cogs.live.compose import RING, Overlay, frame
from cogs.ui.battle.scene import Scene
from cogs.ui.text import Text
from engine.combat.kernel import Battle
from engine.combat.setup import Side
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from engine.game.core.live_battles import BattleRecord, LiveBattle, Participant
from engine.game.duels.kinds import Duel
from tests.engine.combat.builders import ONCE, fight, fighter, idler, move, trick
from tests.support.playing import message_ref

pytestmark = pytest.mark.usefixtures("surprises")


def screen(battle, overlay=RING):
    record = BattleRecord(1, 1, Duel(rated=True), battle.setup, (Participant(1, 1, "Ana"), Participant(2, 2, "Bo")))
    return frame(Scene(Text("en", bundled_pack()), record, 0), LiveBattle(record, battle, message_ref()), overlay)


def panel(battle, overlay=RING):
    return screen(battle, overlay).body


def battle_of(ruleset, own, foe, **rules):
    return Battle(Rules.model_validate({ruleset: rules}).setup(ruleset, 0, (Side((own,)), Side((foe,)))))


def test_a_sleeper_says_why_its_press_waits():
    battle = fight(idler(), fighter(trick(sleep=True)), 2100, presses=[(2100, 0, "m0")], stun_seconds=3)
    assert "**Tap** waits 3s" in panel(battle) and "Next" not in panel(battle)


def test_a_move_that_others_will_go_before_is_not_called_next():
    own = fighter(move("slow", cooldown=9000), move())
    assert "Queued: **Slow** · 9s" in panel(fight(own, idler(), 2100, presses=[(2100, 0, "m0")]))
    assert "Next: **Tap**" in panel(fight(own, idler(), 2100, presses=[(2100, 0, "m1")]))


def test_a_second_wind_up_waits_for_the_first():
    own = idler(move("first", windup=4000), move("second", windup=4000))
    assert "Queued: **Second** · 4s" in panel(fight(own, idler(), 2100, presses=[(0, 0, "m0"), (2100, 0, "m1")]))


def test_a_guard_that_was_pierced_does_not_deny_the_blow():
    foe = fighter(move(windup=1500, cooldown=ONCE, pierce=True))
    assert "Your **Guard** is over" in panel(fight(idler(), foe, 9000, presses=[(3000, 0, "g")]))


SLAM = move("slam", windup=4000, cooldown=10_000)


@pytest.mark.parametrize(
    ("presses", "until", "said"),
    [
        ([(3000, 0, "g")], 3000, "Your **Guard** waits in secret"),
        ([(3000, 0, "g")], 3000, "Your guard will block most of it"),
        ([(3000, 0, "g")], 6000, "Your **Guard** blocked **37**"),
        ([(3000, 0, "g"), (6000, 0, "m0")], 6000, "Queued: **Tap** · 3s"),
        ([(3000, 0, "g"), (3000, 1, "f")], 6000, "A feint broke your **Guard**"),
        ([(3000, 1, "f")], 6000, "Feints lately: 1 of 1"),
        ([(3000, 0, "g"), (4000, 1, "s1")], 4000, "Your **Guard** was not spent"),
    ],
)
def test_a_guard_is_told_as_it_went(presses, until, said):
    assert said in panel(fight(idler(), [fighter(SLAM), idler()], until, presses=presses))


@pytest.mark.parametrize(
    ("answers", "until", "said"),
    [
        ([], 3000, "Secret **Feint** ends in 3s"),
        ([], 6000, "Your **Feint** met no guard"),
        ([(3000, 1, "g")], 6000, "Your **Feint** broke a guard"),
        ([(4000, 1, "m0")], 6000, "Your **Feint** was cut short"),
    ],
)
def test_a_feint_is_told_as_it_went(answers, until, said):
    battle = fight(fighter(SLAM), idler(trick(interrupt=True)), until, presses=[(3000, 0, "f"), *answers])
    assert said in panel(battle)


def test_a_feint_is_offered_with_the_foes_guards_or_with_word_that_none_can_come():
    assert "it guarded lately: 1 of 1" in panel(fight(fighter(SLAM), idler(), 12_000, presses=[(3000, 1, "g")]))
    assert "It cannot guard" in panel(fight(fighter(SLAM), idler(), 6000, presses=[(3000, 0, "f"), (3000, 1, "g")]))


def test_a_warning_hides_neither_the_players_own_blow_nor_what_a_feint_costs():
    shown = panel(fight(fighter(move("heave", windup=4000)), fighter(SLAM), 3000))
    assert "⚠️ **Slam**" in shown and "Heave (auto) lands in 3s" in shown and "Feint drops your blow" in shown


def test_a_guard_says_how_little_it_takes_off_ordinary_hits():
    assert "blocks 30% for 4s" in panel(fight(idler(), idler(), 3000, presses=[(3000, 1, "g")], guard_factor=0.7))


def test_a_switch_is_not_told_once_that_creature_has_fallen():
    battle = fight([idler(), idler()], fighter(move(power=9000, cooldown=ONCE, windup=4000)), 3000)
    battle.submit(0, "s1"), battle.advance(5000)
    assert "You sent in" in panel(battle)
    battle.advance(7000)
    assert not battle.vitals(0)[1].hp and "You sent in" not in panel(battle)


def test_a_tap_that_replaces_a_queued_switch_says_so():
    team, switch = [idler(), idler()], (100, 0, "s1")
    assert "Switch to Tester" in panel(fight(team, idler(), 200, presses=[switch, (200, 0, "m0")]))
    assert "cancelled" not in panel(fight(team, idler(), 3000, presses=[switch, (3000, 0, "m0")]))


def test_a_move_is_not_told_with_two_amounts_at_once():
    shown = panel(fight(fighter(), idler(), 9000, presses=[(0, 0, "m0")]))
    assert "Your **Tap** hit for" in shown and "Your Tap hit for" not in shown


def test_a_move_that_is_not_ready_says_when_it_will_be():
    battle = fight(fighter(move("slow", cooldown=9000)), idler(), 2100)
    assert screen(battle).rows[0][0].label.startswith("Slow in 9s")


def test_a_threat_is_answered_only_with_what_can_be_done():
    early_guard = [(0, 0, "g")]
    late = fighter(move("wait", cooldown=ONCE, windup=1), move("slam", windup=4000, cooldown=10_000))
    assert "Tap **Guard** to block" in panel(fight(idler(), fighter(SLAM), 3000))
    assert "Guard ends too soon: keep attacking" in panel(fight(idler(), late, 4500, presses=early_guard))
    assert "Guard ends too soon: switch" in panel(fight([idler(), idler()], late, 4500, presses=early_guard))
    assert "No guard in time" in panel(fight(idler(), late, 4500, presses=early_guard, guard_seconds=1))


def test_a_knockout_names_its_blow_even_under_a_threat():
    foe = fighter(move("smash", power=9000, cooldown=ONCE), SLAM)
    shown = panel(fight([idler(), idler()], foe, 5000))
    assert "Smash **knocked out Tester**" in shown and "⚠️ **Slam**" in shown


def test_a_wind_up_on_standing_orders_is_not_taken_for_the_one_that_was_cut():
    own, foe = fighter(move("heave", windup=3000, cooldown=4000)), idler(trick(interrupt=True))
    battle = fight(own, foe, 6500, presses=[(0, 0, "m0"), (2500, 1, "m0")])
    assert battle.view(0).corners[0].winding and "**Heave** was cut short" in panel(battle)


def test_a_guard_is_not_said_to_cover_a_move_that_deals_no_damage():
    battle = fight(idler(), fighter(trick(windup=1000, sleep=True)), 2500, presses=[(2500, 0, "g")])
    assert "⚠️ **Trick** hits you in **1s**\n-# No guard stops it: keep attacking." in panel(battle)


def test_a_repeated_press_is_not_told_that_its_choice_is_gone():
    battle = battle_of("formation", idler(), idler())
    battle.submit(0, "s0"), battle.submit(0, "f0")
    assert "Aiming at" in panel(battle, Overlay(ignored=True, pressed="f0"))
    assert "already chosen" in panel(battle, Overlay(ignored=True, pressed="s0"))
    assert "is gone" in panel(battle, Overlay(ignored=True, pressed="f3"))


def test_a_deed_that_the_player_did_not_pick_is_not_passed_off_as_theirs():
    battle = battle_of("mercy", fighter(), fighter())
    battle.advance(battle.view(0).resolves_in)
    assert "No pick: **FIGHT**" in panel(battle)
    battle.submit(0, "fight")
    battle.advance(battle.now + battle.view(0).resolves_in)
    assert "Your **FIGHT**" in panel(battle)


def test_help_states_the_battles_own_numbers():
    rules = {"guard_seconds": 2.5, "guard_factor": 0.7, "guard_windup_factor": 0.15, "guard_cooldown_seconds": 11}
    page = panel(fight([idler(), idler()], idler(), switch_cooldown_seconds=7, **rules), Overlay(help_page=3))
    assert "For 2.5 s, stops 85% of a ⚠️ blow and 30% of others, but you cannot act for 3 s. Once in 11 s." in page
    assert "once in 7 s" in page
    battle = fight(idler(), idler(), windup_bonus_percent=40, guard_break_stages=2)
    page = panel(battle, Overlay(help_page=4)) + panel(battle, Overlay(help_page=5))
    assert "+40% power" in page and "both defences -2" in page
    assert "up to ×2.7" in panel(battle_of("mercy", fighter(), fighter(), best_aim=2.7), Overlay(help_page=3))
    healing = battle_of("formation", idler(trick(heal=30)), idler(), heals_per_battle=4)
    assert "4 left" in panel(healing, Overlay(help_page=2))


def test_a_lead_in_mercy_is_not_passed_off_as_one_in_hp():
    battle = battle_of("mercy", fighter(), fighter())
    own, foe = battle._ring.parties
    own.hp -= 10
    assert "**You trail** ·" in panel(battle)
    foe.mercy += 40
    assert "**You lead** on mercy, not on HP" in panel(battle)


def test_the_legend_is_in_sentences_and_says_once_that_a_creature_fights_by_itself():
    for presses in ([], [(500, 0, "g")]):
        shown = panel(fight(fighter(move("jab")), idler(), 1000, presses=presses))
        assert shown.count("by itself") == 1
        notes = [each.removeprefix("-# ") for each in shown.splitlines()[-2:] if any(map(str.isalpha, each))]
        assert all(each[0].isupper() and each.endswith(".") for each in notes)
    assert "Your creature also fights by itself." in notes
