"""Where species live. It follows from their elements, so every pack has habitats without naming any."""

from engine.combat.elements import Element
from engine.content.pack.model import Pack, Species

HABITATS = {
    "forest": (Element.NATURE, Element.NORMAL),
    "lakes": (Element.WATER, Element.ICE),
    "volcano": (Element.FIRE, Element.ROCK),
    "peaks": (Element.FLYING, Element.ELECTRIC),
    "mines": (Element.EARTH, Element.STEEL),
    "ruins": (Element.GHOST, Element.PSYCHIC),
}
HABITAT_OF = {element: habitat for habitat, elements in HABITATS.items() for element in elements}


def homes_of(pack: Pack, species: Species) -> list[str]:
    """One or two. A whole line lives where its first form does."""
    return list(dict.fromkeys(HABITAT_OF[each] for each in pack.line_of(species)[0].elements))


def residents(pack: Pack, habitat: str) -> list[Species]:
    return [each for each in pack.species.values() if habitat in homes_of(pack, each)]
