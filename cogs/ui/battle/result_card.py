"""A duel's result."""

from PIL import Image

from cogs.ui.battle.scene import Scene
from cogs.ui.battle.staging import look_in_battle
from cogs.ui.pictures.cards import NAME_STRIP, WIDTH
from cogs.ui.pictures.lettering import write
from cogs.ui.pictures.portraits import Look, dimmed, portrait
from cogs.ui.pictures.shapes import GOLD, INK, PAPER, backdrop, encode, mark, put
from cogs.ui.screen import Picture
from cogs.ui.text import Text
from engine.game.core.live_battles import BattleRecord, Report

HALF = WIDTH // 2


def result_picture(t: Text, record: BattleRecord, report: Report) -> Picture:
    winner = report.outcome.winner
    if winner is None:
        alt = t("card.alt.no_winner", first=Scene(t, record).trainer_label(0), second=Scene(t, record).trainer_label(1))
    else:
        alt = t(
            "card.alt.result",
            winner=Scene(t, record).trainer_label(winner),
            loser=Scene(t, record).trainer_label(1 - winner),
        )
    return Picture(f"result-{record.id}.webp", alt, lambda: _draw_result(t, record, report))


def _looks(t: Text, record: BattleRecord, side: int) -> list[Look]:
    return [look_in_battle(t.pack, each) for each in record.setup.sides[side].fighters]


def _draw_result(t: Text, record: BattleRecord, report: Report) -> bytes:
    scenery = 128
    image = Image.new("RGB", (WIDTH, 2 * (NAME_STRIP + scenery)), INK)
    for side in (0, 1):
        looks, top, won = _looks(t, record, side), side * (NAME_STRIP + scenery), report.outcome.winner == side
        heading = top + NAME_STRIP // 2
        write(image, (16, heading), Scene(t, record).trainer_label(side), 30, GOLD if won else PAPER, room=400)
        if won:
            taken = write(image, (WIDTH - 16, heading), t("card.winner"), 30, GOLD, align=1)
            put(image, mark("crown", 36), WIDTH - 40 - taken, heading)
        image.paste(backdrop(looks[0].elements, WIDTH, scenery), (0, top + NAME_STRIP))
        step = min(160, WIDTH // len(looks))
        for slot, look in enumerate(looks):
            x, y = HALF + step * (2 * slot + 1 - len(looks)) // 2, top + NAME_STRIP + scenery // 2
            figure = portrait(look, min(step, scenery))
            if report.vitals and not report.vitals[side][slot].hp:
                put(image, dimmed(figure), x, y)
                put(image, mark("cross", 44), x + 28, y + 32)
            else:
                put(image, figure, x, y)
    return encode(image)
