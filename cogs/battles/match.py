"""Checking in for a game, and telling the channel of a series that ended out of sight."""

import dataclasses

from cogs.runtime.base_bot import Feature
from cogs.runtime.context import Context
from cogs.runtime.notice_drawing import draws_notice
from cogs.runtime.reach import Reach
from cogs.runtime.router import on_press
from cogs.ui.battle.titles import match_title
from cogs.ui.markup import moment, plain
from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from cogs.ui.text import Text
from engine.game.core import notices
from engine.game.core.notices import NoticeRow
from engine.game.duels import after_outage, matches, presence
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

    @on_press("stop_waiting")
    async def stop_waiting(self, ctx: Context, match_id: int) -> None:
        if not await matches.stop_waiting(self.game, ctx.who, match_id):
            await ctx.reply(Screen(body=ctx.t("cup.here.too_late"), colour=WARNING))
            return
        again = Button(f"ready:match:{match_id}", ctx.t("tournament.button.check_in"), "✅", Style.GREEN)
        await ctx.show(Screen(body=ctx.t("cup.here.stopped"), rows=[[again]]))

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

    @draws_notice(presence.RIVAL_CALL)
    async def call_rival(self, t: Text, notice: NoticeRow) -> Screen | None:
        if not (call := await presence.still_due(self.game, notice)):
            return None
        state, name = call.match.state, plain(call.caller)
        headline = t("cup.here.call", name=name)
        title = match_title(t, state.terms.title, state.terms.round)
        body = lines(
            f"**{title}**",
            headline,
            t("cup.here.answer", since=moment(call.called_at)),
            t("cup.here.both_came" if all(state.checked_in_at) else "cup.here.unanswered", when=moment(state.deadline)),
        )
        here = Button(f"ready:match:{call.match.id}", t("tournament.button.check_in"), "✅", Style.GREEN)
        return Screen(body=body, rows=[[here]], pings=[call.user_id], call=f"{headline} {title}")

    async def _answer(self, ctx: Context, done: CheckIn) -> None:
        state, t = done.match.state, ctx.t
        values = {"name": plain(done.rival), "when": moment(state.deadline), "until": moment(done.lapses_at)}
        told = lines(*(t(key, **values) for key in _what_follows(done)))
        title = match_title(t, state.terms.title, state.terms.round) if done.match.tournament_id else ""
        waits = state.is_long and not (done.rival_is_here and done.rival_is_free and done.is_free)
        stop = Button(f"stop_waiting:{done.match.id}", t("cup.here.stop"))
        await ctx.reply(Screen(title, told, [[stop]] if waits else [], footer=t("match.panel_comes")))
        # Only now can the token carry a follow-up. It is filed under the channel in which the game will be.
        ref = dataclasses.replace(ctx.shared_ref(), channel_id=state.terms.channel_id)
        self.bot.shown_battles.expect(ctx.who.user_id, ref)
        for live in self.game.live.values():
            if not live.over and getattr(live.record.kind, "match_id", None) == done.match.id:
                self.bot.shown_battles.show(live)  # it began while the answer was on its way


def _what_follows(done: CheckIn) -> list[str]:
    """The messages that answer a check-in."""
    state = done.match.state
    if done.rival_is_here and done.rival_is_free and done.is_free:
        return ["match.checked_in.starting"]
    if not state.is_long:
        return ["match.checked_in.rival_busy" if done.rival_is_here else "match.checked_in.waiting"]
    if done.rival_is_here:
        return ["cup.here.rival_busy" if done.is_free else "cup.here.busy"]
    return [
        "cup.here.pinged" if done.called_rival else "cup.here.pinged_before",
        "cup.here.waiting",
        "cup.here.both_came" if all(state.checked_in_at) else "cup.here.counts",
    ]
