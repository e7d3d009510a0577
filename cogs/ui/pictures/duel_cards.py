"""A duel's opening banner and its result."""

from PIL import Image, ImageDraw, ImageOps

from cogs.ui.battle.scene import Scene
from cogs.ui.pictures.cards import BANNER, NAME_STRIP, WIDTH
from cogs.ui.pictures.lettering import write
from cogs.ui.pictures.portraits import Look, dimmed, look_of, portrait
from cogs.ui.pictures.shapes import GOLD, INK, PAPER, backdrop, encode, mark, put
from cogs.ui.screen import Picture
from cogs.ui.text import Text
from engine.game.core.live_battles import BattleRecord, Report

HALF = WIDTH // 2


def versus_picture(t: Text, record: BattleRecord) -> Picture:
    """Built for every frame; its name never changes, so it is drawn and uploaded once."""
    alt = t("card.alt.versus", first=Scene(t, record).trainer_label(0), second=Scene(t, record).trainer_label(1))
    return Picture(f"versus-{record.id}.webp", alt, lambda: _draw_versus(t, record))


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
    return [
        look_of(t.pack, each.species, each.radiant)._replace(elements=each.elements)
        for each in record.setup.sides[side].fighters
    ]


def _draw_versus(t: Text, record: BattleRecord) -> bytes:
    image = Image.new("RGB", (WIDTH, BANNER))
    image.paste(ImageOps.mirror(_corner(_looks(t, record, 0))))
    image.paste(_corner(_looks(t, record, 1)), (HALF, 0))
    ImageDraw.Draw(image).rectangle((HALF - 3, 0, HALF + 2, BANNER), INK)
    put(image, mark("disc", 72), HALF, BANNER // 2)
    write(image, (HALF, BANNER // 2), "VS", 32, GOLD, align=0.5)
    for side, x in enumerate((12, WIDTH - 12)):
        write(image, (x, 22), Scene(t, record).trainer_label(side), 28, INK, room=144, align=side)
    return encode(image)


def _corner(looks: list[Look]) -> Image.Image:
    """The right half: the lead in front, and the rest queued behind it."""
    lead, *bench = looks
    image = backdrop(lead.elements, HALF, BANNER).copy()
    size = 84 if len(bench) <= 2 else 60
    for place, look in reversed(list(enumerate(bench))):
        if len(bench) <= 2:
            put(image, portrait(look, size), 204 + 72 * place, 110)
        else:
            put(image, portrait(look, size), 192 + 24 * place, 70 if place % 2 else 126)
    put(image, portrait(lead, 144), 100, 86)
    return image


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
