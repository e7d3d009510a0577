import io
import re

import pytest
from PIL import Image

from cogs.background import emojis
from cogs.ui.emojis import BAR_KEYS
from cogs.ui.pictures import emoji_art
from engine.content.pack.rows import LONGEST_ID
from tests.support.small_pack import TABLES, pack_in, save_tables

KEYS = {*BAR_KEYS, "p_tico", "p_tora"}
UPLOADS = "/applications/*/emojis"


@pytest.fixture
def settings(settings, tmp_path):
    save_tables(tmp_path / "pack")
    return settings.model_copy(update={"pack": tmp_path / "pack"})


def held(world):
    """Ids, by name."""
    return {each.name: each.id for each in world.env.backend.application_emojis.values()}


def mentions(world):
    return world.bot.texts.emojis.mentions


def in_step(world):
    return set(mentions(world).values()) == {f"<:{name}:{number}>" for name, number in held(world).items()}


async def start(world):
    """The background task, as the real bot starts it."""
    world.bot.keeps_emojis = True
    await world.as_bot(world.bot.get_cog("Emojis").on_ready())


async def test_they_arrive_one_a_second_with_bars_first(world):
    await start(world)
    await world.wait(3.5)
    assert list(mentions(world)) == list(BAR_KEYS[:4])
    assert "<:" not in world.bot.texts.emojis.bar(1, 2, 4)
    await world.wait(len(KEYS))
    assert set(mentions(world)) == KEYS
    assert in_step(world)
    assert world.bot.texts.emojis.bar(1, 2, 4).count("<:") == 4


async def test_each_is_within_discords_limits(world):
    made = await world.upload_emojis()
    assert len(made) == len(KEYS)
    for name, picture in made.values():
        assert re.fullmatch(r"\w{2,32}\.png", name, re.ASCII)
        assert emojis.OURS.fullmatch(name.removesuffix(".png"))
        assert len(picture) <= 256 * 1024
        assert Image.open(io.BytesIO(picture)).size == (128, 128)


def test_the_longest_id_makes_a_name_that_fits(tmp_path):
    renamed = {name: text.replace("tora", "t" * LONGEST_ID) for name, text in TABLES.items()}
    assert max(map(len, emoji_art.wanted_art(pack_in(tmp_path / "long", **renamed)))) == 32


async def test_a_restart_uploads_nothing(world):
    await world.upload_emojis()
    before = held(world)
    await world.restart()
    assert await world.upload_emojis() == {}
    assert held(world) == before
    assert in_step(world)


async def test_changed_art_is_replaced_and_a_dropped_species_removed(world, tmp_path):
    await world.upload_emojis()
    before = held(world)
    header, tico, _ = TABLES["species"].splitlines()
    alone = f"{header}\n{tico.replace('tora,16', ',')}\n"
    save_tables(tmp_path / "pack", species=alone, learnsets="species,level,move\ntico,1,nip\n")
    (tmp_path / "pack" / "art").mkdir()
    Image.new("RGB", (128, 128), "red").save(tmp_path / "pack" / "art" / "tico.png")
    await world.restart()
    ((name, _),) = (await world.upload_emojis()).values()
    assert name.startswith("p_tico_")
    assert sorted(each[:6] for each in before.keys() - held(world).keys()) == ["p_tico", "p_tora"]
    assert in_step(world)


async def test_the_operators_own_stay_and_a_leftover_sample_goes(world):
    own = ["party", "p_tico", "bar_graph", "logo_1a2b3", "p_ticket_green"]
    for name in (*own, emoji_art.sample_name(1)):
        world.env.backend.create_application_emoji(name)
    await world.upload_emojis()
    used = {each.split(":")[1] for each in mentions(world).values()}
    assert held(world).keys() - used == set(own)


async def test_a_refused_one_does_not_hold_up_the_rest_and_is_tried_again(world, caplog):
    world.env.inject_error("POST", UPLOADS, status=400, code=50035)
    await start(world)
    await world.wait(len(KEYS) + 1)
    assert KEYS - set(mentions(world)) == {BAR_KEYS[0]}
    assert caplog.text.count("Discord refused the emoji") == 1
    await world.wait(emojis.RETRY_SECONDS + 1)
    assert set(mentions(world)) == KEYS


async def test_a_lasting_refusal_is_tried_less_and_less(world, caplog):
    world.env.inject_error("POST", UPLOADS, status=403, times=None)
    await start(world)
    await world.wait(emojis.RETRY_SECONDS + 1)
    assert re.findall(r"tried again in (\d+) s", caplog.text) == ["60", "120"]
    assert mentions(world) == {}


async def test_a_second_process_only_looks(world, monkeypatch):
    first = await world.upload_emojis()
    everything = dict(world.env.backend.application_emojis)
    world.env.backend.application_emojis.popitem()
    stale = world.env.backend.create_application_emoji("p_gone_12345")
    await world.restart()
    monkeypatch.setattr(type(world.bot), "writes_global_data", False)
    await start(world)
    assert len(mentions(world)) == len(first) - 1
    assert len(held(world)) == len(first)
    assert stale.name in held(world)
    world.env.backend.application_emojis.update(everything)
    await world.wait(emojis.RETRY_SECONDS + 1)
    assert set(mentions(world)) == KEYS
