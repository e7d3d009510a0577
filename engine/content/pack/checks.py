"""What must hold between the rows of a pack for the game to run on it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from config.errors import SetupError
from engine.content.matching import fold
from engine.content.pack.languages import column_of, languages_among
from engine.content.pack.model import Pack, Species
from engine.content.pack.tables import Row

MAX_STARTERS = 5
MAX_LEARNABLE = 25
MAX_FORMS = 5


def check_pack(pack: Pack, folder: Path, species_rows: Mapping[str, Row], move_rows: Mapping[str, Row]) -> None:
    """The rows are the pack's own: in one that extends the bundled roster, not every id has one."""

    def fault(column: str, cause: str, *suspects: str) -> SetupError:
        row = next((species_rows[each] for each in suspects if each in species_rows), None)
        return row.fault(column, cause) if row else SetupError(f"{folder / 'species.csv'}, column {column}: {cause}")

    _check_names(((each.id, each.name) for each in pack.species.values()), species_rows, "name")
    for language in languages_among(pack.move_names.values()):
        column = column_of("name", language)
        _check_names(((move, names[language]) for move, names in pack.move_names.items()), move_rows, column)

    for each in pack.species.values():
        if each.evolves_to and (other := pack.evolves_from[each.evolves_to]) is not each:
            cause = f"{each.id} and {other.id} both evolve into {each.evolves_to}. Only one may."
            raise fault("evolves_to", cause, other.id, each.id)
    for each in pack.species.values():
        line = [each.id]
        while following := pack.species[line[-1]].evolves_to:
            line.append(following)
            if following == each.id or len(line) > MAX_FORMS:
                cause = "is a circle" if following == each.id else f"has more than {MAX_FORMS} forms"
                raise fault("evolves_to", f"{' > '.join(line)} {cause}. End it with an empty cell.", *line)
        if earlier := pack.evolves_from.get(each.id):
            if each.evolves_to and each.evolves_at <= earlier.evolves_at:
                cause = f"{each.id} must evolve later than {earlier.id}, which does at {earlier.evolves_at}."
                raise fault("evolves_at", cause, each.id, earlier.id)
            if each.starter:
                raise fault("starter", f"{each.id} is an evolved form, so it cannot be one.", each.id, earlier.id)
        _check_learnset(pack, each, folder / "learnsets.csv")
    if not 1 <= len(pack.starters) <= MAX_STARTERS:
        cause = f"there are {len(pack.starters)} starters. Mark 1 to {MAX_STARTERS} species with yes."
        raise fault("starter", cause, *(each.id for each in reversed(pack.starters)))


def _check_names(names: Iterable[tuple[str, str]], rows: Mapping[str, Row], column: str) -> None:
    owners: dict[str, str] = {}
    for owner, name in names:
        if (first := owners.setdefault(fold(name), owner)) != owner:
            row = rows.get(owner) or rows[first]
            raise row.fault(column, f'{first} and {owner} are both called "{name}". Rename one.')


def _check_learnset(pack: Pack, species: Species, path: Path) -> None:
    if not any(pack.moves[move].power for move in species.known_at(1)):
        raise SetupError(f"{path}: {species.id} has no damaging move at level 1. Add a row that gives it one.")
    if len(species.learnset) > MAX_LEARNABLE:
        raise SetupError(f"{path}: {species.id} learns {len(species.learnset)} moves. Keep at most {MAX_LEARNABLE}.")
