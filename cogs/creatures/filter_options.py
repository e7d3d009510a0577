"""The options by which commands filter creatures."""

from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands

from cogs.runtime.context import Context
from cogs.runtime.options import any_element, any_species, choices, element_names, resolve
from engine.combat.stats import NATURES
from engine.content.pack.model import RARITIES
from engine.game.creatures.filters import TIERS, Filter

C = TypeVar("C")

Percent = app_commands.Range[int, 0, 100]

_CHOICES = {
    "rarity": ("rarity", RARITIES),
    "nature": ("nature", NATURES),
    "min_quality": ("tier", TIERS),
    "max_quality": ("tier", TIERS),
}
_SUGGESTED = {"element": any_element, "strong_against": any_element, "species": any_species}


def filter_options(*names: str) -> Callable[[C], C]:
    """Gives their choices or suggestions to these options of a command, each named for a field of `Filter`.

    Declare `element`, `strong_against` and `species` as `Typed | None = None`, and the others as `str = ""`.
    """
    fixed = app_commands.choices(**{name: choices(*_CHOICES[name]) for name in names if name not in _SUGGESTED})
    suggested = app_commands.autocomplete(**{name: _SUGGESTED[name] for name in names if name in _SUGGESTED})
    return lambda command: fixed(suggested(command))


def read_filter(
    ctx: Context,
    *,
    element: str | None = None,
    strong_against: str | None = None,
    species: str | None = None,
    **rest: Any,
) -> Filter:
    """Works out what the typed names mean. `rest` are other fields of `Filter`."""
    return Filter(
        element=resolve(element_names(), element, ctx.t.element) if element else "",
        strong_against=resolve(element_names(), strong_against, ctx.t.element) if strong_against else "",
        species=resolve(ctx.game.pack.species_by_name, species, ctx.t.species) if species else "",
        **rest,
    )
