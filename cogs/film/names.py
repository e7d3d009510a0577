"""What everyone is called in a film, in letters that its fonts have."""

import unicodedata

from cogs.ui.battle.scene import Scene
from cogs.ui.pictures.lettering import legible

LONGEST = 18


def drawable(name: str, *fallbacks: str) -> str:
    """Without emojis and ornaments. A name that would lose a letter gives way to a fallback."""
    letters = unicodedata.normalize("NFKC", name)
    kept = legible("".join(each for each in letters if each.isalnum() or each.isspace() or legible(each)))
    chosen = kept if any(map(str.isalnum, kept)) else legible(*fallbacks)
    return chosen if len(chosen) <= LONGEST else chosen[: LONGEST - 1].rstrip() + "…"


def creature_name(scene: Scene, side: int, slot: int) -> str:
    species = scene.species(side, slot)
    return drawable(scene.label(side, slot), scene.t.species(species), species.title(), "?")


def trainer_name(scene: Scene, side: int) -> str:
    t, members = scene.t, [each.name for each in scene.record.on_side(side) if each.name]
    if len(members) < 2:
        return drawable(scene.trainer_label(side), t("film.red" if side else "film.blue"))
    first = next(filter(None, map(drawable, members)), "")
    return t("film.party", name=first, count=len(members) - 1) if first else t("film.blue")
