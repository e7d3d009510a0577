"""Writes rules, or a duel format, as a TOML file for an admin to edit, with each key's range as a comment."""

from collections.abc import Container

import tomlkit
from tomlkit.items import Array

from engine.content.rules.keys import PARAMETERS, Parameter, flatten
from engine.content.rules.model import FORMAT, FORMAT_FILE, FORMAT_ONLY, Rules
from engine.content.rules.overrides import Overrides, format_keys

NAMES_PER_LINE = 5


def write_rules(rules: Rules) -> str:
    document = tomlkit.document()
    document.add(tomlkit.comment("Wildring rules. A key left out keeps its default."))
    document["format"] = FORMAT
    values = {key: value for key, value in flatten(rules).items() if key not in FORMAT_ONLY}
    return _written(document, values, stated=PARAMETERS)


def write_format(name: str, rules: Rules, overrides: Overrides) -> str:
    """`rules` are the format's. What it takes from the server is written as comments."""
    document = tomlkit.document()
    document.add(tomlkit.comment("A Wildring duel format. A key left out, or behind a #, follows the server's rules."))
    document.add(tomlkit.comment("Its bans add to the server's. \"-name\" lifts one of the server's here."))
    document["format"] = FORMAT_FILE.version
    document["name"] = name
    values = flatten(rules) | dict(overrides)
    return _written(document, {key: values[key] for key in format_keys(rules.ruleset)}, stated=overrides)


def _written(document: tomlkit.TOMLDocument, values: Overrides, stated: Container[str]) -> str:
    for key, value in values.items():
        parameter = PARAMETERS[key]
        item = _wrapped(value) if isinstance(value, tuple) and len(value) > NAMES_PER_LINE else tomlkit.item(value)
        table = document.setdefault(parameter.section, tomlkit.table()) if parameter.section else document
        if key in stated:
            item.comment(_range(parameter))
            item.trivia.comment_ws = "  "
            table[parameter.name] = item
        else:
            for line in f"{parameter.name} = {item.as_string()}  # {_range(parameter)}".splitlines():
                table.add(tomlkit.comment(line))
    return tomlkit.dumps(document)


def _wrapped(names: tuple[str, ...]) -> Array:
    """A long list fits neither the reader's limit for a line nor, at one name a line, its limit for a file."""
    array = tomlkit.array()
    for start in range(0, len(names), NAMES_PER_LINE):
        array.add_line(*names[start : start + NAMES_PER_LINE])
    array.add_line(indent="")
    return array


def _range(parameter: Parameter) -> str:
    if parameter.kind in ("whole", "number"):
        return f"{parameter.low} to {parameter.high}"
    if parameter.kind == "choices":
        return f"any of {', '.join(parameter.choices)}; [] allows all"
    if parameter.name == "featured_element":
        return "none or an element"
    if parameter.is_list:
        return f"a list of {parameter.kind}"
    return " or ".join(parameter.choices or ("true", "false"))
