"""The form that sets up a weekly cup."""

import discord

from cogs.runtime.access import require_admin
from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.context import Context
from cogs.runtime.form_drafts import FormDrafts
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.runtime.server_language import server_text
from cogs.ui.form import Form, Question
from cogs.ui.format_names import format_name
from cogs.ui.markup import plain
from cogs.ui.screen import Button, Option, Screen
from cogs.ui.screens.tournament import details_button
from engine.game.core.local_time import WEEKDAYS
from engine.game.core.messages import Refusal
from engine.game.core.servers import Server
from engine.game.duels import starting
from engine.game.tournaments import hosting
from engine.game.tournaments.hosting import LONGEST_NAME, USUAL_DAY, USUAL_HOUR, USUAL_PRIZE, Wishes

HOURS = [str(each) for each in range(24)]
PRIZES = [str(each) for each in (0, 200, USUAL_PRIZE, 1000, 2000, 5000)]


class WeeklyCup(Feature):
    reach = Reach.EVEN_BANNED

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._drafts = FormDrafts()

    @on_press("cup_form")
    async def ask(self, ctx: Context) -> None:
        await require_admin(ctx)
        t, (usual, formats) = ctx.t, await starting.choices(self.game, ctx.who.server_id, None)
        zone = (await self.game.server(ctx.who.server_id)).time_zone
        questions = [
            Question("name", t("tournament.form.name"), t("tournament.form.usual_name"), longest=LONGEST_NAME),
            Question(
                "format",
                t("tournament.form.format"),
                usual.key,
                [Option(each.key, format_name(t, each.key, each.name)) for each in formats],
            ),
            Question(
                "day",
                t("tournament.form.day"),
                WEEKDAYS[USUAL_DAY],
                [Option(each, t(f"season.day.{each}")) for each in WEEKDAYS],
            ),
            Question(
                "hour", t("tournament.form.hour"), str(USUAL_HOUR), [Option(each, f"{each}:00") for each in HOURS], zone
            ),
            Question(
                "prize",
                t("tournament.form.prize"),
                str(USUAL_PRIZE),
                [Option(each, t.number(int(each))) for each in PRIZES],
            ),
        ]
        await self._drafts.open(ctx, Form("cup_make", t("tournament.button.weekly"), questions))

    @on_press("cup_make")
    async def make(self, ctx: Context) -> None:
        await require_admin(ctx)
        with self._drafts.reading(ctx) as answers:
            day, hour, prize = (answers.get(each, "") for each in ("day", "hour", "prize"))
            if day not in WEEKDAYS or hour not in HOURS or prize not in PRIZES:
                raise Refusal("stale")
            wishes = Wishes(
                answers.get("name", ""),
                answers.get("format"),
                prize=int(prize),
                day=WEEKDAYS.index(day),
                hour=int(hour),
                weekly=True,
            )
            server = await self.game.server(ctx.who.server_id)
            language = (await server_text(self.bot, server.id)).language
            made = await hosting.create(self.game, ctx.who, wishes, _home(ctx, server), language)
        t, date = ctx.t, f"<t:{(made.starts_at or 0) // 1000}:f>"
        told = t("tournament.cup_made", name=plain(made.name), channel=made.channel_id, date=date)
        await ctx.show(
            Screen(body=told, rows=[[details_button(t, made), Button("setup:cup", t("tournament.button.setup"))]])
        )


def _home(ctx: Context, server: Server) -> int:
    """Admins often set up from a channel of their own, and games must be where the game is allowed."""
    for each in filter(None, (server.announce_channel_id, ctx.interaction.channel_id, *sorted(server.channels))):
        takes_messages = not isinstance(ctx.bot.get_channel(each), discord.ForumChannel)
        if takes_messages and (not server.channels or each in server.channels):
            return each
    raise Refusal("cup_needs_channel")
