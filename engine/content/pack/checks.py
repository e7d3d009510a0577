"""What must hold between the rows of a pack for the game to run on it."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from engine.content.matching import spelling
from engine.content.pack.cells import Row
from engine.content.pack.findings import Findings
from engine.content.pack.languages import column_of, languages_among
from engine.content.pack.model import Pack

MAX_STARTERS = 5
MAX_LEARNABLE = 25
MAX_FORMS = 5


def check_pack(
    pack: Pack,
    paths: Mapping[str, Path],
    species_rows: Mapping[str, Row],
    move_rows: Mapping[str, Row],
    findings: Findings,
) -> None:
    """The rows are the pack's own: in one that extends the bundled roster, not every id has one."""
    doubted = set(findings.doubted)
    _check_names(((owner, each.name) for owner, each in pack.species.items()), species_rows, "name")
    for language in languages_among(pack.move_names.values()):
        column = column_of("name", language)
        _check_names(((move, names[language]) for move, names in pack.move_names.items()), move_rows, column)
    if doubted.isdisjoint(("id", "evolves_to", "evolves_at", "starter")):
        for column, cause, suspects in _faults_of_lines(pack):
            if row := next((species_rows[each] for each in suspects if each in species_rows), None):
                row.fault(column, cause)
            else:
                findings.fault(f"{paths['species']}, column {column}: {cause}")
    if doubted.isdisjoint(("id", "species", "level", "move", "power")):
        for cause in _faults_of_learnsets(pack):
            findings.fault(f"{paths['learnsets']}: {cause}")


def _check_names(names: Iterable[tuple[str, str]], rows: Mapping[str, Row], column: str) -> None:
    owners: dict[str, str] = {}
    for owner, name in names:
        if name and (first := owners.setdefault(spelling(name), owner)) != owner:
            row = rows.get(owner) or rows[first]
            # An empty cell stands in for the English name, whose clash is noted once.
            if row[column] or row.sound("name_en"):
                row.fault(column, f'{first} and {owner} are both called "{name}". Rename one.')


def _faults_of_lines(pack: Pack) -> Iterator[tuple[str, str, list[str]]]:
    """A column, a cause, and the species whose rows may be to blame."""
    for each in pack.species.values():
        if each.evolves_to and (other := pack.evolves_from[each.evolves_to]) is not each:
            cause = f"{each.id} and {other.id} both evolve into {each.evolves_to}. Only one may."
            yield "evolves_to", cause, [other.id, each.id]
    endless: set[str] = set()
    for each in pack.species.values():
        line = [each.id]
        while each.id not in endless and (following := pack.species[line[-1]].evolves_to):
            line.append(following)
            if following == each.id or len(line) > MAX_FORMS:
                cause = "is a circle" if following == each.id else f"has more than {MAX_FORMS} forms"
                yield "evolves_to", f"{' > '.join(line)} {cause}. End it with an empty cell.", line
                endless.update(line)
        if each.id not in endless and (earlier := pack.evolves_from.get(each.id)):
            if each.evolves_to and each.evolves_at <= earlier.evolves_at:
                cause = f"{each.id} must evolve later than {earlier.id}, which does at {earlier.evolves_at}."
                yield "evolves_at", cause, [each.id, earlier.id]
            if each.starter:
                yield "starter", f"{each.id} is an evolved form, so it cannot be one.", [each.id, earlier.id]
    if not 1 <= len(pack.starters) <= MAX_STARTERS:
        cause = f"there are {len(pack.starters)} starters. Mark 1 to {MAX_STARTERS} species with yes."
        yield "starter", cause, [each.id for each in reversed(pack.starters)]


def _faults_of_learnsets(pack: Pack) -> Iterator[str]:
    for species in pack.species.values():
        if not any(pack.moves[move].power for move in species.known_at(1)):
            yield f"{species.id} has no damaging move at level 1. Add a row that gives it one."
        if len(species.learnset) > MAX_LEARNABLE:
            yield f"{species.id} learns {len(species.learnset)} moves. Keep at most {MAX_LEARNABLE}."
