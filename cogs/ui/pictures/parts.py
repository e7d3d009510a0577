"""Keeps the parts that pictures are made of, all within one budget of bytes.

They are shared between threads: paste a part or copy it, but never draw on it.
"""

import functools
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import ParamSpec

from PIL import Image

P = ParamSpec("P")

MOST_BYTES = 32 * 2**20
"""Room for every bundled species on a stage, standing and fallen."""
OVERHEAD_BYTES = 1024
"""Of a part's key and its Python objects."""


def weight(image: Image.Image) -> int:
    """Pillow gives a pixel of several bands four bytes."""
    return OVERHEAD_BYTES + image.width * image.height * (4 if len(image.getbands()) > 1 else 1)


class Parts:
    """The part that has gone unused for longest makes way, whichever function drew it."""

    def __init__(self, most_bytes: int) -> None:
        self._room = most_bytes
        self._images: OrderedDict[Hashable, Image.Image] = OrderedDict()
        self._lock = threading.Lock()

    def keep(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        @functools.wraps(draw)
        def part(*args: P.args, **named: P.kwargs) -> Image.Image:
            key = (draw, args, *named.items())
            with self._lock:
                if (image := self._images.get(key)) is not None:
                    self._images.move_to_end(key)
                    return image
            return self._add(key, draw(*args, **named))

        return part

    def _add(self, key: Hashable, image: Image.Image) -> Image.Image:
        with self._lock:
            if key not in self._images:  # another thread may have drawn it meanwhile
                self._images[key] = image
                self._room -= weight(image)
            while self._room < 0:
                self._room += weight(self._images.popitem(last=False)[1])
        return image


kept = Parts(MOST_BYTES).keep
