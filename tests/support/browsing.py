"""Plays the demo's page as a person would, and notes whatever goes wrong on it."""

import asyncio
import contextlib

from playwright.async_api import expect

from cli.demo.camera import PHONE, open_browser
from cli.demo.page import open_site

PATIENCE_MS = 30_000
"""Only a failure waits this long."""
expect.set_options(timeout=PATIENCE_MS)

# A picture may be replaced before anyone looks, so each is checked as it enters the page.
_WATCH_PICTURES = """
const check = (img) =>
  img.decode().catch(() => img.complete && !img.naturalWidth && console.error(`broken: ${img.src}`));
new MutationObserver((changes) => changes.forEach(({ type, target, addedNodes }) => {
  for (const node of type === "attributes" ? [target] : addedNodes) {
    if (node.nodeName === "IMG") check(node);
    else node.querySelectorAll?.("img").forEach(check);
  }
})).observe(document, { subtree: true, childList: true, attributeFilter: ["src"] });
"""


class Visitor:
    def __init__(self, world, site, page):
        self.world, self.site, self.page, self.faults = world, site, page, []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(site.url) or self.faults.append(f"fetched {sent.url}"))

    def control(self, prefix):
        return self.page.locator(f'[data-control^="{prefix}"]:enabled').last

    def holding(self, prefix):
        """The newest message with such a control, even if it is disabled."""
        return self.page.locator(f'.message:has([data-control^="{prefix}"])').last

    @property
    def newest(self):
        """Of the viewer's private messages."""
        return self.page.locator(".message:has(.dismiss)").last

    async def settle(self):
        await expect(self.page.locator("[aria-busy=true]")).to_have_count(0)
        assert not self.faults, self.faults

    async def tap(self, prefix):
        await self.control(prefix).click()
        await self.settle()

    async def pick(self, menu, option):
        await self.page.get_by_role("combobox", name=menu).last.click()
        await self.choose(option)

    async def choose(self, option):
        await self.page.get_by_role("dialog").get_by_role("option", name=option).first.click()
        await expect(self.page.locator("dialog.choices")).to_have_count(0)
        await self.settle()

    async def open_command(self, command):
        await self.page.locator("#typed").fill(command)
        await self.page.keyboard.press("Enter")
        await self.settle()

    async def slash(self, command):
        """With none of its options."""
        await self.open_command(command)
        if await self.page.locator("dialog").count():
            await self.send()

    async def send(self):
        await self.page.locator("dialog [type=submit]").click()
        await expect(self.page.locator("dialog")).to_have_count(0)
        await self.settle()

    async def become(self, name):
        await self.page.locator("#players").get_by_role("button", name=name).click()
        await self.settle()

    async def wait(self, seconds):
        async with self.site.turn:
            await self.world.wait(seconds)

    async def picture_in(self, message):
        """Its bytes, once the browser has drawn it."""
        picture = message.locator(".picture img").first
        await expect(picture).to_be_visible()
        assert await picture.evaluate("img => img.naturalWidth"), "the picture is broken"
        return await (await self.page.request.get(await picture.evaluate("img => img.src"))).body()


@contextlib.asynccontextmanager
async def visit(world, viewers):
    """Time runs, as in the demo."""
    async with open_site(world, viewers) as site, open_browser({"width": PHONE, "height": 800}) as page:
        visitor, running = Visitor(world, site, page), asyncio.create_task(site.run())
        try:
            await page.add_init_script(_WATCH_PICTURES)
            await page.goto(site.url)
            await visitor.settle()
            yield visitor
        except Exception as error:
            error.add_note(f"Faults: {visitor.faults}\nThe page ends:\n{(await page.inner_text('body'))[-900:]}")
            raise
        finally:
            async with site.turn:
                running.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await running
