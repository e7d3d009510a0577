import io

import pytest
from PIL import Image

from cli.demo.camera import Box, Shot
from scripts.shots.limits import MOST_DRIFT, TALLEST_PANEL, PanelWatch
from scripts.shots.sheets import Sheets


def shot(height=500, second=200, drop=0, buttons=2):
    row = [Box(72, height - 40 - drop, 120, 32), Box(second, height - 40, 120, 32)]
    return Shot(height, [row[:buttons]], b"")


def faults(*frames, ring=True):
    watch = PanelWatch()
    for number, frame in enumerate(frames):
        watch.see(f"frame {number}", frame, ring=ring or number != 1)
    return [line for _, line in watch.faults.values()]


def test_a_panel_at_its_limits_passes():
    assert faults(shot(TALLEST_PANEL), shot(TALLEST_PANEL - MOST_DRIFT, 200 + MOST_DRIFT)) == []


@pytest.mark.parametrize(
    ("frames", "line"),
    [
        ([shot(621)], "frame 0: 621 px tall, over 620"),
        ([shot(drop=40)], "frame 0: row 1 wraps, with buttons of [120, 120] px"),
        ([shot(), shot(second=207), shot(second=187)], "frame 2: button 2 of row 1 moved -20 px across and 0 px down"),
        ([shot(), shot(522)], "frame 1: button 1 of row 1 moved 0 px across and 22 px down"),
        ([shot(), shot(buttons=1)], "frame 1: rows of [2] buttons became [1]"),
    ],
)
def test_the_worst_fault_of_a_kind_is_told_with_its_figure(frames, line):
    assert faults(*frames) == [line]


def test_a_help_page_may_differ_in_height_but_the_ring_must_come_back_as_it_was():
    assert faults(shot(), shot(400), shot(), ring=False) == []
    assert len(faults(shot(), shot(400), shot(522), ring=False)) == 1
    assert len(faults(shot(), shot(400, second=220), ring=False)) == 1


def test_a_question_may_add_its_answers_above():
    question = Shot(400, [[Box(90, 300, 80, 32)], *shot(400).rows], b"")
    assert faults(shot(), question, shot(), ring=False) == []


def test_sheets_hold_every_shot_and_replace_an_earlier_runs(tmp_path):
    for name in ("panels-07.png", "notes.png"):
        (tmp_path / name).touch()
    Image.new("RGB", (400, 800), "red").save(png := io.BytesIO(), "PNG")
    sheets = Sheets(tmp_path, "panels")
    for _ in range(11):
        sheets.add("a shot", png.getvalue())
    sheets.flush()
    assert sorted(each.name for each in tmp_path.iterdir()) == ["notes.png", "panels-01.png", "panels-02.png"]
    colours = [colour for each in tmp_path.glob("panels*") for colour in Image.open(each).getcolors(9999)]
    assert sum(count for count, colour in colours if colour == (255, 0, 0)) == 11 * 400 * 800
