"""One trait for a whole evolution line, from the `trait` cells of its forms."""

from collections.abc import Mapping
from dataclasses import replace

from engine.content.pack.cells import Row
from engine.content.pack.model import Species

NO_TRAIT = "none"


def with_line_traits(
    species: Mapping[str, Species], rows: Mapping[str, Row], base: Mapping[str, Species]
) -> dict[str, Species]:
    """A filled cell speaks for its line. A line with none keeps what it has in the roster that the pack extends."""
    evolved = {each.evolves_to for each in species.values()}
    found = dict(species)
    for first in (each for each in species.values() if each.id not in evolved):
        line = {first.id: (form := first)}
        while form.evolves_to in species and form.evolves_to not in line:  # circles are refused later
            form = species[form.evolves_to]
            line[form.id] = form
        named = [each for name, each in line.items() if name in rows and each.trait and rows[name].sound("trait")]
        for other in (each for each in named if each.trait != named[0].trait):
            rows[other.id].fault(
                "trait",
                f"{other.id} has {other.trait}, but {named[0].id} of the same line has {named[0].trait}. "
                "A line has one trait: make them alike, or leave all but one empty.",
            )
        trait = next((each.trait for each in (*named, *(base[name] for name in line if name in base))), "")
        found |= {name: replace(each, trait="" if trait == NO_TRAIT else trait) for name, each in line.items()}
    return found
