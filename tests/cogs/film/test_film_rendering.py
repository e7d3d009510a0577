"""The GIF holds the frames that the storyboard asks for."""

import io
import subprocess
import sys
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from benchmarks.films import duel, fought, with_noise
from cogs.film.effects import EFFECTS
from cogs.film.props import SHAPES
from cogs.film.rendering import SIZE, frame, render
from cogs.film.script import FRAME_MS
from cogs.film.storyboarding import storyboard
from cogs.ui.text import Text
from engine.combat.elements import Element
from engine.content.pack.files import bundled_pack
from tests.support.standin.table import ROOT


def short_film(ruleset, cap_ms):
    setup = duel(ruleset, 1)
    first, second = (replace(side, fighters=side.fighters[:2]) for side in setup.sides)
    return storyboard(Text("pt-BR", bundled_pack()), fought(replace(setup, sides=(first, second), time_cap_ms=cap_ms)))


@pytest.mark.parametrize(("ruleset", "cap_ms"), [("tempo", 3000), ("formation", 4500), ("mercy", 8000)])
def test_the_gif_plays_the_storyboard_and_loops(ruleset, cap_ms):
    film, now = short_film(ruleset, cap_ms), 0
    gif = Image.open(io.BytesIO(render(film)))
    assert (gif.format, gif.size, gif.info["loop"]) == ("GIF", SIZE, 0)
    for number, shown in enumerate(ImageSequence.Iterator(gif)):
        now += shown.info["duration"]
        if shown.info["duration"] > FRAME_MS or number % 8 == 0:  # a frame that is held must stay true
            error = ImageChops.difference(shown.convert("RGB"), frame(film, now - FRAME_MS)).convert("L")
            assert ImageStat.Stat(error).mean[0] < 6
            assert sum(error.histogram()[64:]) < 20
    assert now == film.lasts
    assert number > 20


def test_pictures_that_pack_badly_lose_frames_but_not_the_ending(tmp_path):
    film = with_noise(short_film("tempo", 3000), tmp_path)
    small = render(film, 700_000)
    assert len(render(film)) > 700_000 > len(small)
    gif = Image.open(io.BytesIO(small))
    assert sum(each.info["duration"] for each in ImageSequence.Iterator(gif)) == film.lasts
    gif.seek(gif.n_frames - 1)
    corner = (0, 0, SIZE[0], 90)
    error = ImageChops.difference(gif.convert("RGB").crop(corner), frame(film, film.lasts).crop(corner))
    assert max(ImageStat.Stat(error).mean) < 6


def test_each_element_has_an_effect_of_its_own():
    used = [{bit.prop for step in range(10) for bit in EFFECTS[each][1](step / 10)} for each in Element]
    assert all(used)
    assert sum(map(len, used)) == len(set().union(*used) & set(SHAPES))


def test_drawing_a_film_imports_no_rules_and_no_bot():
    """A new worker pays for its imports out of its first film's time."""
    listing = "import sys, cogs.film.rendering; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", listing], cwd=ROOT, text=True).split()
    assert "PIL" in loaded and not {"pydantic", "discord", "sqlalchemy", "engine.combat.registry"} & {*loaded}
