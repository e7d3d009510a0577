"""A language generated from English. It has no Latin letter, so any English left on a screen stands out."""

import contextlib
import csv
import json
import re
import shutil
import string
from unittest import mock

from discord import app_commands

import bot
from cogs.runtime.options import element_names
from config import catalogue
from engine.content.pack.files import bundled_pack, write_pack

LANGUAGE = "ru"
FORM_MARKS = {"one": "①", "few": "②", "many": "③", "other": "④"}

_CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
_LETTERS = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_COMMANDS = [
    command
    for feature in bot.FEATURES
    for top in feature.__cog_app_commands__
    for command in (top, *(top.walk_commands() if isinstance(top, app_commands.Group) else ()))
]
COMMAND = rf"/(?:{'|'.join(sorted((each.qualified_name for each in _COMMANDS), reverse=True))})\b"


def disguise(template):
    """Commands keep their names, as in every language."""
    return re.sub(rf"(\{{.*?\}}|{COMMAND})|[A-Za-z]+", lambda found: found[1] or found[0].translate(_LETTERS), template)


@contextlib.contextmanager
def installed(folder, **added):
    """The bundled languages and, for each keyword, a new folder with those messages."""

    def forget():
        for cached in (catalogue.languages, catalogue.catalogue, element_names):
            cached.cache_clear()

    shutil.copytree(catalogue.LOCALES, folder)
    for language, messages in added.items():
        (folder / language).mkdir()
        entries = (f"{_toml(key)} = {_toml(message)}" for key, message in messages.items())
        (folder / language / "all.toml").write_text("\n".join(entries), encoding="utf-8")
    try:
        with mock.patch.object(catalogue, "LOCALES", folder):
            forget()
            yield
    finally:
        forget()


def messages():
    return {
        key: disguise(message)
        if isinstance(message, str)
        else {form: disguise(message["other"]) + mark for form, mark in FORM_MARKS.items()}
        for key, message in (catalogue.catalogue(catalogue.ENGLISH) | dict(_descriptions())).items()
    }


def write_translated_pack(folder):
    """The bundled pack with this language's columns. A species has one name in all languages, so it is renamed."""
    write_pack(bundled_pack(), folder)
    for table, sources in (
        ("moves.csv", {f"name_{LANGUAGE}": "name_en"}),
        ("species.csv", {f"lore_{LANGUAGE}": "lore_en", "name": "name"}),
    ):
        with (folder / table).open(encoding="utf-8-sig", newline="") as file:
            rows = [row | {new: disguise(row[old]) for new, old in sources.items()} for row in csv.DictReader(file)]
        with (folder / table).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
    return folder


def _descriptions():
    """Those of the commands, whose English is in the source."""
    for command in _COMMANDS:
        yield f"command.{command.qualified_name}.about", command.description
        for option in getattr(command, "parameters", ()):
            yield f"command.{command.qualified_name}.{option.display_name}", option.description


def _toml(value):
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return "{" + ", ".join(f"{form} = {_toml(text)}" for form, text in value.items()) + "}"
