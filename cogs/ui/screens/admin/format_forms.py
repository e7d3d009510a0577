"""The forms for a duel format's common changes. A question's id is the key that it sets."""

from collections.abc import Mapping, Sequence

from cogs.ui.form import Form, Question
from cogs.ui.format_names import format_name
from cogs.ui.screen import Option
from cogs.ui.screens.admin.formats import sentence
from cogs.ui.screens.admin.rules import entry_name, range_text, value_text
from cogs.ui.text import Text
from engine.content.rules.keys import LONGEST_VALUE, PARAMETERS, flatten
from engine.game.core.duel_formats import DuelFormat
from engine.game.core.messages import Refusal
from engine.game.creatures.names import LONGEST_NAME

NAME, SOURCE = "name", "source"


def new_form(t: Text, formats: Sequence[DuelFormat], default: str) -> Form:
    options = [Option(each.key, format_name(t, each.key, each.name), sentence(t, each.rules)) for each in formats]
    source = Question(SOURCE, t("format.ask.source"), default, options)
    return Form("format_made", t("format.new"), [_name(t, ""), source])


def edit_form(t: Text, duel_format: DuelFormat, form: str, edition: int) -> Form:
    key, values = duel_format.key, flatten(duel_format.rules)
    title = f"{t(f'format.form.{form}')} · {format_name(t, key, duel_format.name)}"
    if form == NAME:
        return Form(f"format_named:{key}", title, [_name(t, duel_format.name)])
    keys = [each for each in _keys(duel_format)[form] if each in PARAMETERS]
    return Form(f"format_filled:{key}:{edition}:{form}", title, [_question(t, each, values) for each in keys])


def _keys(duel_format: DuelFormat) -> dict[str, list[str]]:
    size = f"{duel_format.rules.ruleset}.team_size"
    ruleset = [] if duel_format.is_built_in else ["ruleset"]
    return {
        "entry": ["entry.creatures", "entry.evened_rolls", "entry.legendaries", "entry.one_of_each"],
        "battle": ["battle.level_cap", "battle.equal_levels", size, "battle.time_cap_seconds", *ruleset],
        "bans": ["battle.banned_species", "battle.banned_moves"],
    }


def _name(t: Text, name: str) -> Question:
    return Question(NAME, t("format.ask.name"), name, longest=LONGEST_NAME)


def _question(t: Text, key: str, values: Mapping[str, object]) -> Question:
    parameter, value = PARAMETERS[key], values[key]
    name, answer = parameter.name, value_text(value)
    label = t(f"format.ask.{name}")
    if isinstance(value, tuple):
        if len(answer := ", ".join(entry_name(t, parameter, each) for each in value)) > LONGEST_VALUE:
            raise Refusal("format_long_list")
        return Question(key, label, answer, hint=t("format.ask.names"), longest=LONGEST_VALUE, required=False)
    if key == "ruleset":
        options = [Option(each, t(f"ruleset.{each}")) for each in parameter.choices]
    elif parameter.kind in ("switch", "choice"):
        options = [Option(each, t(f"format.answer.{name}.{each}")) for each in parameter.choices or ("true", "false")]
    elif parameter.high - parameter.low < 10:
        counts = range(int(parameter.low), int(parameter.high) + 1)
        options = [Option(str(each), t(f"format.answer.{name}", count=each)) for each in counts]
    else:
        return Question(key, label, answer, hint=range_text(t, parameter))
    return Question(key, label, answer, options)
