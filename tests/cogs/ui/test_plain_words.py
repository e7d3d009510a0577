"""What a newcomer reads on the menus is true, and needs no other knowledge."""

import re

import pytest

from cogs.ui.screens.creatures.verdict import nature_effect
from cogs.ui.screens.player.help import TOPICS
from engine.combat.registry import RULESETS
from engine.combat.stats import NATURES, Stats
from tests.support.coaching import PERFECT, outclass_the_wild, roll_wilds
from tests.support.playing import finish, join, stored


def by_language(english, portuguese):
    return pytest.mark.parametrize(("locale", "words"), [("en-US", english), ("pt-BR", portuguese)])


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_any_ruleset_can_be_practised_by_touch(world, ana, ruleset):
    choice = await ana.press(await ana.press(await ana.slash("start"), "duel"), "sparring")
    assert not world.game.live.get(1)
    assert (await ana.press(choice, f"practice:{ruleset}")).controls("move:")
    assert world.game.live.get(1).record.setup.ruleset == ruleset


async def test_an_old_practice_button_starts_at_once_and_an_unknown_ruleset_does_not(world, ana):
    shown = await ana.slash("team show")
    await ana.press_stale(shown, "practice:chess")
    assert not world.game.live.get(1)
    await ana.press_stale(shown, "practice")
    assert world.game.live.get(1).record.setup.ruleset == "tempo"


@by_language("In your team, in place 2", "Está na sua equipe, na vaga 2")
async def test_a_catch_that_filled_an_empty_place_is_not_offered_to_the_team(world, locale, words, monkeypatch):
    roll_wilds(monkeypatch, PERFECT)
    ana = await join(world, "Ana", locale=locale)
    caught = await ana.press(await ana.slash("capture"), "throw:")
    assert (await stored(world, ana))["team"] == [1, 2]
    assert words in caught.text and caught.controls("team") and not caught.controls("recruit:")


@by_language("Not in your team. It would not help in duels: you", "Fora da equipe. Não ajudaria nos duelos: ")
async def test_a_catch_outside_a_full_team_is_offered_to_it(world, locale, words, monkeypatch):
    ana = await join(world, "Ana", locale=locale)
    await outclass_the_wild(world, ana, monkeypatch)
    caught = await ana.press(await ana.slash("capture"), "throw:")
    assert 6 not in (await stored(world, ana))["team"]
    assert words in caught.text and caught.controls("recruit:")


@pytest.mark.parametrize("locale", ["en-US", "pt-BR"])
async def test_each_starter_takes_one_line(world, locale):
    offer = await (await world.member("Ana", locale=locale)).slash("start")
    names = [each["label"] for each in offer.controls("starter:")]
    assert [line.split("**")[1] for line in offer.text.splitlines() if " · " in line] == names
    assert len(offer.text.splitlines()) <= 7


@pytest.mark.parametrize("ruleset", ["tempo", "mercy"])
@by_language(("Floor 2", "You won floor 1."), ("Andar 2", "Você venceu o andar 1."))
async def test_a_victory_names_the_floor_that_was_won(world, locale, words, ruleset):
    ana = await join(world, "Ana", locale=locale)
    lobby = await ana.slash("tower climb", ruleset=ruleset)
    await finish(world, await ana.press(lobby, "enter:"))
    assert all(each in lobby.text for each in words)


@by_language(("after 5:00", "larger share", "level 50", "Gold"), ("em 5:00", "maior fração", "nível 50", "Ouro"))
async def test_help_opens_on_the_clock_and_levels_and_names_no_source(world, locale, words):
    ana = await join(world, "Ana", locale=locale)
    first = await ana.press(await ana.slash("start"), "help")
    assert all(each in first.text for each in words)
    for topic in TOPICS:
        text = (await ana.slash("help", topic=topic)).text
        assert not re.search(r"source game|jogo de origem|Ours|nossas|KARMA|INV\b", text)
        assert topic not in RULESETS or words[1] in text


async def test_help_follows_the_servers_rules(world):
    admin = await world.member("Admin", admin=True)
    for key, value in (("time_cap_seconds", "90"), ("level_cap", "30"), ("equal_levels", "false")):
        await admin.slash("ruleset set", key=f"battle.{key}", value=value)
    text = (await admin.slash("help")).text
    assert "after 1:30" in text and "own level, up to 30" in text and "one level" not in text


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "(more Speed, less Special Defense)"), ("pt-BR", "(mais Velocidade, menos Defesa Especial)")],
)
async def test_a_nature_is_spelled_out(world, language, words):
    pair = tuple(map(Stats._fields.index, ("speed", "sp_defense")))
    nature = next(name for name, stats in NATURES.items() if tuple(stats) == pair)
    assert nature_effect(world.bot.texts[language], nature) == words
