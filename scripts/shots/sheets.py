"""Contact sheets: many captioned screenshots in one picture."""

import io
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from cli.demo.camera import PHONE

COLUMNS, HEIGHT = 5, 1800
CAPTION, GAP = 24, 8


class Sheets:
    """Fills column after column, and writes each sheet as STEM-01.png and so on, in place of an earlier run's."""

    def __init__(self, folder: Path, stem: str) -> None:
        self._folder, self._stem = folder, stem
        self._columns: list[list[tuple[str, Image.Image]]] = []
        self.written = self.shots = 0
        folder.mkdir(parents=True, exist_ok=True)
        for old in folder.glob(f"{stem}-[0-9][0-9].png"):
            old.unlink()

    def add(self, caption: str, png: bytes) -> None:
        image = Image.open(io.BytesIO(png))
        if not self._columns or _height(self._columns[-1]) + CAPTION + image.height > HEIGHT:
            if len(self._columns) == COLUMNS:
                self.flush()
            self._columns.append([])
        self._columns[-1].append((f"{caption} ({image.height} px)", image))
        self.shots += 1

    def flush(self) -> None:
        if not self._columns:
            return
        sheet = Image.new("RGB", (len(self._columns) * (PHONE + GAP) - GAP, max(map(_height, self._columns))))
        pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(14)
        for number, column in enumerate(self._columns):
            x, y = number * (PHONE + GAP), 0
            for caption, image in column:
                pen.text((x + 4, y + 5), caption, "yellow", font)
                sheet.paste(image, (x, y + CAPTION))
                y += CAPTION + image.height
        self.written += 1
        sheet.save(self._folder / f"{self._stem}-{self.written:02}.png", compress_level=1)
        self._columns = []


def _height(column: list[tuple[str, Image.Image]]) -> int:
    return sum(CAPTION + image.height for _, image in column)
