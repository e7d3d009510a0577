"""/arena setup, the one screen of settings, and the commands that are short cuts to two of its steps."""

import asyncio
import functools

import discord
from discord import app_commands

from cogs.admin.arena_group import arena
from cogs.admin.check import permissions_in
from cogs.battles.format_options import FormatName
from cogs.boards.champion_role import role_warning, why_unfit
from cogs.runtime.access import manages_server
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.form_drafts import FormDrafts
from cogs.runtime.menus import picked_number
from cogs.runtime.options import Suggestions, Typed, choices, suggesting
from cogs.runtime.router import on_press
from cogs.runtime.server_language import server_text
from cogs.ui.format_names import format_name
from cogs.ui.permissions import missing_to_post
from cogs.ui.screens.admin.overview import missing_line
from cogs.ui.screens.admin.setup import AUTO, BY_HAND, DEFAULT_FORMAT, STEPS, setup_screen, zone_form
from cogs.ui.time_words import zone_name
from config.catalogue import languages
from engine.game.admin import live_boards, seasons
from engine.game.admin import settings as server_settings
from engine.game.admin.overview import Overview, read_overview
from engine.game.core.duel_formats import formats_of
from engine.game.core.local_time import WEEKDAYS
from engine.game.core.messages import Refusal
from engine.game.core.time_zones import search_zones, zone_called
from engine.game.rankings.board_kinds import MEMBER_KINDS
from engine.game.seasons.schedule import PERIODS, Schedule
from engine.game.tournaments import hosting
from engine.game.tournaments.store import Tournament


@suggesting
async def any_zone(ctx: Context, typed: str) -> Suggestions:
    now = ctx.game.clock.now()
    return [(zone_name(ctx.t, each, now), each) for each in await asyncio.to_thread(search_zones, typed, now)]


class SetupCommands(Feature):
    @functools.cached_property
    def _zone_drafts(self) -> FormDrafts:
        return FormDrafts()

    @arena.command()
    async def setup(self, interaction: Interaction) -> None:
        """Admins: set the game up, step by step"""
        await self.show_step(Context(interaction))

    @arena.command()
    @app_commands.autocomplete(zone=any_zone)
    async def timezone(self, interaction: Interaction, zone: Typed) -> None:
        """Admins: choose the time zone of seasons and cups

        Args:
            zone: A city, a country or an offset, such as São Paulo or UTC-3
        """
        await self._set_zone(Context(interaction), zone)

    @arena.command()
    @app_commands.choices(board=choices("board.kind", MEMBER_KINDS))
    async def board(
        self,
        interaction: Interaction,
        channel: discord.TextChannel | discord.VoiceChannel | discord.StageChannel | None = None,
        board: str | None = None,
        format: FormatName | None = None,
        remove: bool = False,
    ) -> None:
        """Admins: keep a leaderboard up to date in a channel

        Args:
            channel: Where; here if left out
            board: Which board; the present one, or duels, if left out
            format: Whose board; the present one, or the server's default, if left out
            remove: Whether to take the live board down
        """
        channel_id = channel.id if channel else interaction.channel_id
        await self._place_board(Context(interaction), None if remove else channel_id, board, format)

    @on_press("setup")
    async def show_step(self, ctx: Context, step: str = STEPS[0]) -> None:
        if step not in STEPS:
            raise Refusal("stale")
        now, cup, warnings = await self._read_setup(ctx)
        public = (await server_text(self.bot, ctx.who.server_id)).language
        await ctx.show(setup_screen(ctx.t, now, cup, step, warnings, self._names(ctx, now, step), public))

    @on_press("setup:jump")
    async def jump(self, ctx: Context) -> None:
        await self.show_step(ctx, "".join(ctx.values))

    @on_press("setup_pick")
    async def pick(self, ctx: Context, step: str) -> None:
        await self._take(ctx, step, picked_number(ctx))

    @on_press("setup_unlist")
    async def unlist_channel(self, ctx: Context) -> None:
        await server_settings.allow_channel(self.game, ctx.who, picked_number(ctx), allowed=False)
        await self.show_step(ctx, "channel")

    @on_press("setup_language")
    async def pick_language(self, ctx: Context) -> None:
        if (picked := "".join(ctx.values)) not in (AUTO, *languages()):
            raise Refusal("stale")
        await server_settings.set_language(self.game, ctx.who, "" if picked == AUTO else picked)
        await self.show_step(Context(ctx.interaction), "language")  # in the new language

    @on_press("setup_board")
    async def pick_board(self, ctx: Context, part: str) -> None:
        if not (live := (await self.game.server(ctx.who.server_id)).live_board):
            raise Refusal("no_live_board")
        picked = "".join(ctx.values)
        kind, key = (picked, None) if part == "kind" else (None, "" if picked == DEFAULT_FORMAT else picked)
        await self._place_board(ctx, live.channel_id, kind, key)

    @on_press("setup_off")
    async def switch_off(self, ctx: Context, step: str) -> None:
        await self._take(ctx, step, None)

    @on_press("setup_zone")
    async def type_zone(self, ctx: Context) -> None:
        """The button opens the form, which comes back here with its answer."""
        if not ctx.answers:
            return await self._zone_drafts.open(ctx, zone_form(ctx.t))
        with self._zone_drafts.reading(ctx) as answers:
            return await self._set_zone(ctx, answers["zone"])

    @on_press("setup_season")
    async def pick_schedule(self, ctx: Context, part: str) -> None:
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
            case "spawns":
                await server_settings.choose_spawn_channel(game, admin, picked)
            case "board":
                return await self._place_board(ctx, picked)
            case "role":
                if not manages_server(ctx):
                    raise Refusal("managers_only")
                if picked == admin.server_id:  # the id of @everyone
                    raise Refusal("everyone_role")
                if (role := ctx.interaction.guild and ctx.interaction.guild.get_role(picked or 0)) and role.managed:
                    raise Refusal("managed_role")
                await server_settings.set_admin_role(game, admin, picked)
            case "champion":
                await self._require_fit(ctx, picked)
                await seasons.choose_champion_role(game, admin, picked)
            case _:
                raise Refusal("stale")
        return await self.show_step(ctx, step)

    async def _place_board(
        self, ctx: Context, channel_id: int | None, kind: str | None = None, key: str | None = None
    ) -> None:
        """With no channel, takes it down."""
        if channel_id:
            if not (channel := ctx.interaction.guild and ctx.interaction.guild.get_channel_or_thread(channel_id)):
                raise Refusal("live_board_unseen", channel=channel_id)
            if missing := missing_to_post(ctx.t, channel):
                raise Refusal("live_board_forbidden", channel=channel_id, missing=missing)
            await live_boards.place(self.game, ctx.who, channel_id, kind, key)
        else:
            await live_boards.remove(self.game, ctx.who)
        await self.show_step(ctx, "board")

    async def _read_setup(self, ctx: Context) -> tuple[Overview, Tournament | None, dict[str, str | None]]:
        """The settings, the weekly cup, and what is wrong with each step."""
        overview, guild = await read_overview(self.game, ctx.who.server_id), ctx.interaction.guild
        async with self.game.scope(ctx.who.server_id) as scope:
            cup = await hosting.weekly_cup(scope)
        warnings = {"champion": role_warning(self.bot, ctx.t, overview)}
        for name, channel_ids in (
            ("channel", sorted(overview.server.channels)),
            ("spawns", [overview.server.spawn_channel_id]),
            ("announcements", [overview.server.announce_channel_id]),
            ("board", [overview.board_channel_id]),
            ("cup", [cup.channel_id if cup else None]),
        ):
            found = (guild.get_channel(each) for each in channel_ids if each and guild)
            told = (missing_line(ctx.t, each.id, permissions_in(each)) for each in found if each)
            warnings[name] = next(filter(None, told), None)
        return overview, cup, warnings

    def _names(self, ctx: Context, now: Overview, step: str) -> dict[str, str]:
        """What a step's own menu offers: the allowed channels, or the formats."""
        if step == "board":
            return {
                each.key: format_name(ctx.t, each.key, each.name) for each in formats_of(now.server, self.game.pack)
            }
        found = {each: self.bot.get_channel(each) for each in sorted(now.server.channels)}
        return {str(each): f"#{getattr(channel, 'name', each)}" for each, channel in found.items()}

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
