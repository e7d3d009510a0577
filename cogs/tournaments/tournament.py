"""/tournament: admins' commands, and the way in for everyone."""

from typing import cast, get_args

from discord import app_commands

from cogs.battles.format_options import FormatName
from cogs.runtime.access import admin_context, is_admin
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import BEST_OF_CHOICES, Suggestions, Typed, choices, suggesting
from cogs.tournaments.tournament_controls import (
    is_for_staff,
    post_as_reply,
    posting_warning,
    show_tournament,
    start_tournament,
)
from cogs.ui.screen import WARNING, Screen
from cogs.ui.screens.tournaments.tournament import details_button, list_screen
from engine.content.matching import fold
from engine.game.core.local_time import WEEKDAYS
from engine.game.core.messages import Refusal
from engine.game.core.notices import REPLYING_MS
from engine.game.tournaments import finding, hosting
from engine.game.tournaments.hosting import MAX_PRIZE, MAX_ROUND_HOURS, USUAL_PRIZE, Wishes
from engine.game.tournaments.pairing import System
from engine.game.tournaments.store import OPEN


@suggesting
async def any_tournament(ctx: Context, typed: str) -> Suggestions:
    known = await finding.listed(ctx.game, ctx.who.server_id)
    labels = {f"#{each.id}": f"{each.name} · {ctx.t(f'tournament.status.{each.status}')}" for each in known}
    return [(label, number) for number, label in labels.items() if fold(typed) in fold(f"{label} {number}")]


class Tournaments(Feature):
    group = app_commands.Group(name="tournament", description="Cups with a bracket and prizes")

    @group.command()
    @app_commands.choices(
        system=choices("tournament.system", get_args(System)),
        day=choices("season.day", WEEKDAYS),
    )
    @app_commands.choices(best_of=BEST_OF_CHOICES)
    async def create(
        self,
        interaction: Interaction,
        name: Typed,
        format: FormatName | None = None,
        system: str = "elimination",
        best_of: int = 1,
        round_hours: app_commands.Range[int, 0, MAX_ROUND_HOURS] | None = None,
        prize: app_commands.Range[int, 0, MAX_PRIZE] = USUAL_PRIZE,
        day: str | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        weekly: bool = False,
    ) -> None:
        """Admins: open a tournament for sign-up in this channel

        Args:
            name: What it is called
            format: The format to play; the server's own if left out
            system: Single elimination if left out
            best_of: Games in a match
            round_hours: Hours that a round may take; 0 plays it at once. A weekly cup takes 24
            prize: Coins shared among the first three
            day: The day on which it starts by itself
            hour: The hour at which it starts by itself, in the server's time zone
            weekly: Repeat it every week; on Saturday at 18:00 unless you say
        """
        ctx, weekday = await admin_context(interaction), WEEKDAYS.index(day) if day else None
        wishes = Wishes(name, format, cast(System, system), best_of, round_hours, prize, weekday, hour, weekly)
        if weekly and await is_for_staff(ctx, interaction.channel_id or 0):
            raise Refusal("staff_channel", channel=interaction.channel_id)
        made = await hosting.create(
            self.game, ctx.who, wishes, interaction.channel_id or 0, ctx.t.language, REPLYING_MS
        )
        await post_as_reply(ctx, made.id)
        if warning := await posting_warning(ctx, made):
            await ctx.reply(Screen(body=warning, rows=[[details_button(ctx.t, made)]], colour=WARNING))

    @group.command()
    @app_commands.autocomplete(tournament=any_tournament)
    async def start(self, interaction: Interaction, tournament: Typed | None = None) -> None:
        """Admins: close the sign-up and pair the first round

        Args:
            tournament: Which one, if there are several
        """
        ctx = Context(interaction)
        await start_tournament(ctx, await finding.meant(self.game, ctx.who.server_id, tournament, [OPEN], exact=True))

    @group.command()
    @app_commands.autocomplete(tournament=any_tournament)
    async def show(self, interaction: Interaction, tournament: Typed | None = None) -> None:
        """See a tournament's bracket, your match and its replays

        Args:
            tournament: Which one, if there are several
        """
        ctx = Context(interaction)
        if tournament:
            return await show_tournament(ctx, await finding.meant(self.game, ctx.who.server_id, tournament, ()))
        known = await finding.listed(self.game, ctx.who.server_id)
        if known and sum(not each.is_over for each in known) <= 1:
            return await show_tournament(ctx, known[0].id)
        return await ctx.show(list_screen(ctx.t, known, admin=await is_admin(ctx)))
