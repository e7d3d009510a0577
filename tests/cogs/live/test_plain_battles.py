"""What a newcomer reads in and around a battle is grammatical, and agrees with the buttons."""

import re

import pytest

from cogs.live.painters.formation_controls import _STATES, _labels
from cogs.live.painters.tempo import paint
from cogs.live.painters.tempo_buttons import controls
from cogs.ui.battle.result import reasons, verdict
from cogs.ui.battle.scene import Scene
from cogs.ui.text import Text
from cogs.ui.widths import LINE, width
from config.catalogue import catalogue
from engine.combat.advice import Advice
from engine.combat.formation.skills import SkillKind
from engine.combat.kernel import Battle
from engine.combat.review import review
from engine.combat.tempo.view import MoveView
from engine.content.rules.model import Rules
from engine.game.battles import store
from engine.game.core.live_battles import BattleRecord, Participant
from engine.game.duels.kinds import Duel
from tests.cogs.live.test_words import PACK, battles
from tests.support.playing import give_up

in_both = pytest.mark.parametrize("language", ["en", "pt-BR"])


def keys_with(language, pattern, *prefixes):
    found = catalogue(language).items()
    return [key for key, words in found if key.startswith(prefixes or "") and re.search(pattern, str(words))]


def opening(ruleset, language="en", rival="Bo"):
    t = Text(language, PACK)
    setup, people = next(battles(ruleset, t))[1], (Participant(1, 1, "Ana"), Participant(2, 2, rival))
    return Scene(t, BattleRecord(1, 1, Duel(rated=True), setup, people), 0), Battle(setup)


@in_both
def test_no_private_sentence_quotes_a_public_button_which_may_be_in_another_language(language):
    label = catalogue(language)["panel.controls"]
    assert set(keys_with(language, f"{label}|🎮", "match.", "raid.", "refusal.", "cup.")) == set()


def test_no_word_has_to_agree_with_a_value_that_it_cannot_know():
    assert keys_with("en", r"\b[Aa]n? \**\{") == []
    assert keys_with("pt-BR", r"(?i)(faltam|restam):? \{(wait|left|heals)") == []
    assert keys_with("en", r"\{chances\} \w") == keys_with("pt-BR", r"\{chances\} \w") == []


@in_both
def test_mercys_panel_spells_out_attack_and_defense_and_its_hints_fit(language):
    assert keys_with(language, r"\b(AT|DF)\b", "mercy.", "advice.mercy.") == []
    t = Text(language, PACK)
    for key in ("threat.hunt", "threat.slow", "bullets.slow"):
        assert width(f"-# {t(f'mercy.{key}', lane=4, lanes='3–5')}") <= LINE, key
    assert width(t("mercy.pick.slow", lane=4)) <= LINE and width(t("formation.cue.late")) <= LINE
    assert t("mercy.button.full", deed="Bun") == t("mercy.button.item", deed="Bun", amount=0)


def test_one_who_was_spared_and_made_no_slip_is_told_how_to_stop_that():
    setup = opening("mercy")[1].setup
    battle = Battle(Rules.model_validate({"mercy": {"calm_percent": 100}}).setup("mercy", 1, setup.sides))
    while not battle.outcome:
        own = battle.view(0).parties[0]
        battle.submit(0, f"item.{own.items[0]}" if own.items else "fight")
        foe = battle.view(1).parties[0]
        battle.submit(1, "spare" if foe.gap < 0 else f"act.{foe.wants}")
        battle.advance(battle.now + battle.view(0).resolves_in)
    assert (battle.outcome.winner, battle.outcome.reason) == (1, "spared")
    assert review(battle, {0}).advice[0] == Advice("mercy.spared", {})


async def test_a_rival_that_is_no_member_takes_its_article(world, ana):
    panel = await ana.slash("duel practice")
    await world.wait(5)
    assert "so the computer wins" in (await give_up(ana, panel)).text
    record = await store.look_up(world.game, world.who(ana).server_id, 1)
    own, watched = (Scene(world.bot.texts["pt-BR"], record, seat) for seat in (0, None))
    assert verdict(own, record.report).endswith("e o computador vence.")
    assert "**O computador** vence: Ana" in verdict(watched, record.report)
    assert "O computador causou: " in "".join(reasons(own, record.report))


async def test_practice_does_not_ask_again_for_a_format_that_was_chosen(world, ana):
    hub = await ana.press(await ana.slash("team build"), "duel:")
    assert (await ana.press(hub, "practice:open")).controls("pick:")


@in_both
def test_a_full_teams_skill_buttons_are_punctuated_alike(language):
    t = Text(language, PACK)
    labels = [_labels(t, state, "Botiri", SkillKind.STUN, "A", 2000, brief=True) for state in _STATES]
    assert ":" not in str(labels)


def test_a_move_that_cannot_hurt_is_marked_as_in_help_and_an_unmarked_one_is_given_its_element():
    scene, battle = opening("tempo")
    view, attacks = battle.view(0), [each for each in PACK.moves.values() if each.power]
    short, long = (pick(attacks, key=lambda each: width(scene.t.move(each.id))) for pick in (min, max))
    own = view.corners[0]._replace(moves=[MoveView(short, 0, 0), MoveView(long, 0, 1)])
    rows, legend = controls(scene, view._replace(corners=(own, view.corners[1])), auto=False)
    assert "✕" in rows[0][0].label and "▼" not in str((rows, legend))
    assert f"{scene.t.move(long.id)}: {long.element.title()} attack." in str(legend)


def test_a_name_is_not_cut_to_gain_a_letter():
    scene, battle = opening("tempo", rival="Anvil Bot")
    view = battle.view(0)
    own, foe = view.corners
    foe = foe._replace(team=[each._replace(status="burn", status_left=15_000) for each in foe.team])
    line = paint(view._replace(corners=(own, foe)), scene, battle).lines[1]
    assert "Anvil Bot" in line and "burn 15s" in line and width(line) <= LINE
