"""Everything a player can read exists in English and Portuguese, and every catalogue is sound."""

import ast
import re
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

import discord
import pytest
from discord import app_commands

import bot
from cogs.runtime.translator import CommandTranslator
from cogs.ui.text import Text, counted_by
from config.catalogue import _flatten, catalogue, languages
from config.settings import Settings
from engine.combat.elements import Element
from engine.combat.events import Kind
from engine.combat.moves import EFFECT_VALUES, FOE_STAGES, OWN_STAGES, STATUSES
from engine.combat.registry import RULESETS
from engine.combat.stats import NATURES, QUALITY_TIERS, Stats
from engine.content.pack.files import bundled_pack
from engine.content.pack.model import RARITIES, ROLES

ROOT = Path(__file__).parents[3]
DESCRIPTION_LIMIT = 100
KEY_PREFIXES = {"t": "", "note": "", "Refusal": "refusal."}
ENGLISH, PORTUGUESE = catalogue("en"), catalogue("pt-BR")
COMMAND_KEYS = {key for key in PORTUGUESE if key.startswith("command.")}


@pytest.fixture
async def wildring(tmp_path):
    client = bot.Wildring(Settings(database_url=f"sqlite+aiosqlite:///{tmp_path / 'game.db'}"))
    for feature in bot.FEATURES:
        await client.add_cog(feature(client))
    yield client
    await client.game.database.close()


def placeholders(message):
    if not isinstance(message, str):
        return {(name, spec, "plural") for text in message.values() for name, spec in placeholders(text)}
    return {(name, spec) for _, name, spec, _ in Formatter().parse(message) if name is not None}


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def keys_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and node.args:
            called = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            if called in KEY_PREFIXES:
                yield from (KEY_PREFIXES[called] + key for key in literals(node.args[0]))


def labels(payload, path=""):
    """(where, English, Portuguese) for a command and all inside it, as Discord is sent them."""
    path, locale = f"{path} {payload['name']}", discord.Locale.brazil_portuguese.value
    yield path, payload["description"], payload.get("description_localizations", {}).get(locale)
    for choice in payload.get("choices", []):
        names_itself = choice["name"] if choice["value"] in languages() else None
        yield (
            f"{path}={choice['value']}",
            choice["name"],
            choice.get("name_localizations", {}).get(locale, names_itself),
        )
    for option in payload.get("options", []):
        yield from labels(option, path)


def fits(text):
    # discord.py puts "…" for a missing description, and ends an overlong one with it.
    return bool(text) and len(text) <= DESCRIPTION_LIMIT and not text.endswith("…")


def test_both_languages_have_the_same_keys():
    assert PORTUGUESE.keys() - COMMAND_KEYS == ENGLISH.keys()


@pytest.mark.parametrize("language", languages())
def test_a_language_names_itself_and_keeps_the_keys_and_placeholders_of_english(language):
    own = {key: message for key, message in catalogue(language).items() if not key.startswith("command.")}
    assert own["language.name"]
    assert own.keys() - ENGLISH.keys() == set()
    assert [key for key in own if placeholders(ENGLISH[key]) != placeholders(own[key])] == []


@pytest.mark.parametrize("language", languages())
def test_a_plural_form_that_leaves_out_the_count_serves_one_number(language):
    """Portuguese `one` also holds 0, and Russian `one` 21: such a message belongs under the key `1`."""
    t = Text(language, bundled_pack())
    plurals = {key: message for key, message in catalogue(language).items() if not isinstance(message, str)}
    alike = []
    for key, message in plurals.items():
        values = {name: 7 for name, *_ in placeholders(message)}
        alike += [key] * (
            len({t(key, **values | {"count": count, counted_by(key): count}) for count in range(125)}) < 125
        )
    assert alike == []


def test_a_number_of_coins_has_a_singular():
    assert [key for key, each in ENGLISH.items() if isinstance(each, str) and re.search(r"}\** coins", each)] == [
        "refusal.bad_price",  # "from 1 to {limit} coins"
        "correct.make_good",  # "Give {name} coins"
    ]
    t = Text("pt-BR", bundled_pack())
    assert [t("shop.price", coins=each) for each in (0, 1, 1000)] == ["0 moedas", "1 moeda", "1.000 moedas"]
    assert t("refusal.too_few_coins", needed=1, coins=0).startswith("Isso custa 1 moeda, e você tem 0.")


@pytest.mark.parametrize("language", languages())
def test_no_key_is_defined_in_two_files(language):
    files = (ROOT / "config" / "locales" / language).glob("*.toml")
    counts = Counter(key for file in files for key, _ in _flatten(tomllib.loads(file.read_text(encoding="utf-8"))))
    assert counts.keys() == catalogue(language).keys()
    assert [key for key, count in counts.items() if count > 1] == []


async def test_every_command_option_and_choice_is_described_in_both_languages(wildring):
    tree, translator = wildring.tree, CommandTranslator()
    slash = tree.get_commands(type=discord.AppCommandType.chat_input)
    payloads = [await command.get_translated_payload(tree, translator) for command in slash]
    found = [label for payload in payloads for label in labels(payload)]
    assert found
    assert [label for label in found if not all(map(fits, label[1:]))] == []


async def test_no_command_description_is_stale(wildring):
    used = set()
    for command in wildring.tree.walk_commands():
        options = command.parameters if isinstance(command, app_commands.Command) else []
        names = ["about", *(option.display_name for option in options)]
        used |= {f"command.{command.qualified_name}.{name}" for name in names}
    assert COMMAND_KEYS - used == set()


def test_the_key_finder_sees_every_form_of_call():
    source = 't("a"); x.t("b" if y else "c"); note("d"); Refusal("e"); t(f"{y}"); other("f")'
    assert sorted(keys_in(source)) == ["a", "b", "c", "d", "refusal.e"]


@pytest.mark.parametrize("package", ["cogs", "engine"])
def test_every_literal_key_in_the_source_exists(package):
    files = (ROOT / package).rglob("*.py")
    used = [(file.name, key) for file in files for key in keys_in(file.read_text(encoding="utf-8"))]
    assert used
    assert [(file, key) for file, key in used if key not in ENGLISH] == []


@pytest.mark.parametrize("language", languages())
def test_every_game_term_has_a_string_of_its_own(language):
    tables = {
        "element": Element,
        "nature": NATURES,
        "rarity": RARITIES,
        "role": ROLES,
        "tier": [name for _, name in QUALITY_TIERS],
        "status": [*STATUSES, "recoil"],
        "effect": {*EFFECT_VALUES, "own_stage", "foe_stage"} - {*OWN_STAGES, *FOE_STAGES},
        "event": Kind,
        "ruleset": RULESETS,
        "stat": Stats._fields,
        "stat_short": Stats._fields,
    }
    messages = ENGLISH | catalogue(language)
    for table, names in tables.items():
        keys = [f"{table}.{name}" for name in names]
        assert keys, table
        assert [key for key in keys if not messages.get(key)] == []
        assert len({messages[key] for key in keys}) == len(keys), f"two of {table} read the same"
