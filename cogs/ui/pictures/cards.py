"""Cards of creatures. Making a Picture is cheap: all the work waits in its `draw`."""

import functools
import hashlib
from collections.abc import Sequence

from PIL import Image, ImageDraw

from cogs.ui.pictures.frames import framed
from cogs.ui.pictures.lettering import legible, write
from cogs.ui.pictures.portraits import Look, look_of, portrait
from cogs.ui.pictures.shapes import GOLD, INK, MUTED, PAPER, TRACK, backdrop, encode, mark, put, tint
from cogs.ui.screen import Picture
from cogs.ui.text import Text
from engine.combat.stats import MAX_IV, NATURES, Rolls, Stats
from engine.game.creatures.ownership import Creature
from engine.game.creatures.verdicts import percentile
from engine.game.wild.encounters import Wild

WIDTH, BANNER, THUMBNAIL = 640, 160, 160
TIERS = ("frail", "rough", "sound", "fine", "flawless")
NAME_STRIP = 44


def portrait_picture(t: Text, species_id: str, radiant: bool = False) -> Picture:
    look, alt = look_of(t.pack, species_id, radiant), t("card.alt.portrait", name=_called(t, species_id, radiant))
    return Picture(_file_name("portrait", species_id, radiant), alt, lambda: _thumbnail(look))


def lineup_picture(t: Text, species_ids: Sequence[str]) -> Picture:
    names = [t.species(each) for each in species_ids]

    def draw() -> bytes:
        return _tiles(tuple((look_of(t.pack, each), legible(t.species(each)), "") for each in species_ids), len(names))

    return Picture(_file_name("lineup", *species_ids), t("card.alt.lineup", names=", ".join(names)), draw)


def team_picture(t: Text, members: Sequence[Creature]) -> Picture:
    def draw() -> bytes:
        tiles = [
            (look_of(t.pack, each.species.id, each.radiant), _name(each), t("creature.level", level=each.level))
            for each in members
        ]
        return _tiles(tuple(tiles), 2 if len(tiles) == 4 else min(len(tiles), 3))

    names = ", ".join(_called(t, each.species.id, each.radiant) for each in members)
    return Picture(_file_name("team", *members), t("card.alt.team", names=names), draw)


def wild_picture(t: Text, wild: Wild) -> Picture:
    def draw() -> bytes:
        look = look_of(t.pack, wild.species, wild.radiant)
        image = backdrop(look.elements, WIDTH, BANNER).copy()
        put(image, portrait(look, 164), 490, 78)
        write(image, (32, 52), t.species(wild.species), 52, INK, room=360)
        facts = [t("creature.level", level=wild.level), *(t(f"element.{each}") for each in look.elements)]
        write(image, (32, 108), " · ".join(facts), 30, INK, room=360)
        return encode(image)

    alt = t("card.alt.wild", name=_called(t, wild.species, wild.radiant), level=wild.level)
    return Picture(_file_name("wild", wild.species, wild.level, wild.radiant), alt, draw)


def catch_picture(t: Text, wild: Wild) -> Picture:
    def draw() -> bytes:
        image, rolls = _beside_portrait(look_of(t.pack, wild.species, wild.radiant), 280), wild.rolls
        write(image, (304, 34), t("card.caught_radiant" if wild.radiant else "card.caught"), 28, GOLD, room=316)
        write(image, (304, 80), t.species(wild.species), 48, PAPER, room=316)
        write(image, (304, 146), _verdict(t, rolls), 32, PAPER, room=316)
        _bar(image, 304, 188, 312, percentile(rolls) / 100, GOLD)
        _nature(image, t, rolls, 238)
        return encode(image)

    alt = t("card.alt.catch", **_facts(t, wild.species, wild.radiant, wild.level, wild.rolls))
    return Picture(_file_name("catch", wild), alt, draw)


def creature_picture(t: Text, creature: Creature, frame: str = "") -> Picture:
    species, rolls = creature.species, creature.rolls

    def draw() -> bytes:
        image = _beside_portrait(look_of(t.pack, species.id, creature.radiant), 400)
        write(image, (140, 40), _name(creature), 42, INK, room=256, align=0.5)
        write(image, (140, 372), t("creature.level", level=creature.level), 32, INK, align=0.5)
        write(image, (304, 30), _verdict(t, rolls), 30, GOLD, room=316)
        _nature(image, t, rolls, 68)
        _tier(image, t, rolls, 106)
        write(image, (450, 148), t("card.ivs", most=MAX_IV), 24, MUTED, room=168)
        for row, (stat, value, iv) in enumerate(zip(Stats._fields, creature.stats, rolls.ivs, strict=True)):
            y = 182 + 38 * row
            write(image, (304, y), t(f"stat_short.{stat}"), 26, MUTED)
            write(image, (436, y), str(value), 30, PAPER, align=1)
            _bar(image, 450, y, 124, iv / MAX_IV, GOLD if iv == MAX_IV else tint(species.elements[0], 0.2))
            write(image, (616, y), str(iv), 26, MUTED, align=1)
        return encode(framed(image, frame) if frame else image)

    alt = t("card.alt.creature", **_facts(t, species.id, creature.radiant, creature.level, rolls))
    stats = (f"{t(f'stat_short.{stat}')} {value}" for stat, value in zip(Stats._fields, creature.stats, strict=True))
    alt = f"{alt} {', '.join(stats)}."
    return Picture(_file_name("creature", creature, frame), alt, draw, t("creature.stats_heading"))


def _file_name(kind: str, *shown: object) -> str:
    """Plain ASCII, whatever a pack calls its species."""
    return f"{kind}-{hashlib.blake2s(repr(shown).encode(), digest_size=5).hexdigest()}.webp"


def _called(t: Text, species_id: str, radiant: bool) -> str:
    return t("card.radiant", name=t.species(species_id)) if radiant else t.species(species_id)


def _name(creature: Creature) -> str:
    return legible(creature.name, creature.species.name)


def _verdict(t: Text, rolls: Rolls) -> str:
    return t("verdict.short", count=percentile(rolls))


def _facts(t: Text, species_id: str, radiant: bool, level: int, rolls: Rolls) -> dict[str, object]:
    return {
        "name": _called(t, species_id, radiant),
        "level": level,
        "verdict": _verdict(t, rolls),
        "percent": rolls.iv_percent,
        "tier": t(f"tier.{rolls.tier}"),
        "nature": t(f"nature.{rolls.nature}"),
    }


@functools.lru_cache(maxsize=256)
def _thumbnail(look: Look) -> bytes:
    image = backdrop(look.elements, THUMBNAIL, THUMBNAIL).copy()
    put(image, portrait(look, THUMBNAIL - 8), THUMBNAIL // 2, THUMBNAIL // 2)
    return encode(image)


@functools.lru_cache(maxsize=32)
def _tiles(tiles: tuple[tuple[Look, str, str], ...], columns: int) -> bytes:
    """Each is (look, name, a note for its corner)."""
    scenery = 184
    image = Image.new("RGB", (WIDTH, (scenery + NAME_STRIP) * -(-len(tiles) // columns)), INK)
    for place, (look, name, note) in enumerate(tiles):
        row, column = divmod(place, columns)
        step = (WIDTH + 4) // min(columns, len(tiles) - row * columns)
        left, top, width = column * step, row * (scenery + NAME_STRIP), step - 4
        size, middle = min(width, scenery - (24 if note else 0)), left + width // 2
        image.paste(backdrop(look.elements, width, scenery), (left, top))
        put(image, portrait(look, size), middle, top + scenery - size // 2)
        write(image, (left + 8, top + 18), note, 24, INK)
        write(image, (middle, top + scenery + NAME_STRIP // 2), name, 28, PAPER, room=width - 8, align=0.5)
    return encode(image)


def _beside_portrait(look: Look, height: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH, height), INK)
    image.paste(backdrop(look.elements, 280, height))
    put(image, portrait(look, 264), 140, height // 2 + (height - 280) // 8)
    return image


def _bar(image: Image.Image, left: int, y: int, length: int, share: float, colour: str) -> None:
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((left, y - 8, left + length, y + 8), 6, TRACK)
    if share:
        pen.rounded_rectangle((left, y - 8, left + max(6, round(length * share)), y + 8), 6, colour)


def _tier(image: Image.Image, t: Text, rolls: Rolls, y: int) -> None:
    write(image, (304, y), t(f"tier.{rolls.tier}"), 28, PAPER, room=140)
    for place in range(len(TIERS)):
        put(image, mark("gem" if place <= TIERS.index(rolls.tier) else "socket", 34), 464 + 34 * place, y)


def _nature(image: Image.Image, t: Text, rolls: Rolls, y: int) -> None:
    raised, lowered = NATURES[rolls.nature]
    write(image, (304, y), t(f"nature.{rolls.nature}"), 28, PAPER, room=140 if raised != lowered else 312)
    if raised != lowered:
        for x, arrow, stat in ((458, "up", raised), (548, "down", lowered)):
            put(image, mark(arrow, 22), x, y)
            write(image, (x + 12, y), t(f"stat_short.{Stats._fields[stat]}"), 24, MUTED)
