"""Writes a GIF a frame at a time, with one palette, and of each frame only what has changed."""

from collections.abc import Sequence
from typing import Any

from PIL import GifImagePlugin, Image, ImageChops, ImageColor

CLEAR = 255
"""The palette's last place, which lets the frame before show through."""
_WHERE_SAME = [255] + [0] * 255


def palette_of(samples: Image.Image, exact: Sequence[str], colours: int = CLEAR) -> Image.Image:
    """Flat colours are kept as they are, and the other places are spread over edges and photographs."""
    counts = sorted(samples.getcolors(samples.width * samples.height) or (), reverse=True)
    flat: list[Any] = [*map(ImageColor.getrgb, exact), *(colour for _, colour in counts[: colours // 2])]
    kept = list(dict.fromkeys(flat))
    spread = samples.quantize(colours - len(kept), Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in kept for part in colour] + spread)
    return palette


class Reel:
    def __init__(self, size: tuple[int, int], palette: Image.Image) -> None:
        self._palette, self._last = palette, Image.new("L", size, CLEAR)
        colours = bytes(palette.getpalette() or ()).ljust(768, b"\0")
        screen = size[0].to_bytes(2, "little") + size[1].to_bytes(2, "little") + b"\xf7\0\0"
        self._file = bytearray(b"GIF89a" + screen + colours + b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0")  # loops for ever
        self._delay_at = self._shown_ms = 0

    def __len__(self) -> int:
        return len(self._file)

    def add(self, frame: Image.Image, milliseconds: int) -> None:
        indexes = Image.frombytes(
            "L", frame.size, frame.quantize(palette=self._palette, dither=Image.Dither.NONE).tobytes()
        )
        changes = ImageChops.difference(indexes, self._last)
        if box := changes.getbbox():
            part = indexes.crop(box)
            part.paste(CLEAR, mask=changes.crop(box).point(_WHERE_SAME, "1"))
            self._last, self._delay_at, self._shown_ms = indexes, len(self._file) + 4, 0
            self._file += b"".join(GifImagePlugin.getdata(part, box[:2], transparency=CLEAR, disposal=1, duration=10))
        self.hold(milliseconds)

    def hold(self, milliseconds: int) -> None:
        """Leaves the last frame up for longer."""
        self._shown_ms += milliseconds
        self._file[self._delay_at : self._delay_at + 2] = (self._shown_ms // 10).to_bytes(2, "little")

    def finish(self) -> bytes:
        return bytes(self._file + b";")
