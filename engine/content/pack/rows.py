"""The columns of a pack's tables: one row to a move or a species, and back."""

import re
from collections.abc import Collection

from engine.combat.elements import Element
from engine.combat.mercy.gear import ACTS
from engine.combat.mercy.volleys import PATTERNS
from engine.combat.moves import EFFECT_VALUES, SCUFFLE, Category, Effect, Move
from engine.combat.stats import Stats
from engine.combat.traits.definitions import TRAITS
from engine.content.matching import fold
from engine.content.pack.cells import Row, as_id, quoted
from engine.content.pack.languages import read_translated, translated_cells
from engine.content.pack.line_traits import NO_TRAIT
from engine.content.pack.model import RARITIES, ROLES, Pack, Species, Translated

LONGEST_ID = 24
LONGEST_NAME = 24
LONGEST_LORE = 300
MAX_EFFECTS = 6
MAX_ACTS = 3

# Any language may have a name_ or lore_ column. Those here are always written, and a misspelling of one is refused.
MOVE_COLUMNS = (
    *("id", "name_en", "name_pt", "element", "category"),
    *("power", "accuracy", "cooldown", "windup", "effects"),
)
SPECIES_COLUMNS = (
    *("id", "name", "element", "element2", "role", "rarity", *Stats._fields),
    *("evolves_to", "evolves_at", "starter", "pattern", "calmed_by", "trait", "lore_en", "lore_pt"),
)
LEARNSET_COLUMNS = ("species", "level", "move")
OPTIONAL = ("name_pt", "windup", "effects", "element2", "evolves_to", "evolves_at", "starter", "trait", "lore_pt")

_ELEMENTS = [each.value for each in Element]
_ID = re.compile(rf"[a-z][a-z0-9_]{{0,{LONGEST_ID - 1}}}")
_EFFECT = re.compile(r"(\w+)(?:=([+-]?\d{1,9}))?(?:@(\d{1,9})%?)?")
_YES = ("yes", "y", "true", "1", "x", "sim", "verdadeiro")
_NO = ("no", "n", "false", "0", "nao", "falso")


def id_of(row: Row) -> str:
    name = as_id(row.text("id", LONGEST_ID))
    if not _ID.fullmatch(name):
        row.fault("id", f"{quoted(row['id'])} is not a letter, then up to {LONGEST_ID - 1} letters, digits or _.")
    if name in (SCUFFLE.id, "none"):
        row.fault("id", f"the game itself uses {quoted(name)}. Choose another id.")
    return name


def read_move(row: Row) -> Move:
    move = Move(
        id=id_of(row),
        element=Element(row.choice("element", _ELEMENTS)),
        category=Category(row.choice("category", [each.value for each in Category])),
        power=row.whole("power", 0, 300),
        cooldown_ms=round(row.decimal("cooldown", 0.5, 60) * 1000),
        accuracy=row.whole("accuracy", 1, 100, unit="%"),
        windup_ms=round(row.decimal("windup", 0, 30, default=0) * 1000),
        effects=_effects(row),
    )
    if row.sound("category") and (move.category is Category.STATUS) != (move.power == 0):
        row.fault("power", "it must be 0 for a status move, and from 1 to 300 for any other.")
    if row.sound("power", "category") and not move.power and not move.effects:
        row.fault("effects", "a status move needs at least one.")
    if row.sound("cooldown") and move.windup_ms >= move.cooldown_ms:
        row.fault("windup", "it must be shorter than the cooldown.")
    return move


def read_move_names(row: Row) -> Translated:
    return read_translated(row, "name", _name)


def read_species(row: Row, known: Collection[str]) -> Species:
    """Without its learnset, which has a table of its own."""
    elements = [row.choice("element", _ELEMENTS), *([row.choice("element2", _ELEMENTS)] if row["element2"] else [])]
    if row.sound("element") and len(set(elements)) < len(elements):
        row.fault("element2", "it repeats the first element. Leave it empty.")
    if not row["evolves_to"] and row.whole("evolves_at", 0, 100, default=0):
        row.fault("evolves_to", "it is empty, but evolves_at is not. Fill in both or neither.")
    acts = tuple(row.choice("calmed_by", ACTS, act) for act in re.findall(r"[^\s,;]+", row.text("calmed_by", 100)))
    if not 1 <= len(acts) <= MAX_ACTS:
        row.fault("calmed_by", f"list 1 to {MAX_ACTS} of: {', '.join(ACTS)}.")
    lore = read_translated(row, "lore", lambda row, column: row.text(column, LONGEST_LORE))
    return Species(
        id=id_of(row),
        name=_name(row, "name"),
        elements=tuple(map(Element, elements)),
        role=row.choice("role", ROLES),
        rarity=row.choice("rarity", RARITIES),
        base=Stats(*(row.whole(stat, 1, 255) for stat in Stats._fields)),
        evolves_to=row["evolves_to"] and row.choice("evolves_to", known),
        evolves_at=row.whole("evolves_at", 2, 100) if row["evolves_to"] else 0,
        starter=bool(row["starter"]) and row.choice("starter", _YES + _NO) in _YES,
        pattern=row.choice("pattern", PATTERNS),
        calmed_by=acts,
        lore=lore,
        learnset=(),
        trait=row["trait"] and row.choice("trait", (NO_TRAIT, *TRAITS)),
    )


def move_cells(pack: Pack, move: Move) -> dict[str, object]:
    effects = " ".join(
        name + (f"={value}" if EFFECT_VALUES[name] else "") + (f"@{chance}" if chance < 100 else "")
        for name, value, chance in move.effects
    )
    return {
        "id": move.id,
        **translated_cells("name", pack.move_names[move.id]),
        "element": move.element,
        "category": move.category,
        "power": move.power,
        "accuracy": move.accuracy,
        "cooldown": f"{move.cooldown_ms / 1000:g}",
        "windup": f"{move.windup_ms / 1000:g}",
        "effects": effects,
    }


def species_cells(species: Species) -> dict[str, object]:
    return {
        "id": species.id,
        "name": species.name,
        **dict(zip(("element", "element2"), species.elements, strict=False)),
        "role": species.role,
        "rarity": species.rarity,
        **species.base._asdict(),
        "evolves_to": species.evolves_to,
        "evolves_at": species.evolves_at or "",
        "starter": "yes" if species.starter else "",
        "pattern": species.pattern,
        "calmed_by": " ".join(species.calmed_by),
        "trait": species.trait,
        **translated_cells("lore", species.lore),
    }


def _name(row: Row, column: str) -> str:
    name = row.text(column, LONGEST_NAME)
    if not fold(name) or not name.replace("\u200d", "").isprintable():  # emoji are joined by that one
        row.fault(column, "a name needs letters, and no invisible characters.")
    return name


def _effects(row: Row) -> tuple[Effect, ...]:
    effects: dict[str, Effect] = {}
    for typed in re.findall(r"[^\s,;]+", re.sub(r" ?([=@]) ?", r"\1", row.text("effects", 200, ""))):
        if not (parts := _EFFECT.fullmatch(typed.replace("−", "-"))):
            row.fault("effects", f"{quoted(typed)} is not written like burn, burn@10 or speed=1@50.")
            break
        name = row.choice("effects", EFFECT_VALUES, parts[1])
        effect = Effect(name, int(parts[2] or 0), int(parts[3] or 100))
        if (bounds := EFFECT_VALUES[name]) is None:
            if parts[2]:
                row.fault("effects", f"{name} takes no value. For a chance, write {name}@10.")
        elif not effect.value or not bounds[0] <= effect.value <= bounds[1]:
            row.fault("effects", f"{name} needs a value from {bounds[0]} to {bounds[1]}, and not 0.")
        if not 1 <= effect.chance <= 100:
            row.fault("effects", f"the chance of {name} must be from 1 to 100.")
        if name in effects or len(effects) == MAX_EFFECTS:
            row.fault("effects", f"list at most {MAX_EFFECTS} effects, each once.")
        effects[name] = effect
    return tuple(effects.values())
