"""Screenshots of what a member sees. Needs Playwright, and a Chromium on the PATH."""

import contextlib
import functools
import shutil
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from pathlib import Path
from unittest import mock

from cli.demo.members import Member, Shown
from cli.demo.world import World

PHONE, DESKTOP = 400, 720

Camera = Callable[[Member, Shown, Path], Awaitable[None]]


@contextlib.asynccontextmanager
async def open_camera(world: World, viewers: Sequence[Member], width: int = PHONE) -> AsyncIterator[Camera]:
    from playwright.async_api import BrowserType

    launch = functools.partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with mock.patch.object(BrowserType, "launch", launch):
        async with world.env.preview(
            world.channel, viewers=[each.actor for each in viewers], assets=await world.upload_emojis()
        ) as preview:

            async def shoot(viewer: Member, shown: Shown, path: Path) -> None:
                await preview.screenshot(
                    path, viewer=viewer.actor, target=shown.message, viewport=(width, 1600), allow_incomplete=True
                )

            yield shoot
