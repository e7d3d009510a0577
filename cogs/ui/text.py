"""Looks up and fills in messages in one language."""

import functools
import re
from typing import Any

import discord
from babel import Locale, numbers

from cogs.ui.emojis import Emojis
from cogs.ui.markup import ELEMENT_ICONS, inert, moment
from config.catalogue import ENGLISH, catalogue, closest, languages
from engine.combat.elements import Element
from engine.content.pack.model import Pack
from engine.game.core.messages import Note

NAMED_IN_CATALOGUE = ("ruleset", "nature", "item", "rarity")
READY_MADE = ("radiant", "xp", "element", "species")
NAMING_AN_EVENT = ("event.xp_note", "unasked.event_began", "unasked.event_ended", "unasked.event_missed")
GROUPED = frozenset(
    {"count", "coins", "price", "fee", "balance", "creatures", "limit", "total", "score", "before", "after"}
)
"""Values that are quantities, and so read 1,000 and not 1000."""
HUGE = 10**12
"""High tower floors multiply without end. From here a number is written with an exponent."""
_closest = functools.cache(closest)


def language_of(locale: discord.Locale) -> str:
    return _closest(locale.value, languages())


@functools.cache
def counted_by(key: str) -> str:
    """The value that chooses a message's plural form: `count`, or the one that English spells out as 1."""
    forms = catalogue(ENGLISH)[key]
    assert not isinstance(forms, str)
    many, one = (set(re.findall(r"\{(\w+)", forms.get(form, ""))) for form in ("other", "one"))
    return "count" if "count" in many or len(many - one) != 1 else (many - one).pop()


class Text:
    def __init__(self, language: str, pack: Pack, emojis: Emojis | None = None) -> None:
        self.language, self.pack, self.emojis = language, pack, emojis or Emojis()
        self._messages = catalogue(language)
        self._without_plurals = {key: each for key, each in self._messages.items() if isinstance(each, str)}
        self._locale = Locale.parse(language, sep="-")
        self._english = None if language == ENGLISH else Text(ENGLISH, pack)

    def __call__(self, key: str, /, **values: Any) -> str:
        """Values go in as they are: pass a player's text through `plain` first."""
        if (message := self._without_plurals.get(key)) is not None:
            if not values:
                return message
            if GROUPED.isdisjoint(values):
                return message.format_map(values)
        return self._with_numbers(key, values)

    def _with_numbers(self, key: str, values: dict[str, Any]) -> str:
        if self._english and key not in self._messages:
            return self._english(key, **values)  # with English's plural rules too
        message = self._messages[key]
        if not isinstance(message, str):
            count = values["count" if "count" in values else counted_by(key)]
            message = message.get(str(count)) or message.get(self._locale.plural_form(count)) or message["other"]
        for name in GROUPED.intersection(values):
            if isinstance(values[name], int) and abs(values[name]) >= 1000:
                values[name] = self.number(values[name])
        return message.format_map(values) if values else message

    def has(self, key: str) -> bool:
        return key in self._messages or key in catalogue(ENGLISH)

    def note(self, note: Note, **extra: str) -> str:
        """A use case's message. Ids become names, by what the value is called; all other text is made inert."""
        values = {name: self._show(name, value) for name, value in note.values.items()}
        if values.get("nickname"):  # stands in for the species; older stored notes have none
            values["species"] = values["nickname"]
        if note.key.startswith(NAMING_AN_EVENT):
            values["name"] = self._show("name", self.event(str(note.values["name"])))
        return self(note.key, **values | extra)

    def number(self, value: float, pattern: str | None = None) -> str:
        return _decimal(value, self._locale, pattern)

    def whole(self, value: int) -> str:
        """A count of HP or damage."""
        return str(value) if abs(value) < HUGE else self.number(value)

    def element(self, element: str) -> str:
        return f"{ELEMENT_ICONS[Element(element)]} {self(f'element.{element}')}"

    @functools.cached_property
    def _moves(self) -> dict[str, str]:
        return {move_id: names[self.language] for move_id, names in self.pack.move_names.items()}

    def move(self, move_id: str) -> str:
        if name := self._moves.get(move_id):
            return name
        return self(f"move.{move_id}") if move_id == "scuffle" or move_id.startswith("boss.") else _from_id(move_id)

    def species(self, species_id: str) -> str:
        species = self.pack.species.get(species_id)
        return species.name if species else _from_id(species_id)

    def event(self, name: str) -> str:
        """A ready-made event is stored under its name in its maker's language, and shown in the reader's."""
        return self._ready_made.get(name, name)

    @functools.cached_property
    def _ready_made(self) -> dict[str, str]:
        def names(language: str) -> list[str]:
            words = {**catalogue(ENGLISH), **catalogue(language)}
            radiant, xp, element, species = (str(words[f"event.ready.{each}"]) for each in READY_MADE)
            festivals = [element.format(element=words[f"element.{each}"]) for each in Element]
            days = [species.format(species=each.name) for each in self.pack.species.values()]
            return [radiant, xp, *festivals, *days]

        own = names(self.language)
        return {name: ours for each in languages() for name, ours in zip(names(each), own, strict=True)}

    def _show(self, name: str, value: Any) -> Any:
        if name == "when":
            return moment(value)
        if name == "channels":
            return " ".join(f"<#{channel}>" for channel in value)
        if isinstance(value, float):
            return self.number(value)
        if not isinstance(value, str):
            return value
        if name in NAMED_IN_CATALOGUE:
            return self(f"{name}.{value}")
        named = self.move(value) if name == "move" else self.species(value) if name == "species" else value
        return inert(named, 300)


class Texts(dict[str, Text]):
    """By language. A server or a battle may have stored one whose folder has gone since."""

    def __init__(self, pack: Pack) -> None:
        self.emojis = Emojis()
        super().__init__({language: Text(language, pack, self.emojis) for language in languages()})

    def __missing__(self, language: str) -> Text:
        return self[closest(language, self)]


def _from_id(identifier: str) -> str:
    """For what an old battle names and today's pack lacks."""
    return identifier.replace("_", " ").title()


@functools.lru_cache(maxsize=1024)
def _decimal(value: float, locale: Locale, pattern: str | None) -> str:
    if abs(value) >= HUGE:
        return f"{value:.4e}".replace(".", numbers.get_decimal_symbol(locale)).replace("+", "")
    return numbers.format_decimal(value, pattern, locale=locale)
