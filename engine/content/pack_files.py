"""Reads a pack from its folder of CSV tables."""

import csv
import functools
import re
from collections import defaultdict
from importlib import resources
from pathlib import Path

from engine.combat.elements import Element
from engine.combat.moves import Category, Effect, Move
from engine.combat.stats import Stats
from engine.content.pack import Pack, Species

BUNDLED = Path(str(resources.files("config") / "pack"))
_EFFECT = re.compile(r"(\w+)(?:=([+-]?\d+))?(?:@(\d+))?")


@functools.cache
def bundled_pack() -> Pack:
    learnsets = defaultdict(list)
    for row in _rows("learnsets.csv"):
        learnsets[row["species"]].append((int(row["level"]), row["move"]))
    moves = _rows("moves.csv")
    return Pack(
        species={row["id"]: _species(row, learnsets[row["id"]]) for row in _rows("species.csv")},
        moves={row["id"]: _move(row) for row in moves},
        move_names={row["id"]: {"en": row["name_en"], "pt-BR": row["name_pt"]} for row in moves},
    )


def _rows(name: str) -> list[dict[str, str]]:
    with (BUNDLED / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _move(row: dict[str, str]) -> Move:
    return Move(
        id=row["id"],
        element=Element(row["element"]),
        category=Category(row["category"]),
        power=int(row["power"]),
        cooldown_ms=round(float(row["cooldown"]) * 1000),
        accuracy=int(row["accuracy"]),
        windup_ms=round(float(row["windup"] or 0) * 1000),
        effects=tuple(
            Effect(name, int(value or 0), int(chance or 100)) for name, value, chance in _EFFECT.findall(row["effects"])
        ),
    )


def _species(row: dict[str, str], learnset: list[tuple[int, str]]) -> Species:
    return Species(
        id=row["id"],
        name=row["name"],
        elements=tuple(Element(row[column]) for column in ("element", "element2") if row[column]),
        role=row["role"],
        rarity=row["rarity"],
        base=Stats(*(int(row[stat]) for stat in Stats._fields)),
        evolves_to=row["evolves_to"],
        evolves_at=int(row["evolves_at"] or 0),
        starter=row["starter"] == "yes",
        pattern=row["pattern"],
        calmed_by=tuple(row["calmed_by"].split()),
        lore={"en": row["lore_en"], "pt-BR": row["lore_pt"]},
        learnset=tuple(sorted(learnset, key=lambda entry: entry[0])),
    )
