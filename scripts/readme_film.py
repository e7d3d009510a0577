"""Makes docs/images/film.gif: a battle played by the real rules, filmed as Watch films it, and shrunk for a web page.

Run `python -m scripts.readme_film`.
"""

import sys
from dataclasses import replace
from pathlib import Path

from PIL import Image

from benchmarks.films import duel, fought
from cogs.film.gif import Reel, palette_of
from cogs.film.rendering import EXACT, SIZE, frame, samples
from cogs.film.script import FRAME_MS, Storyboard
from cogs.film.storyboarding import storyboard
from cogs.ui.text import Text
from engine.content.pack.files import bundled_pack

TARGET = Path(__file__).parents[1] / "docs" / "images" / "film.gif"
SEED, WIDTH, COLOURS, MOST_BYTES = 528, 430, 128, 1_500_000


def single_combat(seed: int) -> Storyboard:
    setup = duel("tempo", seed)
    first, second = (replace(side, fighters=side.fighters[:1]) for side in setup.sides)
    return storyboard(Text("en", bundled_pack()), fought(replace(setup, sides=(first, second))))


def shrunk(film: Storyboard) -> bytes:
    size = (WIDTH, SIZE[1] * WIDTH // SIZE[0])
    reel = Reel(size, palette_of(samples(film), EXACT, COLOURS))
    for now in range(0, film.lasts, FRAME_MS):
        reel.add(frame(film, now).resize(size, Image.Resampling.HAMMING), FRAME_MS)
    return reel.finish()


if __name__ == "__main__":
    gif = shrunk(single_combat(SEED))
    if len(gif) > MOST_BYTES:
        sys.exit(f"The film takes {len(gif)} bytes, over {MOST_BYTES}: choose another SEED.")
    TARGET.write_bytes(gif)
