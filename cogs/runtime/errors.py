"""One handler that sorts refusals, bad input, outages and surprises."""

import contextlib
import logging

import aiohttp
import discord
from discord import app_commands

from cogs.runtime.access import is_admin
from cogs.runtime.context import Context
from cogs.runtime.form_drafts import REOPENS
from cogs.runtime.membership import NotInstalled, invite_link
from cogs.ui.markup import plain
from cogs.ui.rule_words import named_rules
from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from cogs.ui.screens.admin.ban import ban_terms, stake_lines
from cogs.ui.screens.admin.setup import hub_button
from cogs.ui.screens.report import appeal_button, report_button
from cogs.ui.text import Text
from engine.errors import Unavailable
from engine.game.admin import bans
from engine.game.core.messages import Refusal
from engine.game.core.refusals import BetweenGames, Busy, Drafting, NoEnergy, NoOpponent, NoRun, NotStarted, RunMovedOn
from engine.game.players import reporting
from engine.game.tournaments import ban_stakes

log = logging.getLogger(__name__)

DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)
_BARS_HOME_TOO = ("banned", "wrong_channel", "servers_only")


async def report(ctx: Context, error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError | app_commands.TransformerError):
        error = error.__cause__ or error
    if isinstance(error, DELIVERY_ERRORS):
        # Whatever the player earned was committed before the reply was tried.
        log.warning("A reply was not delivered: %s", error)
        return
    refusal = _as_refusal(error)
    screen = refusal_screen(ctx.t, refusal, ctx.interaction.application_id)
    if ctx.interaction.command and not screen.title and "key" in named_rules(ctx.t, refusal.note):
        screen.footer = plain(refusal.note.values["key"])  # under its name, for whoever typed it
    if (opener := ctx.interaction.extras.get(REOPENS)) and not any(screen.rows):
        screen.rows.append([Button(opener, ctx.t("button.try_again"), "✏️", Style.BLUE)])
    if refusal.reason == "banned":
        screen.rows.append([appeal_button(ctx.t), report_button(ctx.t)])
        with contextlib.suppress(Unavailable):  # they are told that they are barred all the same
            if ban := await bans.read(ctx.game, ctx.who):
                screen.body = lines(
                    screen.body,
                    ban_terms(ctx.t, ban),
                    stake_lines(ctx.t, await ban_stakes.read(ctx.game, ctx.who), ban),
                    ctx.t("report.appeal_waits") if await reporting.appeal_waits(ctx.game, ctx.who) else None,
                )
        screen.footer = f"{ctx.t('ban.sign_ups')} {ctx.t('ban.still_yours')}"
    if refusal.reason in ("banned", "wrong_channel") and await is_admin(ctx):
        screen.rows.append([hub_button(ctx.t)])  # they are shut out of the home screen, which has it
    try:
        await ctx.reply(screen)
    except DELIVERY_ERRORS as failure:
        log.warning("A refusal was not delivered: %s", failure)


def refusal_screen(t: Text, refusal: Refusal, application_id: int) -> Screen:
    if isinstance(refusal, NotInstalled):
        return Screen(body=t(refusal.note.key, link=invite_link(application_id)), colour=WARNING, way_home=False)
    place = plain(refusal.note.values.get("place", ""))
    way_home = not isinstance(refusal, NotStarted) and refusal.reason not in _BARS_HOME_TOO
    return Screen(
        place,
        t.note(refusal.note, **({} if place else named_rules(t, refusal.note))),
        colour=WARNING,
        rows=[_ways_on(t, refusal)],
        way_home=way_home,
    )


def _as_refusal(error: BaseException) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Unavailable):
        log.warning("The database is unavailable: %s", error)
        return Refusal("disk_full" if error.full else "database_busy")
    if isinstance(error, app_commands.TransformerError):
        return Refusal("bad_option", query=str(error.value))
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return Refusal("stale")
    log.error("An interaction failed", exc_info=error)
    return Refusal("surprise")


def _ways_on(t: Text, refusal: Refusal) -> list[Button]:
    match refusal:
        case NotStarted():
            return [Button("start", t("button.start"), "🥚", Style.GREEN)]
        case Busy(battle_id=battle):
            return [
                Button(f"watch:{battle}", t("button.watch"), "👀", Style.BLUE),
                Button(f"forfeit:{battle}", t("button.forfeit"), "🏳️", Style.RED),
            ]
        case Drafting(draft_id=draft):
            return [Button(f"draft:{draft}", t("draft.open"), "🃏", Style.BLUE)]
        case BetweenGames(match_id=match):
            return [Button(f"ready:match:{match}", t("match.ready"), "✅", Style.GREEN)]
        case RunMovedOn(kind=kind):
            delve = kind == "delve"
            return [Button("delve", t("button.delve"), "🕯️") if delve else Button("climb", t("button.climb"), "🗼")]
        case NoEnergy():
            return [Button("shop", t("button.shop"), "🛒"), Button("sparring", t("button.practice"), "🥊")]
        case NoRun():
            return [Button("climb", t("button.climb"), "🗼"), Button("sparring", t("button.practice"), "🥊")]
        case NoOpponent():
            return [Button("sparring", t("button.practice"), "🥊")]
    return []
