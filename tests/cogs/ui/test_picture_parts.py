"""The parts of pictures share one budget of bytes."""

import weakref

from PIL import Image

from cogs.ui.pictures import parts
from cogs.ui.pictures.shapes import backdrop
from engine.combat.elements import Element


def test_the_part_unused_for_longest_makes_way_whichever_function_drew_it():
    store, drawn = parts.Parts(90_000), []

    def drawer(mode):
        return store.keep(lambda name, side=100: drawn.append(name) or Image.new(mode, (side, side)))

    colour, grey = drawer("RGB"), drawer("L")
    first = colour("a")
    assert grey("a").mode == "L" and colour("a") is first
    colour("b")  # 40,000 bytes more, so the grey one goes
    assert colour("a") is first and drawn == ["a", "a", "b"]
    grey("a")
    assert drawn == ["a", "a", "b", "a"]
    assert grey("a", side=5).size == (5, 5)


def test_a_part_larger_than_the_budget_is_drawn_but_not_kept():
    square = parts.Parts(90_000).keep(lambda side: Image.new("L", (side, side)))
    assert square(400) is not square(400)
    assert square(10) is square(10)


def test_a_few_large_parts_stay_within_the_budget():
    drawn = [weakref.ref(backdrop((Element.FIRE,), 1024, 1024 + each)) for each in range(10)]
    held = sum(4 * image.width * image.height for each in drawn if (image := each()))
    assert parts.MOST_BYTES / 2 < held <= parts.MOST_BYTES
