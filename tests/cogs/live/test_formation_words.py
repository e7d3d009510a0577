"""formation's sentences and labels, against what the battle does."""

import itertools
import re
from collections import Counter
from dataclasses import replace

import pytest

from cogs.live.compose import Overlay
from cogs.live.painters.formation import paint, spectate
from cogs.live.painters.formation_words import KNOCKOUT_MS
from cogs.ui.battle.move_names import move_name
from cogs.ui.battle.scene import Scene
from cogs.ui.text import Text
from cogs.ui.widths import LINE, width
from engine.combat.dice import dice_from, pick
from engine.combat.events import Kind
from engine.combat.formation.cues import Deed, cue, first_to_land
from engine.combat.formation.formula import Terms
from engine.combat.formation.skills import SkillKind
from engine.combat.kernel import Battle
from engine.combat.setup import Side
from engine.content.rules.model import Rules
from engine.game.core.live_battles import BattleRecord, Participant
from engine.game.duels.kinds import Duel
from tests.cogs.live.test_sentences import battle_of, panel
from tests.engine.combat.builders import fighter, idler, trick
from tests.engine.combat.formation.test_raid import GROWN, OF_KIND, PACK

pytestmark = pytest.mark.usefixtures("surprises")


def duel(own, foes, seed=0):
    return Battle(Rules().setup("formation", seed, (Side(tuple(own)), Side(tuple(foes)))))


def scene_of(battle, seat=0, language="en"):
    people = (Participant(1, 1, "Ana"), Participant(2, 2, "Bo"))
    return Scene(Text(language, PACK), BattleRecord(1, 1, Duel(rated=False), battle.setup, people), seat)


def played(battle, seed):
    """Every second and a half, with a careless player on the first side."""
    dice = dice_from(seed)
    while not battle.outcome:
        yield battle
        if dice() < 0.4:
            battle.submit(0, pick(dice, battle.actions(0)))
        battle.advance(battle.now + 1500)


def test_a_called_heal_waits_for_a_wound_and_keeps_its_name_when_it_was_the_last():
    battle = battle_of("formation", idler(trick(heal=30)), idler(), heals_per_battle=1)
    healer = battle._ring.teams[0].creatures[0]
    healer.charged_at = 0
    battle.submit(0, "s0")
    assert "**Heal** waits for a wound" in panel(battle)
    healer.hp -= 7
    battle.advance(1500)
    assert "**Heal** healed **7**" in panel(battle)
    assert "**Strike**" in panel(battle, Overlay(help_page=2)) and "Heal" not in panel(battle, Overlay(help_page=2))
    names = [move_name(scene_of(battle).t, battle.setup, healer.skill.move, kind) for kind in (Kind.HEAL, Kind.HIT)]
    assert names == ["Heal", "Strike"]
    battle.advance(10_000)
    assert "healed" not in panel(battle)


def test_a_stunned_creature_is_not_ready_on_either_side():
    battle = battle_of("formation", idler(), idler())
    for team in battle._ring.teams:
        team.creatures[0].charged_at, team.creatures[0].stunned_until = 0, 2000
    battle.submit(0, "s0")
    assert "**Strike** waits 2s" in panel(battle)
    assert "stunned" in panel(battle) and "Strike ready in 2s" in panel(battle, Overlay(help_page=6))


def test_a_windup_and_its_answer_are_sentences():
    battle = battle_of("formation", idler(), fighter(), charge_seconds=10)
    assert "No foe is winding up" in panel(battle)
    battle.submit(0, "f0")
    battle.advance(10_000)
    assert "’s Strike hits **your Tester** in 3s\nDon’t tap **Tester**: it will guard." in panel(battle)


def test_a_called_windup_tells_how_it_ended():
    def called(foe, until, *presses):
        battle = battle_of("formation", idler(), foe, charge_seconds=10)
        battle.submit(0, "s0")
        battle.advance(until)
        assert all(battle.submit(1, each) for each in presses)
        return panel(battle)

    assert "**Strike** lands in 3s" in called(idler(), 10_000)
    assert "**Strike** met a guard" in called(idler(), 13_000)
    assert "Stun stopped your **Strike**" in called(idler(trick(sleep=True)), 9000, "s0")


def test_four_knockouts_by_one_sweep_are_all_told():
    battle = duel(GROWN[:5], [OF_KIND[SkillKind.SWEEP]])
    sweeper, scene = battle._ring.teams[1].creatures[0], scene_of(battle)
    for each in battle._ring.teams[0].creatures[:4]:
        each.hp = 1
    for each in battle._ring._standing:
        each.attack_at = each.charged_at = each.skill_at = 60_000
    sweeper.winding, sweeper.skill_at = True, 100
    told = set()
    for now in range(100, 2 * KNOCKOUT_MS, 4000):
        battle.advance(now)
        told |= {each for each in paint(battle.view(0), scene, battle).lines if "’s Sweep" in each}
    watched = [each for each in spectate(battle.view(None), scene_of(battle, None), battle) if "’s Sweep" in each]
    for shown in (told, watched):
        assert [sum(scene.label(0, slot) in each for each in shown) for slot in range(5)] == [1, 1, 1, 1, 0]


def test_a_threat_is_met_by_doing_as_the_panel_says():
    followed = Counter()
    for seed in range(8):
        own = [replace(each, trait="") for each in (OF_KIND[SkillKind.STUN], *GROWN[seed::11][:3])]
        foes = [OF_KIND[SkillKind.STRIKE], OF_KIND[SkillKind.SWEEP]][seed % 2 :][:1]
        foes = [replace(each, stats=each.stats._replace(hp=1500)) for each in foes]
        for battle in played(duel(own, foes, seed), seed):
            view = battle.view(0)
            deed, slot, _ = cue(view, 0)
            steer = next(each for each in battle.actions(0) if each[0] == "f")
            guards = {Deed.HOLD: [], Deed.HOLD_ALL: [], Deed.TAKE_BACK: [f"h{slot}"], Deed.STEER: [steer]}
            stuns = {Deed.STUN: [f"s{slot}"], Deed.STUNNING: []}
            if deed not in guards | stuns:
                continue
            after, seen = Battle.replay(battle.setup, battle.commands, battle.now), len(battle.events)
            assert all(after.submit(0, each) for each in (guards | stuns)[deed])
            after.advance(battle.now + view.teams[1].creatures[first_to_land(view.teams[1])].lands_in)
            events = list(after.events)[seen:]
            if any(each.kind is Kind.FAINT for each in events):
                continue
            met = [each.slot for each in events if each.terms and not each.side and Terms(*each.terms).guard < 1]
            broken = any(each.kind is Kind.INTERRUPT for each in events)
            assert broken or (deed in guards and (len(met) > 1 if slot is None else slot in met)), (seed, battle.now)
            followed[deed] += 1
    assert len(followed) == 6


def test_a_stun_is_aimed_before_it_is_asked_for():
    battle = duel([OF_KIND[SkillKind.STUN]], [OF_KIND[SkillKind.STRIKE]] * 3)
    stunner, foe = battle._ring.teams[0].creatures[0], battle._ring.teams[1].creatures[2]
    battle.submit(0, "f0")
    stunner.charged_at, foe.winding, foe.aim, foe.skill_at = -20_000, True, stunner, 2500
    assert "at C, then tap" in paint(battle.view(0), scene_of(battle), battle).lines[4]
    battle.submit(0, "f2")
    assert cue(battle.view(0), 0) == (Deed.STUN, 0, 2)
    battle.submit(0, "s0")
    assert not foe.winding


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_the_longest_name_is_never_cut_and_twins_are_told_apart(language):
    longest = max(PACK.species.values(), key=lambda each: width(each.name))
    team = [replace(each, species=longest.id) for each in OF_KIND.values()]
    for size, seed in itertools.product((1, 5), range(len(team))):
        turned = (team[seed:] + team[:seed])[:size]
        own = turned if seed % 2 else [turned[0], *GROWN[seed : seed + size - 1]]
        battle = duel(own, turned[::-1], seed)
        scene, watcher = scene_of(battle, 0, language), scene_of(battle, None, language)
        for _ in itertools.islice(played(battle, seed), 40):
            shown = paint(battle.view(0), scene, battle)
            labels = [each.label for row in shown.rows[1:] for each in row]
            told = [*shown.lines, shown.answer, *spectate(battle.view(None), watcher, battle)]
            assert [each for each in (*told, *labels) if "…" in each] == []
            assert max(map(width, told)) <= LINE
            assert len(set(labels)) == size


def test_a_button_names_whom_its_skill_reaches_or_how_long_it_charges():
    battle = duel([OF_KIND[each] for each in (SkillKind.STUN, SkillKind.HEAL, SkillKind.SWEEP)], GROWN[:3])
    own, foes = (team.creatures for team in battle._ring.teams)
    own[0].charged_at, own[1].charged_at, own[2].charged_at = 0, 0, 6500
    own[2].hp -= 5
    battle.submit(0, "f2")
    scene = scene_of(battle)
    labels = " ".join(each.label for row in paint(battle.view(0), scene, battle).rows[1:] for each in row)
    assert all(each in labels for each in ("Stun C", "Heal lowest", "Sweep 7s"))
    battle.submit(0, "s0")
    assert [each.hp < each.max_hp for each in foes] == [False, False, True]
    assert f"heal {scene.label(0, 2)}." in paint(battle.view(0), scene, battle).lines[4]


def test_a_knockout_between_namesakes_says_whose_fell():
    battle = duel(GROWN[:2], GROWN[:2])
    battle._ring.teams[1].creatures[0].hp = 1
    battle.submit(0, "f0")
    while battle.vitals(1)[0].hp:
        battle.advance(battle.now + 500)
    assert "foe " in paint(battle.view(0), scene_of(battle), battle).lines[0].lower()
    assert "your " in paint(battle.view(1), scene_of(battle, 1), battle).lines[-1].lower()


def test_twins_keep_their_name_beside_a_number():
    twin = min(GROWN, key=lambda each: width(each.species))
    battle = duel([twin, GROWN[0], twin], GROWN[:1])
    scene = scene_of(battle)
    labels = [each.label for row in paint(battle.view(0), scene, battle).rows[1:] for each in row]
    called = [re.split(" (?:Strike|Sweep)", each)[0] for each in labels]
    assert paint(battle.view(0), scene, battle).rows[0][0].label.startswith(f"Aim at {scene.label(1, 0)}")
    assert set(called) == {f"{scene.label(0, 0)} 1", scene.label(0, 1), f"{scene.label(0, 0)} 3"}
