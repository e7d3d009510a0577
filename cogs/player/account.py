"""/account: a member's own data, to take away or to delete."""

import asyncio
import io
import json
import time
import zipfile
from typing import Any

from discord import app_commands

from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from engine.game.core.carryovers import KEPT_DAYS
from engine.game.core.messages import Refusal
from engine.game.players import deletion
from engine.game.players import export as player_export

FILE_NAME = "wildring-account"
ZIP_ABOVE = 2**20
LARGEST_FILE = 10 * 2**20


class Accounts(Feature):
    reach = Reach.EVEN_UNINSTALLED
    group = app_commands.Group(name="account", description="Your data on this server")

    @group.command()
    async def export(self, interaction: Interaction) -> None:
        """Get your data on this server as a private file"""
        ctx = Context(interaction)
        async with self.bot.heavy_work.turn(ctx.who):
            member = await player_export.export_member(self.game, ctx.who.server_id, ctx.who.user_id)
            if member is None:
                raise Refusal("no_account")
            name, content = await asyncio.to_thread(_as_file, member)
        if len(content) > LARGEST_FILE:
            raise Refusal("export_too_large")
        await ctx.reply(Screen(ctx.t("account.export_title"), ctx.t("account.exported"), files=[(name, content)]))

    @group.command()
    async def delete(self, interaction: Interaction) -> None:
        """Delete your data on this server for good; asks first"""
        ctx = Context(interaction)
        t, account = ctx.t, await deletion.preview(self.game, ctx.who)
        losses = t("account.losses", creatures=account.creatures, coins=account.coins)
        limits = t("account.limits", days=KEPT_DAYS) if account.player_id else None
        buttons = [
            Button(f"confirm:account:{account.player_id}", t("account.confirm"), style=Style.RED),
            Button("account:keep", t("account.keep")),
        ]
        body = lines(losses if account.player_id else None, t("account.stays"), limits, "", t("account.warning"))
        await ctx.reply(Screen(t("account.delete_title"), body, [buttons], colour=WARNING))

    @on_press("confirm:account")
    async def confirm(self, ctx: Context, player_id: int) -> None:
        await deletion.delete(self.game, ctx.who, player_id)
        self.bot.films.forget(player_id)
        await ctx.show(Screen(body=ctx.t("account.deleted")))

    @on_press("account")
    async def keep(self, ctx: Context, _choice: str) -> None:
        await ctx.show(Screen(body=ctx.t("account.kept")))


def _as_file(member: dict[str, Any]) -> tuple[str, bytes]:
    """Zipped as it is written, so that a large one is never held whole."""
    name, packed = f"{FILE_NAME}.json", io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        entry = zipfile.ZipInfo(name, time.localtime()[:6])
        entry.compress_type = zipfile.ZIP_DEFLATED
        with io.TextIOWrapper(archive.open(entry, "w"), encoding="utf-8", newline="") as text:
            json.dump(member, text, indent=2, ensure_ascii=False)  # `dumps` would hold a million fragments at once
        if entry.file_size <= ZIP_ABOVE:
            return name, archive.read(name)
    return f"{FILE_NAME}.zip", packed.getvalue()
