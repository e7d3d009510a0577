"""The taps that build a team: the best one, a catch put in, and either taken back."""

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.router import on_press
from cogs.ui.screens.coaching import FOR_CLIMBING, numbers_in, suggestion_screen
from cogs.ui.screens.team import team_screen
from engine.game.coaching import best_team, newcomers
from engine.game.core.messages import Refusal
from engine.game.creatures import teams
from engine.game.players import hints


class Coaching(Feature):
    @on_press("best", spends=True, steers=True)  # a double tap must neither undo it nor hide its Undo
    async def best(self, ctx: Context, goal: str = "", origin: str = "") -> None:
        await hints.looked_at(self.game, ctx.who, "team")
        made = await best_team.apply(self.game, ctx.who, climbing=goal == FOR_CLIMBING, format_key=goal)
        await ctx.show(suggestion_screen(ctx.t, made, origin=origin))

    @on_press("promote", spends=True, steers=True)
    async def promote(self, ctx: Context, owner: int, number: int) -> None:
        if owner != ctx.who.user_id:
            raise Refusal("not_your_creature")
        made = await newcomers.promote(self.game, ctx.who, number)
        promoted = next(each for each in made.members if each.number == number)
        await ctx.show(suggestion_screen(ctx.t, made, promoted=promoted))

    @on_press("unbest", spends=True)
    async def undo(self, ctx: Context, present: str, former: str) -> None:
        try:
            numbers = numbers_in(present), numbers_in(former)
        except ValueError:
            raise Refusal("stale") from None
        await ctx.show(team_screen(ctx.t, await teams.exchange(self.game, ctx.who, *numbers), ctx.t("coach.undone")))
