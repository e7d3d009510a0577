"""The scenery of a fight: one SVG of 600 × 240 for each place, with open ground below its middle."""

from pathlib import Path

from PIL import Image, ImageOps

from cogs.ui.pictures import parts
from cogs.ui.pictures.shapes import render
from cogs.ui.pictures.stage.places import HEIGHT, SIZE, WIDTH

ARENA, TOURNAMENT, RAID, VOLLEY = "arena", "tournament", "raid", "volley"
SCENERY = {path.stem: path for path in sorted(Path(__file__).with_name("scenery").glob("*.svg"))}
"""Habitats and the tower's zones go by their own names."""


@parts.kept
def backdrop(name: str, size: tuple[int, int] = SIZE) -> Image.Image:
    """The arena stands in for a place with no drawing. Shared between threads: copy it before drawing on it."""
    wide = max(size[0], size[1] * WIDTH // HEIGHT)
    drawn = render(SCENERY.get(name, SCENERY[ARENA]).read_text(encoding="utf-8"), wide)
    return ImageOps.fit(drawn.convert("RGB"), size)
