"""The pictures in docs/images."""

from pathlib import Path

from PIL import Image

from cogs.ui.pictures.lettering import write
from cogs.ui.pictures.portraits import look_of, portrait
from cogs.ui.pictures.shapes import INK, PAPER
from engine.content.pack.model import Pack

IMAGES = Path(__file__).parents[2] / "docs" / "images"
MOST_BYTES = 150_000
ROSTER_COLUMNS, ROSTER_WIDTH = 12, 960
CELL, CAPTION = 160, 32
"""The roster is drawn large and then shrunk, since the cards' lettering has a smallest size."""


def roster(pack: Pack) -> Image.Image:
    rows = -(-len(pack.species) // ROSTER_COLUMNS)
    sheet = Image.new("RGB", (ROSTER_COLUMNS * CELL, rows * (CELL + CAPTION)), PAPER)
    for number, species in enumerate(pack.species.values()):
        x, y = number % ROSTER_COLUMNS * CELL, number // ROSTER_COLUMNS * (CELL + CAPTION)
        art = portrait(look_of(pack, species.id), CELL - 8)
        sheet.paste(art, (x + 4, y + 8), art)
        write(sheet, (x + CELL // 2, y + CELL + CAPTION // 2), species.name, 24, INK, room=CELL - 6, align=0.5)
    return sheet.resize((ROSTER_WIDTH, sheet.height * ROSTER_WIDTH // sheet.width), Image.Resampling.LANCZOS)


def keep(image: Image.Image, name: str) -> None:
    """With as many colours as fit in MOST_BYTES."""
    path = IMAGES / f"{name}.png"
    for colours in (256, 192, 128, 96, 64, 48):
        image.convert("RGB").quantize(colours, Image.Quantize.FASTOCTREE).save(path, optimize=True)
        if path.stat().st_size < MOST_BYTES:
            return
    raise SystemExit(f"{path} is over {MOST_BYTES} bytes: draw it smaller.")
