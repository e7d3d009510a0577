"""The running season, its end, and the hall of fame."""

from collections.abc import Sequence

from cogs.ui.format_names import format_label
from cogs.ui.markup import moment
from cogs.ui.pager import pager
from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from cogs.ui.text import Text
from cogs.ui.time_words import date_and_time
from cogs.ui.widths import row
from engine.game.core.paging import Page
from engine.game.core.servers import Server
from engine.game.rankings.places import DAYS_TO_LAPSE, DUELS_TO_PLACE
from engine.game.seasons.hall_of_fame import PastSeason
from engine.game.seasons.podium import Place, Standings, digest

GOLD = 0xF2C230
MEDALS = "🥇🥈🥉"


def season_screen(t: Text, now: Standings) -> Screen:
    ends = t("season.ends_at", date=date_and_time(now.ends_at), when=moment(now.ends_at)) if now.ends_at else None
    prizes = [f"{medal} {t.number(coins)}" for medal, coins in zip(MEDALS, now.prizes, strict=True) if coins]
    name = format_label(t, now.duel_format.key, now.duel_format.name)
    return Screen(
        t("season.title", season=now.season),
        lines(ends or t("season.no_end"), t("season.prizes", prizes=" · ".join(prizes)) if prizes else None),
        [[_hall_button(t), Button(f"board:{now.duel_format.key}:duel", t("button.leaderboard"), "🏆")]],
        [(t("season.leading", format=name), _podium(t, now.places, paid=False) or t("season.nobody_yet"))],
        t("season.how", count=DUELS_TO_PLACE, days=DAYS_TO_LAPSE),
    )


def end_question(t: Text, now: Standings, *, again: bool = False) -> Screen:
    confirm = f"confirm:season:{now.season}:{digest(now.places)}"
    name = format_label(t, now.duel_format.key, now.duel_format.name)
    return Screen(
        body=lines(t("season.moved_on") if again else None, t("arena.season_warning", season=now.season)),
        rows=[[Button(confirm, t("arena.begin_season", season=now.season + 1), style=Style.RED)]],
        fields=[(t("season.would_win", format=name), _podium(t, now.places) or t("season.nobody_would"))],
        footer=t("season.schedule_stays") if now.ends_at else "",
        colour=WARNING,
    )


def warning_screen(t: Text, server: Server, season: int, ends_at: int) -> Screen:
    if server.season != season:
        body = t("season.over", season=season)
    elif server.season_ends_at != ends_at:
        body = t("season.end_moved", season=season)
    else:
        body = t("season.warning", season=season, when=moment(ends_at), date=date_and_time(ends_at))
    return Screen(body=body, rows=[[season_button(t)]], colour=WARNING)


def ended_screen(t: Text, ended: PastSeason) -> Screen:
    champions = [each for each in ended.places if each.place == 1]
    name = format_label(t, ended.format, ended.format_name)
    told = t("season.crowned", count=len(champions), format=name) if champions else t("season.uncrowned", format=name)
    return Screen(
        t("season.ended", season=ended.season),
        lines(told, _podium(t, ended.places) or None, "", t("season.next", season=ended.season + 1)),
        [[_hall_button(t), season_button(t)]],
        colour=GOLD,
        pings=[each.user_id for each in champions if each.user_id],
    )


def hall_screen(t: Text, page: Page[PastSeason]) -> Screen:
    fields = [
        (
            f"{t('board.season', season=each.season)} · {format_label(t, each.format, each.format_name)}",
            lines(_podium(t, each.places, paid=False) or t("season.no_champion"), f"-# {date_and_time(each.ended_at)}"),
        )
        for each in page.items
    ]
    return Screen(
        f"🏛️ {t('season.hall')}",
        "" if fields else t("season.hall_empty"),
        [pager("hall", page), [season_button(t)]],
        fields,
        t("page.of", page=page.number, last=page.last) if page.last > 1 else "",
        GOLD,
    )


def _podium(t: Text, places: Sequence[Place], *, paid: bool = True) -> str:
    told = []
    for each in places:
        prize = f" · 🪙 {t.number(each.coins)}" if paid and each.coins else ""
        name = t("season.former_player") if each.name is None else each.name
        told.append(row(MEDALS[each.place - 1], name, t.number(each.score) + prize, bold=each.name is not None))
    return lines(*told)


def _hall_button(t: Text) -> Button:
    return Button("hall", t("season.hall"), "🏛️")


def season_button(t: Text) -> Button:
    return Button("season", t("season.button"), "📅")
