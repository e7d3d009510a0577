"""The demo in a real browser, at a phone's width."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.async_api import expect

from cli.demo import internals
from cli.demo.welcome import post_welcome
from tests.support.browsing import visit
from tests.support.playing import finish, newest, panel_of, stored

COLOUR = "button => getComputedStyle(button).backgroundColor"


@pytest.fixture
def undrawn_films():
    """Here they are drawn."""


async def test_from_a_starter_to_a_film_and_the_set_up(world, stages, monkeypatch):
    ana, beto = await world.member("Ana", admin=True), await world.member("Beto", locale="pt-BR")
    await post_welcome(world)
    async with visit(world, [ana, beto]) as visitor:
        await start_in_portuguese(visitor)
        await capture(visitor, ana)
        await duel(visitor, ana)
        await watch_the_film(visitor)
        await buy_twice(visitor, ana)
        await set_up(visitor)
        await files(visitor)
        await a_broken_picture_fails(visitor, monkeypatch)


async def start_in_portuguese(visitor):
    page = visitor.page
    await visitor.become("Beto")
    await visitor.tap("start")
    await visitor.tap("starter:")
    await visitor.slash("/daily")
    await expect(visitor.newest.locator("time")).to_have_text(re.compile(r"em \d+ horas"))
    await expect(visitor.newest).to_contain_text("Só você pode ver isto")
    await visitor.become("Ana")
    await expect(page.locator(".message")).to_have_count(1)


async def capture(visitor, ana):
    await visitor.tap("start")
    await visitor.tap("starter:")
    await visitor.slash("/capture")
    await visitor.tap("throw:")
    assert len((await stored(visitor.world, ana))["creatures"]) == 2


async def duel(visitor, ana):
    page = visitor.page
    await visitor.open_command("/duel chall")
    await page.get_by_label("opponent").select_option(label="Beto")
    await page.get_by_label("format").first.fill("temp")
    await page.locator(".suggestions").get_by_role("option").first.click()
    await visitor.send()
    await visitor.become("Beto")
    await visitor.tap("accept:")
    await visitor.become("Ana")
    await visitor.wait(4)
    panel = visitor.holding("move:")
    assert Image.open(io.BytesIO(await visitor.picture_in(panel))).size == (600, 240)
    await expect(panel.locator("img.emoji").first).to_be_visible()

    button = visitor.control("forfeit:")
    await expect(button).to_be_in_viewport()
    colour = await button.evaluate(COLOUR)
    await button.hover()
    assert await button.evaluate(COLOUR) == colour

    await page.mouse.down()
    before = panel_of(ana).text
    await visitor.wait(5)
    assert panel_of(ana).text != before
    await page.mouse.up()
    await expect(visitor.control("confirm:forfeit:")).to_be_visible()

    async with visitor.site.turn:
        await finish(visitor.world, panel_of(ana))


async def watch_the_film(visitor):
    await visitor.tap("film:")
    film = Image.open(io.BytesIO(await visitor.picture_in(visitor.page.locator('.message:has([src$=".gif"])').last)))
    assert film.n_frames > 10


async def buy_twice(visitor, ana):
    async def balls():
        return (await stored(visitor.world, ana))["items"]

    await visitor.slash("/daily")
    await visitor.slash("/shop")
    await visitor.pick("Buy", "Woven Ball ×1")
    assert await balls() == {"woven": 1}
    menu = visitor.newest.get_by_role("combobox", name="Buy")
    await expect(menu).to_have_text("Buy…")
    await menu.click()
    async with visitor.site.turn:  # the message changes under the open menu
        await ana.press(newest(ana, "home"), "home")
    await expect(menu).to_have_count(0)
    await visitor.choose("Woven Ball ×1")
    assert await balls() == {"woven": 2}


async def set_up(visitor):
    await visitor.slash("/arena setup")
    steps = visitor.newest
    await visitor.pick("Add a channel", "#arena")
    await expect(steps).to_contain_text("Game channels: #arena")
    await steps.get_by_role("button", name="Next").click()
    await visitor.pick("Have them appear", "#arena")
    await expect(steps).to_contain_text("Wild spawns: #arena")
    await visitor.pick("Go to a step", "Time zone")
    await steps.get_by_role("button", name="Choose a time zone").click()
    await visitor.page.get_by_role("dialog").get_by_role("textbox").fill("America/Sao_Paulo")
    await visitor.send()
    await expect(steps).to_contain_text(re.compile("Time zone: .*Paulo"))
    await visitor.pick("Go to a step", "Admin role")
    await visitor.pick("Pick a role", "@Admin")
    await expect(steps).to_contain_text("Admin role: @Admin")
    await steps.get_by_role("button", name="Done").click()
    await expect(steps).to_contain_text("Your set-up")


async def files(visitor):
    page = visitor.page
    await visitor.slash("/account export")
    async with page.expect_download() as download:
        await visitor.newest.get_by_role("link").click()
    assert len(json.loads((await (await download.value).path()).read_bytes())["creatures"]) == 2
    await visitor.open_command("/ruleset import")
    rules = {"name": "rules.toml", "mimeType": "text/plain", "buffer": b"[tempo]\ndamage_scale = 2\n"}
    await page.locator("dialog [type=file]").set_input_files(rules)
    await visitor.send()
    await expect(visitor.newest).to_contain_text("→ 2")


async def a_broken_picture_fails(visitor, monkeypatch):
    """Served as if all were well, so only the browser can tell."""
    monkeypatch.setattr(internals, "attachment", lambda env, url: b"not a picture")
    await visitor.open_command("/creature info")
    await visitor.page.get_by_role("dialog").get_by_role("option").first.click()
    with pytest.raises(AssertionError, match="broken: "):
        async with visitor.page.expect_console_message():
            await visitor.page.keyboard.press("Enter")
        await visitor.settle()
