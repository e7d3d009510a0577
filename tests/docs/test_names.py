"""The commands and parameters that a page names exist. The changelog also names those that went."""

import re

import pytest

from engine.content.rules.keys import PARAMETERS
from scripts import command_reference
from tests.docs.test_links import PAGES

SECTIONS = "|".join({each.section for each in PARAMETERS.values()} - {""})
SLASH = re.compile(r"`/([a-z]+(?: [a-z]+\b(?!:))?)[ `]")
KEY = re.compile(rf"`((?:{SECTIONS})\.(?!py`|toml`)[a-z_]+)`")


def unknown_names(text):
    usages = re.findall(r"(?m)^\| `/([^`]+)", command_reference.PAGE.read_text(encoding="utf-8"))
    yield from (name for name in SLASH.findall(text) if not any(f"{each} ".startswith(f"{name} ") for each in usages))
    yield from (key for key in KEY.findall(text) if key not in PARAMETERS)


@pytest.mark.parametrize("page", [each for each in PAGES if each.name != "CHANGELOG.md"], ids=lambda page: page.name)
def test_named_commands_and_parameters_exist(page):
    assert list(unknown_names(page.read_text(encoding="utf-8"))) == []


def test_an_unknown_command_or_parameter_is_found():
    text = "`/duel` `/duel queue` `/capture hunt:` `capture.throws` `/duel gone` `/gone` `capture.gone`"
    assert list(unknown_names(text)) == ["duel gone", "gone", "capture.gone"]
