"""Writes rules as a TOML file for an admin to edit, with each key's range as a comment."""

import tomlkit
from tomlkit.items import Array

from engine.content.rules.keys import PARAMETERS, Parameter, flatten
from engine.content.rules.model import FORMAT, Rules

NAMES_PER_LINE = 5


def write_rules(rules: Rules) -> str:
    document = tomlkit.document()
    document.add(tomlkit.comment("Wildring rules. A key left out keeps its default."))
    document["format"] = FORMAT
    for key, value in flatten(rules).items():
        parameter = PARAMETERS[key]
        item = _wrapped(value) if isinstance(value, tuple) and len(value) > NAMES_PER_LINE else tomlkit.item(value)
        item.comment(_range(parameter))
        item.trivia.comment_ws = "  "
        table = document.setdefault(parameter.section, tomlkit.table()) if parameter.section else document
        table[parameter.name] = item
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
    if parameter.is_list:
        return f"a list of {parameter.kind}"
    return " or ".join(parameter.choices or ("true", "false"))
