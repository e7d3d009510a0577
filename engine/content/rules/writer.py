"""Writes rules as a TOML file for an admin to edit, with each key's range as a comment."""

import json
import textwrap

from engine.content.rules.keys import PARAMETERS, Parameter, flatten
from engine.content.rules.model import FORMAT, Rules


def write_rules(rules: Rules) -> str:
    lines = ["# Wildring rules. A key left out keeps its default.", f"format = {FORMAT}"]
    section = ""
    for key, value in flatten(rules).items():
        parameter = PARAMETERS[key]
        if parameter.section != section:
            section = parameter.section
            lines += ["", f"[{section}]"]
        written = json.dumps(value)
        if len(written) > 80:
            written = "[\n" + textwrap.indent(textwrap.fill(written[1:-1], 80), "    ") + "\n]"
        lines.append(f"{parameter.name} = {written}  # {_range(parameter)}")
    return "\n".join(lines) + "\n"


def _range(parameter: Parameter) -> str:
    if parameter.kind in ("whole", "number"):
        return f"{parameter.low} to {parameter.high}"
    if parameter.kind in ("species", "moves"):
        return f"a list of {parameter.kind}"
    return " or ".join(parameter.choices or ("true", "false"))
