"""simcord's preview, made live: time runs, the page follows, and no press is dropped."""

import asyncio
import contextlib
import copy
import dataclasses
import functools
import time
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from typing import Any
from unittest import mock

import simcord
from discord.app_commands import TransformerError
from simcord.preview import _actions, _commands, _server
from simcord.preview._pages import _Page

from cli.demo.members import Member
from cli.demo.world import World
from cogs.background.emojis import OURS
from engine.game.core.messages import Refusal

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
# Pictures load after the page has scrolled to a message, and push it out of sight.
_KEEP_IN_SIGHT = b"""
let followed = null, followUntil = 0;
for (const event of ["wheel", "pointerdown", "keydown"]) addEventListener(event, () => { followUntil = 0; }, true);
new ResizeObserver(() => {
  const message = document.querySelector(".channel-message.message-surface");
  if (message !== followed) [followed, followUntil] = [message, performance.now() + 5000];
  if (performance.now() < followUntil) message?.scrollIntoView({ block: "nearest" });
}).observe(document.getElementById("channel-message-list"));
"""
# Until it has loaded, an emoji would take the width of its name.
_EMOJI_SIZE = b"img.custom-emoji { display: inline-block; overflow: hidden; color: transparent; }"
# A grid's column grows to its longest line, so a command's description would push Send off a phone.
_COMPOSER_WIDTH = b".channel-composer { grid-template-columns: minmax(0, 1fr); }"
_BRANDING = {
    b"<title>SimCord Preview</title>": b"<title>Wildring demo</title>",
    b">S</span>": b">W</span>",
    b"<strong>SimCord</strong><small>Preview</small>": b"<strong>Wildring</strong><small>Demo</small>",
}
_serve_file = _server.PreviewServer._static
_list_commands = _commands._authorized_catalog


class LivePreview:
    def __init__(self, world: World, preview: simcord.Preview) -> None:
        self._world, self.preview = world, preview
        self.turn = asyncio.Lock()
        """simcord refuses a press that overlaps anything else, so presses and time take turns."""
        self._act = preview._action
        preview._action = self._act_in_turn  # type: ignore[method-assign]
        self._followed: dict[str, tuple[int, int]] = {}
        """By page: its viewer, and the newest message that it was scrolled to."""
        self._publish = preview._publish
        preview._publish = self._publish_following  # type: ignore[method-assign]
        self._prepare_asset = preview._prepare_asset
        preview._prepare_asset = self._serve_asset  # type: ignore[method-assign]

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

    async def _serve_asset(self, context_id: str | None, asset_id: str, **options: Any) -> tuple[str, bytes, str]:
        """simcord re-encodes each picture in another process, which is too slow for the emojis of a live panel."""
        asset = self.preview._get_page(context_id).assets.get(asset_id)
        if asset and asset.digest and asset.contentType == "image/png" and OURS.fullmatch(asset.filename[:-4]):
            return asset.contentType, self.preview._blobs[asset.digest].data, asset.filename
        return await self._prepare_asset(context_id, asset_id, **options)

    def _publish_following(self, page: _Page, **options: Any) -> None:
        """Scrolls to each new message that answers the viewer, and to the newest of all when the viewer changes."""
        viewer_id, (was_viewing, last) = page.viewer.id, self._followed.get(page.id, (None, 0))
        messages = self._world.env.backend.messages.get(page.channel_id, {}).values()
        newest = max(
            (
                each.id
                for each in messages
                if each.visible_to(viewer_id)
                and (was_viewing != viewer_id or (each.id > last and _answers(each, viewer_id)))
            ),
            default=None,
        )
        if newest:
            page.target_id, page.window_end_id = newest, None
            self._followed[page.id] = viewer_id, newest
        self._publish(page, **options)


def _answers(message: Any, user_id: int) -> bool:
    return bool((message.interaction_metadata or {}).get("user", {}).get("id") == str(user_id))


def _faults_only(errors: Iterable[BaseException]) -> tuple[BaseException, ...]:
    """simcord counts every exception that a command raises, though the bot answers these with an ordinary reply."""
    return tuple(each for each in errors if not isinstance(each.__cause__ or each, Refusal | TransformerError))


def _localised_commands(world: World, preview: simcord.Preview, page: _Page) -> dict[str, Any]:
    """From the translations that the bot registered, as Discord would show them."""
    listed, locale = copy.deepcopy(_list_commands(preview, page)), world.locale_of(page.viewer.id)

    def translate(shown: dict[str, Any], registered: Mapping[str, Any], field: str) -> None:
        shown[field] = (registered.get(f"{field}_localizations") or {}).get(locale, shown[field])

    for entry in listed["entries"]:
        found = _commands.visible_leaf(preview, page, entry["commandId"], entry["path"])
        assert found
        translate(entry, command := found[2], "description")
        for option, registered in zip(entry["options"], command.get("options") or (), strict=True):
            translate(option, registered, "description")
            for choice, offered in zip(option["choices"], registered.get("choices") or (), strict=True):
                translate(choice, offered, "name")
    return listed


async def _serve_patched(server: _server.PreviewServer, request: Any) -> Any:
    response = await _serve_file(server, request)
    if request.path == "/app.js":
        response.body = _HOLD_REDRAWS + _KEEP_IN_SIGHT + response.body
    elif request.path == "/preview.css":
        response.body += _EMOJI_SIZE + _COMPOSER_WIDTH
    elif response.content_type == "text/html":
        for theirs, ours in _BRANDING.items():
            response.body = response.body.replace(theirs, ours)
    return response


@contextlib.asynccontextmanager
async def open_preview(world: World, viewers: Sequence[Member], port: int = 0) -> AsyncIterator[LivePreview]:
    # A live page is always a frame behind; Discord takes such a press, and so must this.
    specs = {kind: dataclasses.replace(spec, revision_bound=False) for kind, spec in _actions.ACTION_SPECS.items()}
    actors = [each.actor for each in viewers]
    errors_since = world.env.errors_since
    with (
        mock.patch.object(_actions, "ACTION_SPECS", specs),
        mock.patch.object(_server.PreviewServer, "_static", _serve_patched),
        mock.patch.object(_commands, "_authorized_catalog", functools.partial(_localised_commands, world)),
        mock.patch.object(world.env, "errors_since", lambda cursor: _faults_only(errors_since(cursor))),
    ):
        async with world.env.preview(world.channel, viewers=actors, layout="channel", port=port) as preview:
            preview._explicit_assets.update(await world.upload_emojis())  # slow, so only once the port is ours
            yield LivePreview(world, preview)
