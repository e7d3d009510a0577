"""simcord's preview, made live: time runs, the page follows, and no press is dropped."""

import asyncio
import contextlib
import dataclasses
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any
from unittest import mock

import simcord
from simcord.preview import _actions, _server

from cli.demo.members import Member
from cli.demo.world import World

STEP_SECONDS = 0.25

# A redraw between a button going down and coming up would swallow the click, so replies wait for the finger.
_HOLD_REDRAWS = b"""
let heldUntil = 0;
addEventListener("pointerdown", () => { heldUntil = performance.now() + 2000; }, true);
addEventListener("pointerup", () => { heldUntil = performance.now() + 20; }, true);
const readJson = Response.prototype.json;
Response.prototype.json = async function () {
  const data = await readJson.call(this);
  while (performance.now() < heldUntil) await new Promise((wake) => setTimeout(wake, 10));
  return data;
};
"""
_serve_file = _server.PreviewServer._static


class LivePreview:
    def __init__(self, world: World, preview: simcord.Preview) -> None:
        self._world, self.preview = world, preview
        self.turn = asyncio.Lock()
        """simcord refuses a press that overlaps anything else, so presses and time take turns."""
        self._act = preview._action
        preview._action = self._act_in_turn  # type: ignore[method-assign]

    async def run(self) -> None:
        """Until the page ends the session."""
        world, last, requests = self._world, time.perf_counter(), 0
        while not self.preview._closed:
            await asyncio.sleep(STEP_SECONDS)
            async with self.turn:
                now = time.perf_counter()
                await world.wait(min(now - last, 5))
                last = now
                if len(world.env.backend.http_requests) != requests and not self.preview._closed:
                    requests = len(world.env.backend.http_requests)
                    await self.preview.refresh()

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self.turn:
            return await self._act(context_id, body)


async def _serve_patched(server: _server.PreviewServer, request: Any) -> Any:
    response = await _serve_file(server, request)
    if request.path == "/app.js":
        response.body = _HOLD_REDRAWS + response.body
    return response


@contextlib.asynccontextmanager
async def open_preview(world: World, viewers: Sequence[Member], port: int = 0) -> AsyncIterator[LivePreview]:
    # A live page is always a frame behind; Discord takes such a press, and so must this.
    specs = {kind: dataclasses.replace(spec, revision_bound=False) for kind, spec in _actions.ACTION_SPECS.items()}
    actors = [each.actor for each in viewers]
    with (
        mock.patch.object(_actions, "ACTION_SPECS", specs),
        mock.patch.object(_server.PreviewServer, "_static", _serve_patched),
    ):
        async with world.env.preview(world.channel, viewers=actors, layout="channel", port=port) as preview:
            yield LivePreview(world, preview)
