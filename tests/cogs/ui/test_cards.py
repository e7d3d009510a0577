import dataclasses
import io
import re
from concurrent.futures import ThreadPoolExecutor

import discord
import pytest
from PIL import Image

from cogs.ui import delivery
from cogs.ui.pictures import cards
from cogs.ui.pictures.lettering import legible
from cogs.ui.pictures.portraits import Look, look_of, portrait
from cogs.ui.screens.creatures.creature import creature_line, creature_screen
from cogs.ui.text import Text
from config.catalogue import languages
from engine.combat.elements import Element
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules
from engine.game.creatures.ownership import Creature
from tests.support.playing import finish, give_up

PACK = bundled_pack()
EN = Text("en", PACK)


def creature(nickname="", radiant=False):
    return Creature(1, 1, PACK.starters[0], 12, AVERAGE_ROLLS, nickname, False, (), (), 0, radiant)


def kinds(shown):
    return [each.filename.split("-")[0] for each in shown.message.attachments]


@pytest.fixture
def uploads(monkeypatch):
    names, wrap = [], delivery.wrap

    async def watched(*arguments, **options):
        parcel = await wrap(*arguments, **options)
        if isinstance(parcel.picture, delivery.Upload):
            names.append(parcel.picture.name.split("-")[0])
        return parcel

    monkeypatch.setattr(delivery, "wrap", watched)
    return names


@pytest.mark.parametrize("language", languages())
def test_cards_are_small_described_and_the_same_from_any_thread(language):
    t, ids = Text(language, PACK), [each.id for each in PACK.starters]
    pictures = [
        cards.portrait_picture(t, ids[0], radiant=True),
        cards.lineup_picture(t, ids),
        cards.creature_picture(t, creature()),
        *(cards.team_picture(t, [creature("Zé")] * size) for size in range(1, 7)),
    ]
    with ThreadPoolExecutor(4) as threads:
        drawn = list(threads.map(lambda picture: picture.draw(), pictures))
    for picture, data in zip(pictures, drawn, strict=True):
        assert re.fullmatch(r"[a-z]+-[0-9a-f]+\.webp", picture.name)
        assert PACK.starters[0].name in picture.alt
        assert Image.open(io.BytesIO(data)).format == "WEBP"
        assert len(data) < 80_000
        assert data == picture.draw()
    assert len({picture.name for picture in pictures}) == len(pictures)


@pytest.mark.parametrize("name", ["小火", "نار", "Rex 🔥"])
def test_a_name_the_font_cannot_write_gives_way_to_the_species(name):
    assert legible(name) == ""
    assert cards.creature_picture(EN, creature(name)).draw() == cards.creature_picture(EN, creature()).draw()


@pytest.mark.parametrize("name", ["Миша", "Φλόγα", "Ngọc Lửa"])
def test_other_alphabets_are_written(name):
    assert legible(name) == name
    drawn = {cards.creature_picture(EN, creature(each)).draw() for each in (name, name[::-1], "")}
    assert len(drawn) == 3


def test_accents_are_written():
    assert legible("Conceic\u0327a\u0303o") == "Conceição"
    assert cards.creature_picture(EN, creature("Zé")).draw() != cards.creature_picture(EN, creature("Ze")).draw()


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "svg"])
def test_an_operators_picture_of_any_shape_is_fitted(tmp_path, suffix):
    path = tmp_path / f"wide.{suffix}"
    if suffix == "svg":
        shape = '<rect width="100%" height="100%" fill="red"/>'
        path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="3in" height="1in">{shape}</svg>')
    else:
        Image.new("RGB", (300, 100), "red").save(path)
    drawn = portrait(Look(path, (Element.FIRE,)), 90)
    assert (drawn.size, drawn.getbbox()) == ((90, 90), (0, 60, 90, 90))


def test_a_species_without_art_gets_an_emblem():
    bare = dataclasses.replace(PACK, art={})
    emblems = [portrait(look_of(bare, each), 64) for each in (PACK.starters[0].id, "long_gone")]
    assert all(each.getbbox() for each in emblems)
    assert emblems[0] != emblems[1]


def test_a_radiant_keeps_its_outline_and_is_marked_in_text(tmp_path):
    art = Image.new("RGB", (64, 64), "#2a2238")
    art.putpixel((32, 32), (240, 138, 60))
    art.save(tmp_path / "art.png")
    drawn = portrait(Look(tmp_path / "art.png", (Element.FIRE,), radiant=True), 64)
    assert drawn.getpixel((32, 40)) == (0x2A, 0x22, 0x38, 255)
    assert drawn.getpixel((32, 32))[0] < 120
    assert min(drawn.getpixel((8, 10))) > 150
    for radiant in (False, True):
        assert ("✨" in creature_line(EN, creature(radiant=radiant))) is radiant
        assert ("✨" in creature_screen(EN, creature(radiant=radiant), Rules()).title) is radiant


@pytest.mark.parametrize("may_attach", [True, False])
async def test_the_game_reads_the_same_with_or_without_attach_files(world, ana, uploads, may_attach):
    if not may_attach:
        closed = {world.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
        ana = dataclasses.replace(ana, channel=world.guild.create_text_channel("bare", overwrites=closed))
    assert "Quality" in (await ana.slash("creature info", creature="1")).text
    assert PACK.starters[0].name in (await ana.slash("team show")).text
    caught = await ana.press(await ana.slash("capture"), "throw:")
    assert "of its kind" in caught.text
    assert caught.controls("climb")
    result = await give_up(ana, await ana.slash("duel practice"))
    assert all(result.controls(each) for each in ("rematch:", "capture", "climb"))
    assert uploads == (["creature", "team", "catch", "result"] if may_attach else [])


async def test_a_cleared_floor_offers_the_board_and_a_lost_one_the_replay(world, ana):
    lobby = await ana.slash("tower climb")
    assert kinds(lobby) == ["lineup"]
    await finish(world, await ana.press(lobby, "enter:"))
    assert "Ana" in (await ana.press(lobby, "board:tempo:tower")).text
    lobby = await give_up(ana, await ana.press(await ana.slash("tower climb"), "enter:"))
    assert "Ana gave up" in (await ana.press(lobby, "replay:")).text


async def test_the_codex_shows_completion(ana):
    assert f"**{100 // len(PACK.species)}%**" in (await ana.slash("codex")).text
