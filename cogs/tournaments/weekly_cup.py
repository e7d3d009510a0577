"""A weekly cup: setting it up, the calls to its sign-up, and staying signed up."""

import discord

from cogs.runtime.access import require_admin
from cogs.runtime.audience import audience
from cogs.runtime.base_bot import BaseBot, Feature
from cogs.runtime.context import Context
from cogs.runtime.form_drafts import FormDrafts
from cogs.runtime.notice_drawing import draws_notice
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.runtime.server_language import server_text
from cogs.tournaments.format_choices import ELEMENT_CHOICES, element_choices, element_format_name, format_choices
from cogs.tournaments.tournament_controls import show_tournament
from cogs.ui.form import Form, Question
from cogs.ui.markup import plain
from cogs.ui.permissions import missing_to_post
from cogs.ui.screen import WARNING, Button, Option, Screen
from cogs.ui.screens.tournaments.tournament import details_button, weekly_menu
from cogs.ui.screens.tournaments.weekly import call_screen
from cogs.ui.text import Text
from engine.game.admin import format_list
from engine.game.core import notices
from engine.game.core.local_time import WEEKDAYS
from engine.game.core.messages import Refusal
from engine.game.core.notices import NoticeRow
from engine.game.duels import starting
from engine.game.tournaments import finding, hosting, upkeep, weekly
from engine.game.tournaments.hosting import LONGEST_NAME, USUAL_DAY, USUAL_HOUR, USUAL_PRIZE, Wishes
from engine.game.tournaments.store import OPEN

HOURS = [str(each) for each in range(24)]
PRIZES = [str(each) for each in (0, 200, USUAL_PRIZE, 1000, 2000, 5000)]
MOST_NAMED = 10


class WeeklyCup(Feature):
    reach = Reach.EVEN_BANNED

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._drafts = FormDrafts()

    @Feature.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await upkeep.channel_deleted(self.game, channel.guild.id, channel.id)

    @draws_notice(weekly.CUP_CALL)
    async def call(self, t: Text, notice: NoticeRow) -> Screen | None:
        told, bracket = notices.data_of(notice), await finding.look(self.game, notice.server_id, int(notice.subject))
        if bracket.tournament.status != OPEN and told["occasion"] != "called_off":
            return None
        last = await finding.look(self.game, notice.server_id, told["last"]) if told["last"] else None
        return call_screen(t, bracket, told["occasion"], last)

    @on_press("cup_stay", Reach.ANY_CHANNEL)
    async def stay(self, ctx: Context, tournament_id: int, stays: int) -> None:
        await weekly.set_staying(self.game, ctx.who, tournament_id, stays=bool(stays))
        await show_tournament(ctx, tournament_id)

    @on_press("cup_channel")
    async def choose_channel(self, ctx: Context) -> None:
        """Some servers show every channel to a role alone, so only an admin knows whether that role is everybody."""
        await require_admin(ctx)
        if not (picked := "".join(ctx.values)).isdecimal():
            raise Refusal("stale")
        if not (few := await _audience_of(ctx, int(picked))):
            return await self.ask(ctx, int(picked))
        who = ", ".join(few[:MOST_NAMED]) + "…" * (len(few) > MOST_NAMED)
        use = Button(f"cup_form:{picked}", ctx.t("tournament.button.use_channel"), "📅")
        ask = ctx.t("tournament.ask.channel", channel=int(picked), who=who)
        return await ctx.show(Screen(body=ask, rows=[[use], [weekly_menu(ctx.t)]], colour=WARNING))

    @on_press("cup_form")
    async def ask(self, ctx: Context, channel_id: int) -> None:
        await require_admin(ctx)
        t, (usual, formats) = ctx.t, await starting.choices(self.game, ctx.who.server_id, None)
        zone = (await self.game.server(ctx.who.server_id)).time_zone
        questions = [
            Question("name", t("tournament.form.name"), t("tournament.form.usual_name"), longest=LONGEST_NAME),
            Question(
                "format",
                t("tournament.form.format"),
                usual.key,
                [*format_choices(t, formats), *element_choices(t, usual, formats)],
                t("cup.format_hint"),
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
        await self._drafts.open(ctx, Form(f"cup_make:{channel_id}", t("tournament.button.weekly"), questions))

    @on_press("cup_make")
    async def make(self, ctx: Context, channel_id: int) -> None:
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
            await _audience_of(ctx, channel_id)
            public = await server_text(self.bot, ctx.who.server_id)
            if element := ELEMENT_CHOICES.get(answers.get("format", "")):
                await hosting.require_room(self.game, ctx.who.server_id, wishes)
                key = await format_list.of_element(self.game, ctx.who, element, element_format_name(public, element))
                wishes = wishes._replace(format_name=key)
            made = await hosting.create(self.game, ctx.who, wishes, channel_id, public.language)
        t, date = ctx.t, f"<t:{(made.starts_at or 0) // 1000}:f>"
        told = t("tournament.cup_made", name=plain(made.name), channel=made.channel_id, date=date)
        await ctx.show(
            Screen(body=told, rows=[[details_button(t, made), Button("setup:cup", t("tournament.button.setup"))]])
        )


async def _audience_of(ctx: Context, channel_id: int) -> list[str] | None:
    """None for everyone. It refuses a channel in which members could not play."""
    server, guild = await ctx.game.server(ctx.who.server_id), ctx.interaction.guild
    if not (channel := guild and guild.get_channel(channel_id)):
        raise Refusal("stale")
    if server.channels and channel_id not in server.channels:
        raise Refusal("cup_channel_not_allowed", channel=channel_id)
    if (seen_by := audience(channel, server.admin_role_id)) == []:
        raise Refusal("staff_channel", channel=channel_id)
    if missing := missing_to_post(ctx.t, channel):
        raise Refusal("cup_cannot_post", channel=channel_id, missing=missing)
    return seen_by
