"""Screenshots and measurements of what a member sees. Needs Playwright, and a Chromium on the PATH."""

import asyncio
import contextlib
import json
import shutil
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cli.demo import internals
from cli.demo.members import Member, Shown
from cli.demo.page import open_site, views
from cli.demo.world import World
from config.errors import SetupError

if TYPE_CHECKING:
    from playwright.async_api import Page, ViewportSize

PHONE = 400
TALLEST = 2400
_DRAW = 'async ([message, setting]) => (await import("./still.js")).draw(JSON.parse(message), setting)'


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Shot(NamedTuple):
    height: int
    rows: list[list[Box]]
    """The buttons of each row, from the message's top left corner."""
    png: bytes


class Camera:
    def __init__(self, world: World, page: "Page") -> None:
        self._world, self._page = world, page

    async def __call__(self, viewer: Member, shown: Shown, path: Path) -> None:
        await asyncio.to_thread(path.write_bytes, (await self.shoot(viewer, shown)).png)

    async def shoot(self, viewer: Member, shown: Shown, *, picture: bool = True) -> Shot:
        """With no picture it only measures, which is quicker."""
        message = internals.payload(viewer.env, shown.message)
        drawn = await self._page.evaluate(_DRAW, [json.dumps(message), views.setting(self._world, viewer)])
        png = await self._page.screenshot(clip=drawn["clip"], caret="initial") if picture else b""
        return Shot(drawn["clip"]["height"], [[Box(*each) for each in row] for row in drawn["rows"] if row], png)


@contextlib.asynccontextmanager
async def open_browser(size: "ViewportSize") -> AsyncIterator["Page"]:
    from playwright.async_api import async_playwright

    if not (chromium := shutil.which("chromium")):
        raise SetupError("This needs `chromium` on the PATH.")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"]) as browser,
    ):
        yield await browser.new_page(viewport=size, reduced_motion="reduce", timezone_id="UTC")


@contextlib.asynccontextmanager
async def open_camera(world: World, viewers: Sequence[Member], width: int = PHONE) -> AsyncIterator[Camera]:
    """It also uploads the emojis, and can shoot for members who join later."""
    async with open_site(world, viewers) as site, open_browser({"width": width, "height": TALLEST}) as page:
        await page.goto(f"{site.url}still.html")
        yield Camera(world, page)
