"""/tournament: opening, starting and finding one."""

from typing import cast, get_args

from discord import app_commands

from cogs.battles.format_options import FormatName
from cogs.runtime.access import is_admin
from cogs.runtime.base_bot import Feature, Interaction
from cogs.runtime.context import Context
from cogs.runtime.options import BEST_OF_CHOICES, Suggestions, Typed, choices, suggesting
from cogs.tournaments.tournament_controls import (
    is_for_staff,
    open_here,
    show_tournament,
    start_tournament,
)
from cogs.ui.screens.tournaments.tournament import list_screen
from engine.content.matching import fold
from engine.game.core.local_time import WEEKDAYS
from engine.game.core.messages import Refusal
from engine.game.tournaments import finding
from engine.game.tournaments.hosting import MAX_PRIZE, MAX_ROUND_HOURS, USUAL_PRIZE, Wishes
from engine.game.tournaments.pairing import System
from engine.game.tournaments.store import OPEN, Tournament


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
        prize: app_commands.Range[int, 0, MAX_PRIZE] | None = None,
        day: str | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        weekly: bool = False,
    ) -> None:
        """Open a tournament for sign-up in this channel; a member's is a friendly

        Args:
            name: What it is called
            format: The format to play; the server's own if left out
            system: Single elimination if left out
            best_of: Games in a match
            round_hours: Hours a round, or a rival in a league; 0 plays it at once. A weekly cup takes 24
            prize: Admins: coins shared among the first three; 500 if left out
            day: The day on which it starts by itself
            hour: The hour at which it starts by itself, in the server's time zone
            weekly: Admins: repeat it every week; on Saturday at 18:00 unless you say
        """
        ctx, weekday = Context(interaction), WEEKDAYS.index(day) if day else None
        admin = await is_admin(ctx)
        coins = USUAL_PRIZE * admin if prize is None else prize
        wishes = Wishes(name, format, cast(System, system), best_of, round_hours, coins, weekday, hour, weekly)
        if weekly and admin and await is_for_staff(ctx, interaction.channel_id or 0):
            raise Refusal("staff_channel", channel=interaction.channel_id)
        await open_here(ctx, wishes._replace(friendly=not admin))

    @group.command()
    @app_commands.autocomplete(tournament=any_tournament)
    async def start(self, interaction: Interaction, tournament: Typed | None = None) -> None:
        """Close the sign-up of a tournament that you run, and start it

        Args:
            tournament: Which one, if there are several
        """
        ctx = Context(interaction)
        admin = await is_admin(ctx)

        def is_own(each: Tournament) -> bool:
            return each.plan.host_id == ctx.who.user_id if each.plan.friendly else admin

        meant = await finding.meant(self.game, ctx.who.server_id, tournament, [OPEN], exact=True, is_own=is_own)
        await start_tournament(ctx, meant)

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
