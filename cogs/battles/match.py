"""Checking in for a game, and telling the channel of a series that ended out of sight."""

import dataclasses

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.notice_drawing import draws_notice
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.markup import moment, plain
from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from cogs.ui.text import Text
from engine.game.core import notices
from engine.game.core.notices import NoticeRow
from engine.game.duels import after_outage, matches
from engine.game.duels.match_store import SERIES
from engine.game.duels.matches import CheckIn


class Matches(Feature):
    reach = Reach.ANY_CHANNEL

    @on_press("ready:match")
    async def ready_for_the_next_game(self, ctx: Context, match_id: int) -> None:
        await self._answer(ctx, await matches.check_in(self.game, ctx.who, match_id=match_id))

    @on_press("ready:tournament")
    async def check_in(self, ctx: Context, tournament_id: int) -> None:
        await self._answer(ctx, await matches.check_in(self.game, ctx.who, tournament_id=tournament_id))

    @draws_notice(SERIES)
    async def series_over(self, t: Text, notice: NoticeRow) -> Screen:
        told = notices.data_of(notice)
        names = [
            plain(each) or t("rival.duel")
            for each in await matches.names_of(self.game, notice.server_id, told["players"])
        ]
        winner, (won, lost) = told["winner"], told["wins"]
        key = "nobody" if winner is None else "walkover" if told["ending"] == "walkover" else "played"
        score = t("match.over.score", first=names[0], second=names[1], won=won, lost=lost)
        return Screen(body=lines(score, t(f"match.over.{key}", name=names[winner or 0])), colour=WARNING)

    @draws_notice(after_outage.NEXT_GAME)
    async def next_game(self, t: Text, notice: NoticeRow) -> Screen | None:
        if not (waiting := await after_outage.next_game(self.game, notice.server_id, int(notice.subject))):
            return None
        match, user_ids = waiting
        players, number = " ".join(f"<@{each}>" for each in user_ids), len(match.state.games) + 1
        body = t("outage.next_game", players=players, number=number, when=moment(match.state.deadline))
        ready = Button(f"ready:match:{match.id}", t("match.ready"), "✅", Style.GREEN)
        return Screen(body=body, rows=[[ready]], pings=user_ids)

    async def _answer(self, ctx: Context, done: CheckIn) -> None:
        state, t = done.match.state, ctx.t
        if not done.rival_is_here:
            key = "waiting" if state.deadline <= done.lapses_at else "early"
        else:
            key = "starting" if done.rival_is_free else "rival_busy"
        told = t(
            f"match.checked_in.{key}", name=plain(done.rival), when=moment(state.deadline), until=moment(done.lapses_at)
        )
        await ctx.reply(Screen(body=told, footer=t("match.panel_comes")))
        # Only now can the token carry a follow-up. It is filed under the channel in which the game will be.
        ref = dataclasses.replace(ctx.shared_ref(), channel_id=state.terms.channel_id)
        self.bot.shown_battles.expect(ctx.who.user_id, ref)
        for live in self.game.live.values():
            if not live.over and getattr(live.record.kind, "match_id", None) == done.match.id:
                self.bot.shown_battles.show(live)  # it began while the answer was on its way
