"""A built team on one line: `Guarazar (Brawny): Hot Paws, Live Wire / Mordaço / …`."""

import functools
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from config.catalogue import catalogue, languages
from engine.analysis.builds import SIZE, Build, learnable, suggested
from engine.combat.moves import MAX_MOVES
from engine.combat.stats import NATURES
from engine.content.matching import Names, fold
from engine.content.pack.model import Pack, Species
from engine.game.core.messages import Note, note

LONGEST_CODE = 1000
SHORTEST_GUESS = 3
_WRAPPING = re.compile(r"```(?:[a-z]+\n(?=.*\w))?|`|/team build(?: +code:)?")
_BETWEEN_CREATURES = re.compile(r"[/\\|\n]")
_BETWEEN_NAMES = re.compile(r"([:,;()\[\]@+·]|\s[-–—&]\s)")
_TRIMMINGS = re.compile(r"^[\W_]*(?:\d[.\s]+)?|[\W_]+$")


class Reading(NamedTuple):
    builds: list[Build]
    notes: list[Note]
    """One for each name that was not taken as it was typed."""


@dataclass(slots=True)
class _Listed:
    species: Species
    learnable: Names[str]
    moves: list[str] = field(default_factory=list)
    nature: str = ""
    missed: int = 0
    """Moves that could not be used, whose places go to usual ones."""


def write(pack: Pack, builds: Sequence[Build], language: str) -> str:
    def written(name: str, its_id: str) -> str:
        """A pack's name may hold a separator, and an id never does."""
        return name if [each for each, *_ in _names_in(name)] == [name] else its_id

    return " / ".join(
        f"{written(pack.species[species].name, species)} ({catalogue(language).get(f'nature.{nature}', nature)}): "
        + ", ".join(written(pack.move_names[move][language], move) for move in moves)
        for species, moves, nature in builds
    )


def read(pack: Pack, code: str, banned_moves: Collection[str] = ()) -> Reading:
    """A name counts as what it is wherever it stands, so a wrong separator does no harm."""
    listed: list[_Listed] = []
    notes: list[Note] = []
    current: _Listed | None = None
    for name, leads, bracketed in _names_in(code):
        if _starts_a_creature(pack, current, name, leads):
            species, name = _species_in(pack, name, notes)
            current = _Listed(species, _moves_of(pack, species)) if species else None
            listed += [current] if current else []
        if name and current:
            _add(pack, current, name, bracketed, notes)
    notes += [note("build.read.extra", species=each.species.id) for each in listed[SIZE:]]
    builds = []
    for each in listed[:SIZE]:
        count = min(MAX_MOVES, len(each.moves) + each.missed) if each.moves else MAX_MOVES
        build = suggested(pack, each.species, banned_moves, each.moves, count)
        if each.moves and not any(pack.moves[move].power for move in each.moves):
            notes.append(note("build.read.harmless", species=each.species.id))
        builds.append(build._replace(nature=each.nature or build.nature))
    return Reading(builds, notes)


def _names_in(code: str) -> Iterator[tuple[str, bool, bool]]:
    """Each name, whether it stands where a species should, and whether it stands where a nature should."""
    for part in _BETWEEN_CREATURES.split(_WRAPPING.sub(" ", unicodedata.normalize("NFKC", code))):
        pieces, leads = ["", *_BETWEEN_NAMES.split(part)], True
        for before, piece in zip(pieces[::2], pieces[1::2], strict=True):
            if fold(name := _TRIMMINGS.sub("", piece)) and not (leads and name.isdecimal()):
                yield name, leads, before in ("(", "[", "@")
                leads = False


def _starts_a_creature(pack: Pack, current: _Listed | None, name: str, leads: bool) -> bool:
    if leads and name in pack.species_by_name:
        return True
    if current and (name in current.learnable or name in _natures()):
        return False
    return leads or (name not in pack.moves_by_name and bool(pack.species_by_name.find(name)))


def _species_in(pack: Pack, name: str, notes: list[Note]) -> tuple[Species | None, str]:
    """With what follows it, if the colon was left out."""
    names, words = pack.species_by_name, name.split()
    for count in range(len(words), 0, -1):
        if (start := " ".join(words[:count])) in names:
            return pack.species[names.find(start)[0]], " ".join(words[count:])
    if not (near := [pack.species[each] for each in _near(names, name)]):
        notes.append(note("build.read.no_species", query=name))
        return None, ""
    species = min(near, key=lambda each: bool(each.evolves_to))
    notes.append(note("build.read.species", query=name, species=species.id))
    return species, ""


def _add(pack: Pack, listed: _Listed, name: str, bracketed: bool, notes: list[Note]) -> None:
    own, natures, species = listed.learnable, _natures(), listed.species.id
    moves = _near(own, name) if name in own or name not in pack.moves_by_name else []
    if name not in own and (bracketed or name in natures or (not moves and natures.find(name))):
        if not (near := _near(natures, name)):
            return notes.append(note("build.read.no_nature", query=name))
        listed.nature = near[0]
        if name not in natures:
            notes.append(note("build.read.nature", query=name, nature=near[0]))
    elif not moves:
        listed.missed += 1
        if other := pack.moves_by_name.find(name):
            return notes.append(note("build.read.not_learned", species=species, move=other[0]))
        notes.append(note("build.read.no_move", species=species, query=name))
    elif moves[0] not in listed.moves:
        if len(listed.moves) == MAX_MOVES:
            return notes.append(note("build.read.extra_move", species=species, move=moves[0]))
        listed.moves.append(moves[0])
        if name not in own:
            notes.append(note("build.read.move", query=name, move=moves[0]))
    return None


def _near(names: Names[str], typed: str) -> list[str]:
    return names.find(typed) or (names.search(typed, 3) if len(typed) >= SHORTEST_GUESS else [])


def _moves_of(pack: Pack, species: Species) -> Names[str]:
    return Names((name, move) for move in learnable(species) for name in (*pack.move_names[move].values(), move))


@functools.cache
def _natures() -> Names[str]:
    return Names(
        (str(catalogue(language).get(f"nature.{each}", each)), each) for each in NATURES for language in languages()
    )
