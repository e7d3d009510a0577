"""The rules as a flat list of keys, and changing them from what a person typed."""

import math
import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from config.catalogue import catalogue
from engine.combat.registry import RULESETS
from engine.combat.setup import Parameters
from engine.content.matching import Names, fold
from engine.content.pack.model import Pack
from engine.content.rules.choice_names import ANY, choice_names, typed_choices, value_called
from engine.content.rules.meanings import keys_meaning
from engine.content.rules.model import FORMAT_ONLY, RENAMED, Rules

Kind = Literal["whole", "number", "switch", "choice", "choices", "species", "moves"]

LONGEST_VALUE = 4000
_SWITCH = dict.fromkeys(("true", "yes", "on", "1", "sim", "verdadeiro"), True) | dict.fromkeys(
    ("false", "no", "off", "0", "nao", "falso"), False
)
_NOTHING = ("", "none", "nenhum", "nenhuma")
_SEPARATORS = re.compile(r"[,;\n]")
_NUMBER = re.compile(r"[+-]?(\d{1,30}([.,]\d{0,30})?|[.,]\d{1,30})([eE][+-]?\d{1,3})?")
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class RuleError(Exception):
    """A key or value that cannot be used. Its text is `refusal.rule.<reason>` in the catalogue."""

    def __init__(self, reason: str, /, **values: Any) -> None:
        super().__init__(str(catalogue("en")[f"refusal.rule.{reason}"]).format_map(values))
        self.reason, self.values = reason, values


@dataclass(frozen=True, slots=True)
class Parameter:
    key: str
    kind: Kind
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()

    @property
    def section(self) -> str:
        return self.key.rpartition(".")[0]

    @property
    def name(self) -> str:
        return self.key.rpartition(".")[2]

    @property
    def is_list(self) -> bool:
        return self.kind in ("species", "moves")

    def value_in(self, rules: Rules) -> Any:
        section, _, name = self.key.rpartition(".")
        return getattr(rules.of(section) if section else rules, name)

    def names(self, pack: Pack) -> Names[str]:
        """Of what a list may hold."""
        return pack.species_by_name if self.kind == "species" else pack.moves_by_name


def _describe(model: type[Parameters], prefix: str = "") -> Iterator[Parameter]:
    for name, field in model.model_fields.items():
        kind = field.annotation
        if isinstance(kind, type) and issubclass(kind, Parameters):
            yield from _describe(kind, f"{name}.")
        elif kind in (int, float):
            yield Parameter(
                prefix + name, "whole" if kind is int else "number", _bound(field, "ge"), _bound(field, "le")
            )
        elif get_origin(kind) is Literal:
            yield Parameter(prefix + name, "choice", choices=get_args(kind))
        elif get_origin(kind) is tuple and (member := get_args(kind)[0]) is not str:
            yield Parameter(prefix + name, "choices", choices=tuple(map(str, get_args(member) or member)))
        elif prefix + name == "ruleset":
            yield Parameter(name, "choice", choices=tuple(RULESETS))
        else:
            yield Parameter(prefix + name, "switch" if kind is bool else "moves" if "moves" in name else "species")


def _bound(field: FieldInfo, name: str) -> float:
    bound: float = next(getattr(each, name) for each in field.metadata if hasattr(each, name))
    return bound


_SECTIONS = [_describe(Rules), *(_describe(each.parameters, f"{name}.") for name, each in RULESETS.items())]
PARAMETERS = {parameter.key: parameter for section in _SECTIONS for parameter in section}
_FULL_KEYS = Names((key.replace(".", " "), key) for key in PARAMETERS)
_SHORT_KEYS = Names((parameter.name, key) for key, parameter in PARAMETERS.items())


def flatten(rules: Rules) -> dict[str, Any]:
    return {key: each.value_in(rules) for key, each in PARAMETERS.items()}


def stated_keys(rules: Rules) -> set[str]:
    """Those that were given a value, even the default one. For rules read from a file, the keys in the file."""
    sections = {key: rules.of(each.section) if each.section else rules for key, each in PARAMETERS.items()}
    return {key for key, section in sections.items() if PARAMETERS[key].name in section.model_fields_set}


def rules_with(values: Mapping[str, object]) -> Rules:
    """The defaults, with these dotted keys."""
    data: dict[str, Any] = {}
    for key, value in values.items():
        parameter = PARAMETERS[key]
        (data.setdefault(parameter.section, {}) if parameter.section else data)[parameter.name] = value
    return Rules.model_validate(data)


def present_key(key: str) -> str:
    """What a dotted key is called today."""
    section, _, name = key.rpartition(".")
    if section in RULESETS:
        return f"{section}.{RULESETS[section].renamed.get(name, name)}"
    return RENAMED.get(key, key)


def differences(before: Rules, after: Rules) -> dict[str, tuple[Any, Any]]:
    old = flatten(before)
    return {key: (old[key], value) for key, value in flatten(after).items() if value != old[key]}


def search_keys(typed: str, ruleset: str) -> list[str]:
    """By name, then by meaning, then near misses; those of other rulesets last."""
    wanted = fold(typed.replace(".", " "))
    near = [*_SHORT_KEYS.search(typed, 200), *_FULL_KEYS.search(wanted, 200)]
    named = [key for key in near if wanted in fold(key.replace(".", " "))]
    found = dict.fromkeys([*named, *keys_meaning(typed, PARAMETERS), *near])
    others = set(PARAMETERS["ruleset"].choices) - {ruleset}
    return sorted(found, key=lambda key: PARAMETERS[key].section in others)


def resolve_key(typed: str, ruleset: str) -> Parameter:
    """A key with no section is that of `ruleset`, or else the only one of its name. A typo is never guessed."""
    typed = _unless_renamed(typed, ruleset)
    wanted = fold(typed.replace(".", " "))
    exact = [each for each in PARAMETERS.values() if wanted in (fold(each.key.replace(".", " ")), fold(each.name))]
    exact = [each for each in exact if each.section == ruleset] or exact
    if len(exact) == 1:
        return exact[0]
    if (
        near := [each.key for each in exact]
        or search_keys(typed, ruleset)
        or search_keys(typed.rpartition(".")[2], ruleset)
    ):
        raise RuleError("near_key", key=typed[:60], options=", ".join(near[:3]))
    raise RuleError("unknown_key", key=typed[:60])


def parse_value(parameter: Parameter, raw: object, pack: Pack) -> Any:
    """`raw` is typed text, or a value from a TOML file."""
    text = ",".join(map(str, raw)) if isinstance(raw, list | tuple) else str(raw).strip()
    problem = {"key": parameter.key, "value": text[:40]}
    if len(text) > LONGEST_VALUE:
        raise RuleError("too_long", key=parameter.key, limit=LONGEST_VALUE)
    if parameter.is_list:
        return _parse_names(parameter, text, pack)
    if parameter.kind == "choices":
        return among_choices(parameter, named_choices(parameter, text))
    if parameter.kind in ("switch", "choice"):
        worded = value_called(text, parameter.name, parameter.choices or (True, False))
        text = text if worded is None else str(worded)
    if parameter.kind == "switch":
        if fold(text) not in _SWITCH:
            raise RuleError("not_a_choice", **problem, options="true, false")
        return _SWITCH[fold(text)]
    if parameter.name == "featured_element":  # in any language
        elements = choice_names("elements", parameter.choices[1:]).find(text)
        text = "none" if fold(text) in _NOTHING else elements[0] if len(elements) == 1 else text
    if parameter.kind == "choice":
        if fold(text) not in parameter.choices:
            raise RuleError("not_a_choice", **problem, options=", ".join(parameter.choices))
        return fold(text)
    if parameter.kind == "whole" and isinstance(raw, str) and _MAYBE_THOUSANDS.fullmatch(text):
        raise RuleError("ambiguous", **problem)
    number = _parse_number(parameter, text)
    if not parameter.low <= number <= parameter.high or (parameter.kind == "whole" and not number.is_integer()):
        raise RuleError(f"not_{parameter.kind}", **problem, low=parameter.low, high=parameter.high)
    return int(number) if parameter.kind == "whole" else number


def named_choices(parameter: Parameter, text: str) -> set[str]:
    found: set[str] = set()
    for typed, meant in typed_choices(text, parameter.name, parameter.choices):
        if not meant:
            options = ", ".join((*parameter.choices, ANY))
            raise RuleError("not_a_choice", key=parameter.key, value=typed.strip()[:40], options=options)
        found.update(meant)
    return found


def among_choices(parameter: Parameter, chosen: Container[str]) -> tuple[str, ...]:
    """As they are stored: in their own order, and empty if all are allowed."""
    found = tuple(each for each in parameter.choices if each in chosen)
    return () if found == parameter.choices else found


def named_entries(parameter: Parameter, typed: str, present: Any, pack: Pack, *, listed: bool) -> set[str]:
    """What is to be put on a list, or taken off it. An entry that the pack has lost goes by its id."""
    if not parameter.is_list:
        raise RuleError("not_a_list", key=parameter.key)
    parts = {part.strip() for part in _SEPARATORS.split(typed)}
    named = parts.intersection(present).union(parse_value(parameter, sorted(parts.difference(present)), pack))
    if not listed and (absent := named.difference(present)):
        raise RuleError("not_listed", key=parameter.key, value=", ".join(sorted(absent)))
    return named


def with_values(rules: Rules, values: Mapping[str, Any], pack: Pack) -> Rules:
    """The rules with these dotted keys and parsed values, or a RuleError if they do not go together."""
    if key := next((each for each in FORMAT_ONLY if values.get(each)), None):
        raise RuleError("format_only", key=key)
    present = flatten(rules)
    result = rules_with({key: present[key] for key in stated_keys(rules)} | dict(values))
    if result.capture.full_health_odds > result.capture.worn_out_odds:
        raise RuleError("above", key="capture.full_health_odds", other="capture.worn_out_odds")
    if all(each.id in result.battle.banned_species for each in pack.final_forms):
        raise RuleError("bans_all", key="battle.banned_species")
    return result


def _unless_renamed(typed: str, ruleset: str) -> str:
    """A file or a habit may use a key's former name, with or without its section."""
    former = [*RENAMED, *(f"{name}.{old}" for name, each in RULESETS.items() for old in each.renamed)]
    for key in sorted(former, key=lambda key: not key.startswith(f"{ruleset}.")):
        if fold(typed) in (fold(key), fold(key.rpartition(".")[2])):
            return present_key(key)
    return typed


def _parse_number(parameter: Parameter, text: str) -> float:
    """NaN, which is in no range, for anything that is not a number."""
    digits = text.replace("−", "-").removesuffix("%").strip()
    if not _NUMBER.fullmatch(digits):
        return math.nan
    number = float(digits.replace(",", "."))
    if not text.endswith("%") or parameter.name.endswith("percent"):
        return number
    return number / 100 if parameter.high <= 1 else math.nan


def _parse_names(parameter: Parameter, text: str, pack: Pack) -> tuple[str, ...]:
    if fold(text) in _NOTHING:
        return ()
    names, found = parameter.names(pack), set()
    for typed in filter(fold, _SEPARATORS.split(text)):
        if len(matches := names.find(typed)) != 1:
            near = matches or names.search(typed, 3)
            raise RuleError(
                "near_name" if near else "unknown_name",
                key=parameter.key,
                value=typed.strip()[:40],
                options=", ".join(near),
            )
        found.add(matches[0])
    return tuple(sorted(found))
