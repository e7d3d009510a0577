"""Tries on the real Discord what battles rely on, in a private message that is then deleted."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

import discord

from cogs.live.edit_budget import MINUTE_MS, SUSPECTED_LIMIT
from cogs.runtime.context import Context
from cogs.runtime.errors import DELIVERY_ERRORS
from cogs.ui import delivery, layout, rate_limits
from cogs.ui.delivery import Parcel, Upload
from cogs.ui.held_pictures import Held, held_by
from cogs.ui.pictures.emoji_art import sample_art, sample_name
from cogs.ui.pictures.stage.drawing import draw
from cogs.ui.pictures.stage.model import Stage
from cogs.ui.rate_limits import RateLimited
from cogs.ui.screen import Picture, Screen
from cogs.ui.screens.admin.check import Finding, probe_screen

log = logging.getLogger(__name__)

STEP_SECONDS = 10
LOOK_SECONDS = 3
"""For the admin to see the picture and the emoji, which the burst takes away."""
BURST_EDITS = 2 * SUSPECTED_LIMIT + 1
"""Wherever Discord's minute begins, more than the suspected limit fall on one side of it."""
BURST_MS = MINUTE_MS - 10_000
EDIT_GAP_MS = 500
"""Under the 5 requests in 2 s that one token is allowed."""
BACKDROPS = ("arena", "forest")


class LiveTest:
    def __init__(self, ctx: Context) -> None:
        self._ctx, self._bot, self._clock = ctx, ctx.bot, ctx.game.clock
        self._token, self._channel_id = ctx.interaction.token, ctx.interaction.channel_id or 0
        self._panel_id: int | None = None
        self._emoji: discord.Emoji | None = None
        self._shown_emoji = ""
        self._held_seconds = 0.0
        self._findings: list[Finding] = []

    async def run(self) -> list[Finding]:
        with rate_limits.impatient():
            await self._try_all()
        return self._findings

    async def _try_all(self) -> None:
        try:
            await self._try("panel", self._send_panel)
            editable = self._panel_id is not None and await self._try("edit", self._edit_panel)
            in_full = editable and await self._try("layout", self._use_layout)
            if await self._try("upload", self._upload_emoji) and in_full:
                await self._try("emoji", self._show_emoji)
            may_attach = in_full and self._ctx.interaction.app_permissions.attach_files
            if may_attach and await self._try("change", self._change_picture):
                await self._try("picture", self._keep_picture)
                await self._clock.sleep(LOOK_SECONDS)
            if editable:
                await self._try("burst", self._burst, BURST_MS / 1000 + STEP_SECONDS)
            if self._held_seconds:  # or the cleaning and the report would be refused too
                await self._clock.sleep(min(self._held_seconds, MINUTE_MS / 1000))
        finally:
            await self._clean_up()

    async def _try(self, step: str, work: Callable[[], Awaitable[Finding | None]], limit: float = STEP_SECONDS) -> bool:
        began = self._clock.steady()
        try:
            async with asyncio.timeout(limit):
                finding = await work() or Finding(step, "accepted", {"ms": self._clock.steady() - began})
        except (RateLimited, *DELIVERY_ERRORS) as error:
            log.warning("The live test's step %r failed: %r", step, error)
            finding = _failure(step, error)
        self._findings.append(finding)
        return finding.outcome == "accepted"

    async def _send_panel(self) -> None:
        self._panel_id = await delivery.follow_up(self._bot, self._token, Parcel(self._screen()), private=True)

    async def _edit_panel(self) -> None:
        await self._edit(Parcel(self._screen()))

    async def _use_layout(self) -> None:
        await self._edit(Parcel(self._screen(), layout=layout.full))

    async def _upload_emoji(self) -> None:
        name = sample_name(self._ctx.interaction.id)
        self._emoji = await self._bot.create_application_emoji(name=name, image=sample_art())

    async def _show_emoji(self) -> None:
        await self._edit(Parcel(self._screen(str(self._emoji)), layout=layout.full))
        self._shown_emoji = str(self._emoji)

    async def _change_picture(self) -> Finding | None:
        """As when the fighters change: one stage takes another's place."""
        uploads = [Upload(f"{each}.webp", await asyncio.to_thread(draw, Stage(each, (), ()))) for each in BACKDROPS]
        files = set()
        for upload in uploads:
            files.add(await self._show_picture(upload))
        return None if len(files - {None}) == len(uploads) else Finding("change", "lost", {})

    async def _keep_picture(self) -> Finding | None:
        """A battle uploads a stage once, and later frames only list it."""
        held = held_by(self._bot, self._panel_id)
        assert held
        return None if await self._show_picture(held) == held.attachment_id else Finding("picture", "lost", {})

    async def _show_picture(self, file: Upload | Held) -> str | None:
        """The id of the file that Discord's reply shows."""
        screen = self._screen(self._shown_emoji)
        screen.picture = Picture(file.name, self._ctx.t("check.sample"), bytes, on_top=True)
        await self._edit(Parcel(screen, file, layout.full))
        held = held_by(self._bot, self._panel_id)
        return held.attachment_id if held else None

    async def _burst(self) -> Finding:
        if self._held_seconds:
            return Finding("burst", "skipped", {})
        began, count = self._clock.steady(), 0
        while count < BURST_EDITS and self._clock.steady() - began < BURST_MS:
            if self._battle_here():
                return Finding("burst", "battle", {})
            sent_at = self._clock.steady()
            try:
                await self._edit(Parcel(self._screen(f"{count + 1}/{BURST_EDITS}")))
            except RateLimited as limit:
                return Finding("burst", "limited", self._pace(count, began) | {"wait": round(limit.seconds)})
            count += 1
            await self._clock.sleep(max(0, sent_at + EDIT_GAP_MS - self._clock.steady()) / 1000)
        if count < BURST_EDITS or self._clock.steady() - began >= MINUTE_MS:
            return Finding("burst", "slow", self._pace(count, began))
        pace = self._pace(count, began)
        await self._bot.shown_battles.budget.found_unlimited()
        return Finding("burst", "unlimited", pace)

    def _pace(self, count: int, began: int) -> dict[str, int | str]:
        return {"count": count, "seconds": round((self._clock.steady() - began) / 1000)}

    def _battle_here(self) -> bool:
        """Meeting the limit would freeze its frames."""
        refs = (ref for live in self._ctx.game.live.values() for ref in (live.message_ref, *live.panels.values()))
        return any(ref.channel_id == self._channel_id for ref in refs)

    def _screen(self, extra: str = "") -> Screen:
        return probe_screen(self._ctx.t, extra)

    async def _edit(self, parcel: Parcel) -> None:
        try:
            await delivery.edit_by_token(self._bot, self._token, parcel, self._panel_id)
            self._bot.shown_battles.budget.count(self._channel_id)
        except RateLimited as limit:
            self._held_seconds = limit.seconds
            await self._bot.shown_battles.budget.refused(self._channel_id, True, limit.seconds)
            raise

    async def _clean_up(self) -> None:
        if self._panel_id:
            webhook = discord.Webhook.partial(self._ctx.interaction.application_id, self._token, client=self._bot)
            await self._remove("panel", webhook.delete_message(self._panel_id))
        if self._emoji:
            await self._remove("emoji", self._emoji.delete())

    async def _remove(self, what: str, deletion: Awaitable[None]) -> None:
        try:
            with contextlib.suppress(discord.NotFound):
                await asyncio.wait_for(deletion, STEP_SECONDS)
        except (RateLimited, *DELIVERY_ERRORS) as error:
            log.warning("The live test left its %s behind: %r", what, error)
            self._findings.append(Finding(what, f"{what}_left", {}))


def _failure(step: str, error: Exception) -> Finding:
    if isinstance(error, RateLimited):
        return Finding(step, "held", {"wait": round(error.seconds)})
    if isinstance(error, discord.HTTPException):
        return Finding(step, "refused", {"status": error.status, "code": error.code, "cause": error.text})
    return Finding(step, "unanswered", {})
