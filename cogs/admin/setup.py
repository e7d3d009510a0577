"""/arena setup, and the commands that each take one of its steps."""

import asyncio

import discord
from discord import app_commands

from cogs.admin.arena_group import arena
from cogs.admin.check import permissions_in
from cogs.boards.champion_role import role_warning, why_unfit
from cogs.runtime.access import admin_context, manages_server, require_admin
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import Suggestions, Typed, choices, suggesting
from cogs.runtime.router import on_press
from cogs.ui.screens.admin.overview import missing_line
from cogs.ui.screens.admin.setup import BY_HAND, STEPS, setup_screen, zone_form
from cogs.ui.time_words import zone_name
from engine.game.admin import live_boards, seasons
from engine.game.admin import settings as server_settings
from engine.game.admin.overview import read_overview
from engine.game.core.local_time import WEEKDAYS
from engine.game.core.messages import Refusal
from engine.game.core.time_zones import search_zones, zone_called
from engine.game.seasons.schedule import MONTHS, PERIODS, Schedule
from engine.game.tournaments import hosting


@suggesting
async def any_zone(ctx: Context, typed: str) -> Suggestions:
    now = ctx.game.clock.now()
    return [(zone_name(ctx.t, each, now), each) for each in await asyncio.to_thread(search_zones, typed, now)]


class SetupCommands(Feature):
    @arena.command()
    async def setup(self, interaction: Interaction) -> None:
        """Admins: set the game up, step by step"""
        await self.show_step(Context(interaction))

    @arena.command()
    async def announcements(self, interaction: Interaction, channel: discord.TextChannel | None = None) -> None:
        """Admins: announce seasons and rule changes in a channel

        Args:
            channel: Where; leave it out to announce nothing
        """
        await self._take(await admin_context(interaction), "announcements", channel.id if channel else None)

    @arena.command()
    @app_commands.autocomplete(zone=any_zone)
    async def timezone(self, interaction: Interaction, zone: Typed) -> None:
        """Admins: choose the time zone of seasons and cups

        Args:
            zone: A city, a country or an offset, such as São Paulo or UTC-3
        """
        await self._set_zone(await admin_context(interaction), zone)

    @arena.command()
    @app_commands.choices(ends=choices("season.period", (*PERIODS, BY_HAND)), day=choices("season.day", WEEKDAYS))
    async def schedule(
        self, interaction: Interaction, ends: str, day: str = "", hour: app_commands.Range[int, 0, 23] = 0
    ) -> None:
        """Admins: have seasons end on a schedule

        Args:
            ends: How often a season ends
            day: For a season of one or two weeks; Monday if left out
            hour: 0 to 23, in the server's time zone; 0 if left out
        """
        ctx = await admin_context(interaction)
        if day and ends in MONTHS:
            raise Refusal("monthly_weekday")
        chosen = Schedule() if ends == BY_HAND else Schedule(ends, WEEKDAYS.index(day) if day else 0, hour)
        await seasons.set_schedule(self.game, ctx.who, chosen)
        await self.show_step(ctx, "seasons")

    @arena.command()
    async def champion(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        """Manage Server: give each season's champion a role

        Args:
            role: One with no permissions; leave it out for none
        """
        await self._take(await admin_context(interaction), "champion", role.id if role else None)

    @on_press("setup")
    async def show_step(self, ctx: Context, step: str = STEPS[0]) -> None:
        await require_admin(ctx)
        if step not in STEPS:
            raise Refusal("stale")
        overview, guild = await read_overview(self.game, ctx.who.server_id), ctx.interaction.guild
        async with self.game.scope(ctx.who.server_id) as scope:
            cup = await hosting.weekly_cup(scope)
        warnings = {"champion": role_warning(self.bot, ctx.t, overview)}
        for name, channel_ids in (
            ("channel", sorted(overview.server.channels)),
            ("announcements", [overview.server.announce_channel_id]),
            ("board", [overview.board_channel_id]),
            ("cup", [cup.channel_id if cup else None]),
        ):
            found = (guild.get_channel(each) for each in channel_ids if each and guild)
            told = (missing_line(ctx.t, each.id, permissions_in(each)) for each in found if each)
            warnings[name] = next(filter(None, told), None)
        await ctx.show(setup_screen(ctx.t, overview, cup, step, warnings))

    @on_press("setup:jump")
    async def jump(self, ctx: Context) -> None:
        await self.show_step(ctx, "".join(ctx.values))

    @on_press("setup_pick")
    async def pick(self, ctx: Context, step: str) -> None:
        await require_admin(ctx)
        if not (picked := "".join(ctx.values)).isdecimal():
            raise Refusal("stale")
        await self._take(ctx, step, int(picked))

    @on_press("setup_off")
    async def switch_off(self, ctx: Context, step: str) -> None:
        await require_admin(ctx)
        await self._take(ctx, step, None)

    @on_press("setup_zone")
    async def type_zone(self, ctx: Context) -> None:
        """The button opens the form, which comes back here with its answer."""
        await require_admin(ctx)
        await (self._set_zone(ctx, ctx.answers["zone"]) if ctx.answers else ctx.responder.ask(zone_form(ctx.t)))

    @on_press("setup_season")
    async def pick_schedule(self, ctx: Context, part: str) -> None:
        await require_admin(ctx)
        schedule, picked = (await read_overview(self.game, ctx.who.server_id)).schedule, "".join(ctx.values)
        if part == "period" and picked in (*PERIODS, BY_HAND):
            schedule = Schedule() if picked == BY_HAND else schedule._replace(period=picked)
        elif part == "day" and schedule.period and picked in WEEKDAYS:
            schedule = schedule._replace(weekday=WEEKDAYS.index(picked))
        elif part == "hour" and schedule.period and picked in map(str, range(24)):
            schedule = schedule._replace(hour=int(picked))
        else:
            raise Refusal("stale")
        await seasons.set_schedule(self.game, ctx.who, schedule)
        await self.show_step(ctx, "seasons")

    async def _take(self, ctx: Context, step: str, picked: int | None) -> None:
        """A step that is a choice of a channel or a role, or of none."""
        game, admin = self.game, ctx.who
        match step:
            case "channel":
                await server_settings.allow_channel(game, admin, picked)
            case "announcements":
                await server_settings.choose_announce_channel(game, admin, picked)
            case "board":
                await (live_boards.place(game, admin, picked) if picked else live_boards.remove(game, admin))
            case "champion":
                await self._require_fit(ctx, picked)
                await seasons.choose_champion_role(game, admin, picked)
            case _:
                raise Refusal("stale")
        await self.show_step(ctx, step)

    async def _require_fit(self, ctx: Context, role_id: int | None) -> None:
        """The game's admin role is not enough: other bots may read a role as a rank."""
        if not manages_server(ctx):
            raise Refusal("champion_role.managers_only")
        if role_id:
            if not (role := ctx.interaction.guild and ctx.interaction.guild.get_role(role_id)):
                raise Refusal("stale")
            if reason := why_unfit(role, (await self.game.server(ctx.who.server_id)).admin_role_id):
                raise Refusal(f"champion_role.{reason}")

    async def _set_zone(self, ctx: Context, typed: str) -> None:
        zone = await asyncio.to_thread(zone_called, typed, self.game.clock.now())
        await server_settings.set_time_zone(self.game, ctx.who, zone)
        await self.show_step(ctx, "zone")
