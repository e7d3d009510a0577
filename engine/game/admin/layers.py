"""What the rules editor edits: a server's rules, laid over the defaults, or a format's, laid over the server's."""

import contextlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from engine.content.pack.model import Pack
from engine.content.rules import overrides as rules
from engine.content.rules.files import RuleFileError
from engine.content.rules.keys import (
    PARAMETERS,
    Parameter,
    RuleError,
    among_choices,
    differences,
    flatten,
    named_choices,
    named_entries,
    parse_value,
    resolve_key,
    rules_with,
    with_values,
)
from engine.content.rules.model import FORMAT_ONLY, Rules
from engine.content.rules.overrides import LIFT, Changes, Overrides
from engine.game.core.duel_formats import DuelFormat, format_called, formats_of
from engine.game.core.messages import Refusal
from engine.game.core.servers import DEFAULT_RULES, Server
from engine.game.core.stored_events import Event

DEFAULTS = flatten(DEFAULT_RULES)
SERVER_KEYS = [key for key in PARAMETERS if key not in FORMAT_ONLY]


@contextlib.contextmanager
def refusing_bad_rules() -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        place = {"place": error.place} if isinstance(error, RuleFileError) else {}
        raise Refusal(f"rule.{error.reason}", **error.values | place) from None


@dataclass(frozen=True, slots=True)
class Layer:
    """An edit gives all the overrides that the layer is to have, and stores nothing."""

    server: Server
    pack: Pack
    format: DuelFormat | None = None
    events: tuple[Event, ...] = ()
    """They lie over `server`, which is without them, so that no edit, export or history takes one in."""

    @property
    def key(self) -> str:
        return self.format.key if self.format else ""

    @property
    def rules(self) -> Rules:
        return (self.format or self.server).rules

    @property
    def values(self) -> dict[str, Any]:
        return flatten(self.rules)

    @property
    def beneath(self) -> dict[str, Any]:
        """The values that it has where admins set none."""
        return flatten(self.rules_with(self.blank))

    @property
    def blank(self) -> Overrides:
        return {"ruleset": self.rules.ruleset} if self.format and not self.format.is_built_in else {}

    @property
    def overrides(self) -> Overrides:
        if self.format:
            return {**self.blank, **self.format.stored.overrides}
        return {key: value for key, value in self.values.items() if key in self.server.chosen_rules}

    @property
    def keys(self) -> list[str]:
        return rules.format_keys(self.rules.ruleset) if self.format else SERVER_KEYS

    @property
    def unread(self) -> tuple[str, ...]:
        return self.format.stored.unread if self.format else self.server.unread_rules

    @property
    def revision(self) -> int:
        return (self.format.stored if self.format else self.server).revision

    @property
    def edition(self) -> int:
        """Rises whenever its rules may have changed. A button holds it, and acts only on what it showed."""
        return self.server.revision + (self.revision if self.format else 0)

    @property
    def default_format(self) -> DuelFormat:
        return format_called(self.server, self.pack, None)

    def parameter(self, typed: str) -> Parameter:
        with refusing_bad_rules():
            found = (rules.format_parameter if self.format else resolve_key)(typed, self.rules.ruleset)
            if found.key not in self.keys:
                raise RuleError("format_only", key=found.key)
        return found

    def setting(self, parameter: Parameter, raw: str) -> Overrides:
        """A format's list is only its own bans."""
        with refusing_bad_rules():
            value = parse_value(parameter, raw, self.pack)
        if parameter.is_list:
            return self._listing(parameter, value, (), [each for each in self._own(parameter) if each.startswith(LIFT)])
        return {**self.overrides, parameter.key: value}

    def listing(self, parameter: Parameter, typed: str, *, listed: bool) -> Overrides:
        """With these names put on a list, or taken off it."""
        with refusing_bad_rules():
            if parameter.kind == "choices":
                named, now = named_choices(parameter, typed), self.values[parameter.key]
                chosen = {*now, *named} if listed else set(now or parameter.choices) - named
                return {**self.overrides, parameter.key: among_choices(parameter, chosen)}
            names = named_entries(parameter, typed, self.values[parameter.key], self.pack, listed=listed)
        return self._listing(parameter, names if listed else (), () if listed else names, self._own(parameter))

    def toggling(self, parameter: Parameter, names: Collection[str]) -> Overrides:
        on_it = set(self.values[parameter.key]).intersection(names)
        added = self.listing(parameter, ",".join(set(names) - on_it), listed=True).get(parameter.key, ())
        return self._listing(parameter, (), on_it, added)

    def without(self, key: str) -> Overrides:
        return {**self.blank, **{name: value for name, value in self.overrides.items() if name != key}}

    def checked(self, new: Overrides) -> Overrides:
        """As they would be stored, or a Refusal."""
        old = self.overrides
        with refusing_bad_rules():
            if self.format:
                return rules.checked(self.server.rules, self.key, old, new, self.pack)
            with_values(DEFAULT_RULES, new, self.pack)
        self.require_entrants(new)
        # A choice stays one when the default comes to equal it.
        return {key: value for key, value in new.items() if value != DEFAULTS[key] or value == old.get(key)}

    def require_entrants(self, new: Overrides) -> None:
        """Refuses overrides that would leave this format, or any format of this server, too few species."""
        for each in [self.format] if self.format else formats_of(self.server, self.pack):
            before = rules.laid_over(self.server.rules, each.overrides)
            if self.format:
                after = rules.laid_over(self.server.rules, rules.with_built_in(self.key, new))
            elif before.entry.is_limited:
                after = rules.laid_over(rules_with(new), each.overrides)
            else:
                continue
            with refusing_bad_rules():
                rules.require_entrants(before, after, self.pack, "" if self.format else each.name)

    def alters(self, new: Overrides) -> bool:
        """Any revision mends one that could not be read."""
        return bool(self.unread or self.changes(new))

    def rules_with(self, new: Overrides) -> Rules:
        if self.format:
            return rules.overridden(self.server.rules, rules.with_built_in(self.key, new), self.pack)
        return rules_with(new)

    def changes(self, new: Overrides) -> Changes:
        """The values before and after. They are equal for a key that only begins or ceases to follow the server."""
        after, old = self.rules_with(new), self.overrides
        moved = {key: (now, now) for key, now in self.values.items() if self.format and old.get(key) != new.get(key)}
        return moved | differences(self.rules, after)

    def overriding(self, changes: Changes) -> dict[str, list[DuelFormat]]:
        """By key, the formats in which these changes to the server's rules, made or proposed, do not hold."""
        if self.format:
            return {}
        server = replace(self.server, rules=rules_with(self.values | {key: new for key, (_, new) in changes.items()}))
        formats, default = formats_of(server, self.pack), [format_called(server, self.pack, None)]
        return {
            key: found
            for key, change in changes.items()
            if (found := [f for f in (default if key == "ruleset" else formats) if rules.defies(f.rules, key, *change)])
        }

    def _own(self, parameter: Parameter) -> Collection[str]:
        return tuple(self.overrides.get(parameter.key, ()))

    def _listing(
        self, parameter: Parameter, added: Collection[str], removed: Collection[str], own: Collection[str]
    ) -> Overrides:
        lifted = (LIFT + each for each in removed if each in self.beneath[parameter.key])
        entries = {*own, *added, *lifted} - {*removed, *(LIFT + each for each in added)}
        return {**self.without(parameter.key), **({parameter.key: tuple(sorted(entries))} if entries else {})}


def layer_of(server: Server, pack: Pack, typed: str | None, *, exactly: bool = True) -> Layer:
    """The server's own if no format is named. A change finds it `exactly`: a name one letter off may be another's."""
    found = format_called(server.standing, pack, typed, exactly=exactly) if typed else None
    return Layer(server.standing, pack, found, server.events)
