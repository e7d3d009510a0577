"""Screenshots and measurements of what a member sees. Needs Playwright, and a Chromium on the PATH.

simcord's own screenshot opens a page each time, which takes seconds. This keeps one open and hands it each message.
"""

import asyncio
import base64
import contextlib
import shutil
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import simcord
from simcord.preview._messages import _message_projection
from simcord.preview._pages import _Page

from cli.demo.members import Member, Shown
from cli.demo.world import World
from config.errors import SetupError

if TYPE_CHECKING:
    from playwright.async_api import Page

PHONE = 400
TALLEST = 2400

# The preview's script keeps the elements that it knew, so a copy of the body is ours alone.
_TAKE_OVER = """async () => {
  window.fetch = () => new Promise(() => {});
  document.body.replaceWith(document.body.cloneNode(true));
  window.renderMessage = (await import("/messages.js")).renderMessage;
  window.pictures = {};
}"""
_DRAW = """async ({ message, assets, digests, fresh, now, width, height }) => {
  document.body.dataset.managedCapture = "true";
  Object.assign(document.getElementById("preview-app").style, { width: `${width}px`, height: `${height}px` });
  document.getElementById("preview-empty").hidden = true;
  for (const [digest, bytes] of Object.entries(fresh)) {
    pictures[digest] = URL.createObjectURL(new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))]));
  }
  const root = document.getElementById("focused-content"), pendingMedia = [];
  root.hidden = false;
  renderMessage(root, message, {
    assets, pendingMedia, candidates: {}, drafts: new Map(), locale: "en-US", timezone: "UTC", presentationTime: now,
    assetMetadata: (id) => assets[id], loadAsset: async (id) => pictures[digests[id]], onClick() {},
  });
  // "Ana used /capture" is the client's line, not the bot's, so a long name must not add to the height.
  root.querySelector(".message-interaction-header")?.style.setProperty("white-space", "nowrap");
  await Promise.all(pendingMedia);
  root.getBoundingClientRect();
  await document.fonts.ready;
  const frame = root.getBoundingClientRect();
  const box = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x - frame.x, y - frame.y, width, height].map(Math.round);
  };
  const buttons = (row) => [...row.querySelectorAll(".component-button")].map(box);
  return {
    clip: { x: frame.x, y: frame.y, width: frame.width, height: Math.round(frame.height) },
    rows: [...root.querySelectorAll(".component-row")].map(buttons),
  };
}"""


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
    def __init__(self, preview: simcord.Preview, page: "Page") -> None:
        self._preview, self._page = preview, page
        self._sent: set[str] = set()

    async def __call__(self, viewer: Member, shown: Shown, path: Path) -> None:
        await asyncio.to_thread(path.write_bytes, (await self.shoot(viewer, shown)).png)

    async def shoot(self, viewer: Member, shown: Shown, *, picture: bool = True) -> Shot:
        """With no picture it only measures, which is quicker."""
        preview, backend, message = self._preview, viewer.env.backend, shown.message._message
        view = _Page(preview, "camera", viewer.actor, message.channel_id)
        channel = backend.get_channel(message.channel_id)
        projected = _message_projection(preview, view, message, compact=False, channel=channel)
        digests = {name: each.digest for name, each in view.assets.items() if each.digest}
        fresh = {
            each: base64.b64encode(preview._blobs[each].data).decode() for each in {*digests.values()} - self._sent
        }
        assets = {name: each.to_wire() for name, each in view.assets.items()}
        preview._clear_page_assets(view)
        self._sent |= fresh.keys()
        drawn = await self._page.evaluate(
            _DRAW,
            {"message": projected, "assets": assets, "digests": digests, "fresh": fresh}
            | {"now": backend.now_iso(), "width": preview.width, "height": preview.height},
        )
        png = await self._page.screenshot(clip=drawn["clip"], caret="initial") if picture else b""
        return Shot(drawn["clip"]["height"], [[Box(*each) for each in row] for row in drawn["rows"] if row], png)


@contextlib.asynccontextmanager
async def open_camera(world: World, viewers: Sequence[Member], width: int = PHONE) -> AsyncIterator[Camera]:
    """It also uploads the emojis, and can shoot for members who join later."""
    from playwright.async_api import async_playwright

    if not (chromium := shutil.which("chromium")):
        raise SetupError("Screenshots need `chromium` on the PATH.")
    actors, assets = [each.actor for each in viewers], await world.upload_emojis()
    async with (
        world.env.preview(
            world.channel, viewers=actors, display="fixed", width=width, height=TALLEST, assets=assets
        ) as preview,
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium) as browser,
    ):
        page = await browser.new_page(viewport={"width": width, "height": TALLEST}, reduced_motion="reduce")
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        await page.evaluate(_TAKE_OVER)
        yield Camera(preview, page)
