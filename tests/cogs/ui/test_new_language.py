"""A language that is only a new folder and new pack columns plays through every screen."""

import re
from collections import Counter, defaultdict

import discord
import pytest
from discord import app_commands

from cogs.admin import preview
from cogs.runtime import errors
from cogs.runtime.router import Route
from cogs.runtime.translator import CommandTranslator
from cogs.ui.pictures import lettering
from cogs.ui.text import Text
from config.catalogue import languages
from engine.combat.registry import RULESETS
from engine.content.rules.keys import PARAMETERS
from engine.game.admin import settings as server_settings
from engine.game.kinds import KINDS
from tests.support import pseudo_language
from tests.support.admin import set_language, step, summary
from tests.support.playing import give_up, join
from tests.support.pseudo_language import COMMAND, LANGUAGE
from tests.support.tour import tour
from tests.support.tour.steps import NAMES, REFUSAL
from tests.support.tour.ways_back import WaysBack

ABBREVIATIONS = {"HP", "LV", "XP", "EXP", "AT", "DF", "KR", "INV", "VS"}
RULE_KEYS = [*(f"`{each.name}`" for each in PARAMETERS.values()), *(key for key in PARAMETERS if "." in key)]
"""Admins type these, so they are the same in every language."""
SETTINGS = {"true", "false", "none", LANGUAGE, *(key.partition(".")[0] for key in PARAMETERS)}
SETTINGS |= {choice for each in PARAMETERS.values() for choice in each.choices}
"""Typed too, but also plain words: allowed only on the screens that quote settings."""
NOT_WORDS = re.compile(
    "|".join([r"<t:\d+:\w>", r"https://\S+", COMMAND, *map(re.escape, sorted(RULE_KEYS, reverse=True))])
)


@pytest.fixture
def settings(settings, tmp_path, untried_pictures):
    with pseudo_language.installed(tmp_path / "locales", **{LANGUAGE: pseudo_language.messages()}):
        yield settings.model_copy(update={"pack": pseudo_language.write_translated_pack(tmp_path / "pack")})


@pytest.fixture
def calls(monkeypatch):
    """`calls(owner, name)` is a list that gains the arguments of each later call."""

    def watch(owner, name):
        seen, real = [], getattr(owner, name)

        def watched(*arguments, **options):
            seen.append(arguments)
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, watched)
        return seen

    return watch


OWN_NAMES = {"arena channel": {"arena"}, "setup language": {"English", "Portugu", "Brasil"}}
"""By stop: a channel's name, and each language's name for itself."""


def english_in(*texts):
    words = re.findall(r"[A-Za-z][A-Za-z_.]*[A-Za-z]", NOT_WORDS.sub("", "\n".join(texts).replace("\\_", "_")))
    return set(words) - {*ABBREVIATIONS, *NAMES}


def readable(shown):
    yield shown.text
    yield from (each.description or "" for each in shown.message.attachments)
    for control in shown.components:
        for part in (control, *control.get("options", ())):
            yield from (part.get(field) or "" for field in ("label", "placeholder", "description"))


def commands_of(world):
    return [each for each in world.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


@pytest.mark.usefixtures("first_tap")
async def test_the_tour_visits_everything_and_meets_no_english_and_no_dead_end(world, calls, monkeypatch):
    monkeypatch.setattr(preview, "PAIRS", 2)
    looked_up, tried, drawn = calls(Text, "__call__"), calls(Text, "has"), calls(lettering, "legible")
    refused, pressed = calls(errors, "refusal_screen"), calls(Route, "follow")
    admitted = calls(world.bot.command_tree, "_admit")
    names, english, battles = Counter(), defaultdict(list), set()
    ways_back = WaysBack()

    async for name, _, shown in tour(world, LANGUAGE):
        names[name] += 1
        ways_back.look(name, shown)
        assert len(refused) == name.startswith(REFUSAL), (name, [each.reason for _, each, _ in refused])
        for word in english_in(*readable(shown), *(text for choices in drawn for text in choices)):
            if word not in OWN_NAMES.get(name, ()) and not (
                word in SETTINGS and name.startswith(("rule", "revisions", "audit"))
            ):
                english[word].append(name)
        battles |= {(live.record.kind.id, live.record.setup.ruleset) for live in world.game.live.values()}
        refused.clear()
        drawn.clear()

    ways_back.check()
    assert not english, {word: stops[0] for word, stops in english.items()}
    assert [key for t, key in tried[:] if not t.has(key)] == []
    assert max(names.values()) == 1
    assert {t.language for t, _ in looked_up} == {LANGUAGE}
    assert {each.qualified_name for each in commands_of(world)} == {
        each.command.qualified_name for (each,) in admitted if each.command
    }
    routes = world.bot.command_tree.router.routes
    assert [prefix for prefix, route in routes.items() if all(route is not each for each, *_ in pressed)] == []
    assert {kind for kind, _ in battles} == set(KINDS)
    assert {("duel", each) for each in RULESETS} | {("tower", each) for each in RULESETS} <= battles


async def test_commands_and_suggestions_are_in_the_language(world):
    tree, labels = world.bot.tree, []

    def gather(payload):
        labels.append(payload["description_localizations"][LANGUAGE])
        for choice in payload.get("choices", []):
            if choice["value"] not in languages():
                labels.append(choice["name_localizations"][LANGUAGE])
        for option in payload.get("options", []):
            gather(option)

    for command in tree.get_commands(type=discord.AppCommandType.chat_input):
        gather(await command.get_translated_payload(tree, CommandTranslator()))
    member = await join(world, NAMES[0], admin=True, locale=LANGUAGE)
    await give_up(member, await member.slash("duel practice"))
    for command in commands_of(world):
        for option in (each for each in command.parameters if each.autocomplete):
            suggested = await member.suggest(command.qualified_name, option.display_name, "")
            # Rules are typed by their keys and values, which a suggestion quotes.
            if option.name not in ("key", "value"):
                labels += [each["name"] for each in suggested]
    labels += [each["name"].partition(")")[2] for each in await member.suggest("ruleset set", "key", "tempo")]
    assert english_in(*labels) == set()


async def test_an_admin_is_offered_the_language_by_its_own_name(world):
    admin = await world.member("Ada", admin=True)
    options = (await step(admin, "language")).control("setup_language")["options"]
    offered, own_name = {each["value"]: each["label"] for each in options}, pseudo_language.disguise("English")
    assert offered.items() >= {"en": "English", "pt-BR": "Português (Brasil)", LANGUAGE: own_name}.items()
    assert english_in((shown := await set_language(admin, LANGUAGE)).text) == set()
    assert own_name in shown.text
    assert "each member's own" in (await set_language(admin, "auto")).text


async def test_a_server_whose_language_is_gone_plays_in_english(world):
    admin = await world.member("Ada", admin=True, locale="pt-BR")
    await server_settings.set_language(world.game, world.who(admin), "pl")
    assert "**Language**: English" in (await summary(admin)).text
