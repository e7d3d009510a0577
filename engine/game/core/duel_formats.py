"""The formats that a server duels in. Each is a name, overrides of the server's rules, and a ladder."""

from collections.abc import Sequence
from dataclasses import dataclass

from config.catalogue import ENGLISH, catalogue, languages
from engine.combat.registry import RULESETS
from engine.content.matching import Names, fold
from engine.content.pack.model import Pack
from engine.content.rules.model import Rules
from engine.content.rules.overrides import BUILT_IN, Overrides, overridden, with_built_in
from engine.game.core.context import Scope
from engine.game.core.messages import Refusal
from engine.game.core.servers import Server
from engine.game.core.stored_formats import MADE_KEY, StoredFormat

MAX_FORMATS = len(BUILT_IN) + 6


@dataclass(frozen=True, slots=True)
class DuelFormat:
    key: str
    """Short, safe in a button's id, and never given to another format."""
    name: str
    """An admin's text or, for a built-in format, its English name."""
    rules: Rules
    """The server's, with the overrides."""
    stored: StoredFormat

    @property
    def board(self) -> str:
        return duel_board(self.key)

    @property
    def overrides(self) -> Overrides:
        """All that it does not take from the server, its ruleset included."""
        return with_built_in(self.key, self.stored.overrides) | {"ruleset": self.rules.ruleset}

    @property
    def is_built_in(self) -> bool:
        return self.key in BUILT_IN

    def is_strict(self, rated: bool) -> bool:
        """Whether repeats and legendaries are limited. An admin who makes a format means its limits for every duel."""
        return rated or not self.is_built_in


def duel_board(format_key: str) -> str:
    return f"duel:{format_key}"


def name_key(built_in: str) -> str:
    """Where the catalogue has a built-in format's name."""
    return f"ruleset.{built_in}" if built_in in RULESETS else f"format.{built_in}"


async def all_formats(scope: Scope) -> Sequence[DuelFormat]:
    return formats_of(scope.server, scope.pack)


async def find_format(scope: Scope, typed: str | None) -> DuelFormat:
    return format_called(scope.server, scope.pack, typed)


def format_with_key(scope: Scope, key: str) -> DuelFormat | None:
    """None if it has been deleted."""
    return next((each for each in formats_of(scope.server, scope.pack) if each.key == key), None)


def formats_of(server: Server, pack: Pack) -> Sequence[DuelFormat]:
    """The built-in ones, then the others from the oldest."""
    if "formats" not in server.worked_out:
        keys = [*BUILT_IN, *(key for key, stored in server.formats.items() if stored.name)]
        server.worked_out["formats"] = tuple(_worked_out(server, pack, key) for key in keys)
    found: Sequence[DuelFormat] = server.worked_out["formats"]
    return found


def format_called(server: Server, pack: Pack, typed: str | None, *, exactly: bool = False) -> DuelFormat:
    """By its key, or its name in any language. With none, the server's default. `exactly` forgives no typo."""
    formats = {each.key: each for each in formats_of(server, pack)}
    if not typed:
        return formats.get(server.default_format) or formats[server.rules.ruleset]
    if typed in formats:
        return formats[typed]
    if MADE_KEY.fullmatch(typed):
        raise Refusal("format_deleted")
    names = format_names(server, pack)
    if len(found := names.find(typed)) == 1 and (names.spelt(typed) or not exactly):
        return formats[found[0]]
    spelt = Names((name, name) for each in formats.values() for name in names_of(each))
    if near := spelt.search(typed, 3):  # in whichever language they were near
        raise Refusal("did_you_mean", query=typed, options=", ".join(near))
    raise Refusal("unknown_format", query=typed)


def format_names(server: Server, pack: Pack) -> Names[str]:
    """Of their keys."""
    return Names((name, each.key) for each in formats_of(server, pack) for name in names_of(each))


def names_of(duel_format: DuelFormat) -> list[str]:
    return _built_in_names(duel_format.key) if duel_format.is_built_in else [duel_format.name]


def built_in_called(name: str) -> str:
    """The key of the built-in format with this name, or nothing."""
    return next((key for key in BUILT_IN if fold(name) in map(fold, _built_in_names(key))), "")


def _built_in_names(key: str) -> list[str]:
    translated = (catalogue(language).get(name_key(key)) for language in languages())
    return list({fold(name): name for name in (key, *map(str, filter(None, translated)))}.values())


def _worked_out(server: Server, pack: Pack, key: str) -> DuelFormat:
    stored = server.formats.get(key, StoredFormat())
    rules = overridden(server.rules, with_built_in(key, stored.overrides), pack)
    return DuelFormat(key, stored.name or str(catalogue(ENGLISH)[name_key(key)]), rules, stored)
