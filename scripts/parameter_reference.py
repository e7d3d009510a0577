"""Writes docs/admin/parameters.md from the rules model: `python -m scripts.parameter_reference`."""

from pathlib import Path

from engine.content.rules.keys import PARAMETERS, Parameter, flatten
from engine.content.rules.model import Rules

PAGE = Path(__file__).parent.parent / "docs" / "admin" / "parameters.md"
HEAD = """# Parameters

<!-- Written by `python -m scripts.parameter_reference`. Edit the rules model, not this page. -->

A key is its section and its name, such as `battle.level_cap`. `/rules` says what each one means, and
[Rules and formats](rules.md) how to change it.
"""
TABLE = "\n| Name | Default | Allowed |\n|---|---|---|\n"


def render() -> str:
    sections: dict[str, str] = {}
    for key, default in flatten(Rules()).items():
        parameter = PARAMETERS[key]
        row = f"| `{parameter.name}` | {_value(default)} | {_allowed(parameter)} |\n"
        sections[parameter.section] = sections.get(parameter.section, "") + row
    return HEAD + "".join((f"\n## {name}\n" if name else "") + TABLE + rows for name, rows in sections.items())


def _allowed(parameter: Parameter) -> str:
    if parameter.is_list:
        return parameter.kind
    if parameter.kind == "choices":
        return f"in a format, any of {', '.join(parameter.choices)}"
    if parameter.kind == "switch":
        return "true, false"
    return ", ".join(parameter.choices) or f"{_value(parameter.low)}–{_value(parameter.high)}"


def _value(value: object) -> str:
    """As an admin would type it."""
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return str(value).lower().removesuffix(".0")


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
