"""The set-up screen: the state of every step, and the controls of one."""

from collections.abc import Mapping
from datetime import datetime
from zoneinfo import ZoneInfo

from cogs.ui.form import Form, Question
from cogs.ui.markup import moment, plain
from cogs.ui.screen import Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.tournaments.tournament import weekly_menu
from cogs.ui.text import Text
from cogs.ui.time_words import date_and_time, schedule_words, zone_name
from engine.game.admin.overview import Overview
from engine.game.core.local_time import WEEKDAYS
from engine.game.seasons.schedule import PERIODS, WEEKS, Schedule
from engine.game.tournaments.store import OPEN, Tournament

STEPS = ("channel", "announcements", "zone", "seasons", "champion", "board", "cup")
BY_HAND = "hand"
# Discord's types of channel: text and announcement; and with them voice, stage and forum.
TO_POST_IN, TO_PLAY_IN = (0, 5), (0, 5, 2, 13, 15)


def setup_screen(
    t: Text, now: Overview, cup: Tournament | None, step: str, warnings: Mapping[str, str | None]
) -> Screen:
    """`warnings` are by step."""
    states, at = step_states(t, now) | {"cup": _cup_state(cup)}, STEPS.index(step)
    marks = {each: "⚠️" if warnings.get(each) else "✅" if states[each] else "▫️" for each in STEPS}
    body = lines(*(f"{marks[each]} {state_line(t, each, states[each])}" for each in STEPS))
    steps = [Option(each, t(f"setup.{each}.name"), emoji=marks[each], chosen=each == step) for each in STEPS]
    off = [Button(f"setup_off:{step}", t(f"setup.{step}.off"))] if states[step] and step in _PICKED else []
    turns = [
        *(Button(f"setup:{each}", t("setup.back"), "◀️") for each in STEPS[:at][-1:]),
        *(Button(f"setup:{each}", t("setup.next"), "▶️", Style.BLUE) for each in STEPS[at + 1 : at + 2]),
    ]
    heading = t("setup.step", number=at + 1, last=len(STEPS), name=t(f"setup.{step}.name"))
    told = lines(t(f"setup.{step}.about"), _detail(t, now, step), warnings.get(step))
    rows: list[Row] = [*_controls(t, now, cup, step), off, turns, [Menu("setup:jump", t("setup.jump"), steps)]]
    return Screen(t("setup.title"), body, rows, [(heading, told)])


def step_states(t: Text, now: Overview) -> dict[str, str]:
    """Empty for a step that is as it was on a new server."""
    server = now.server
    return {
        "channel": " ".join(f"<#{each}>" for each in sorted(server.channels)),
        "announcements": f"<#{server.announce_channel_id}>" if server.announce_channel_id else "",
        "zone": zone_name(t, server.time_zone, now.now) if server.time_zone != "UTC" else "",
        "seasons": schedule_words(t, now.schedule) if now.schedule.period else "",
        "champion": f"<@&{now.champion_role_id}>" if now.champion_role_id else "",
        "board": f"<#{now.board_channel_id}>" if now.board_channel_id else "",
    }


def state_line(t: Text, step: str, state: str) -> str:
    return f"**{t(f'setup.{step}.name')}**: {state or t(f'setup.{step}.unset')}"


def zone_form(t: Text) -> Form:
    question = Question("zone", t("setup.zone.question"), hint=t("setup.zone.hint"), longest=60)
    return Form("setup_zone", t("setup.zone.name"), [question])


_PICKED = {"channel": TO_PLAY_IN, "announcements": TO_POST_IN, "champion": (), "board": TO_POST_IN}


def _detail(t: Text, now: Overview, step: str) -> str | None:
    server = now.server
    if step == "zone":
        return t(
            "setup.zone.clock", time=f"{datetime.fromtimestamp(now.now // 1000, ZoneInfo(server.time_zone)):%H:%M}"
        )
    if step == "seasons" and (ends_at := server.season_ends_at):
        return t("setup.seasons.end", season=server.season, date=date_and_time(ends_at), when=moment(ends_at))
    return None


def _cup_state(cup: Tournament | None) -> str:
    if not cup:
        return ""
    starts = f" · {moment(cup.starts_at)}" if cup.starts_at and cup.status == OPEN else ""
    return f"{plain(cup.name)} · <#{cup.channel_id}>{starts}"


def _controls(t: Text, now: Overview, cup: Tournament | None, step: str) -> list[Row]:
    if step == "cup":
        return [[Button(f"tournament:{cup.id}", t("setup.cup.open"), "🏆") if cup else weekly_menu(t)]]
    if step == "zone":
        return [[Button("setup_zone", t("setup.zone.pick"), "🌍", Style.GREEN)]]
    if step == "seasons":
        return _schedule_menus(t, now.schedule)
    label = t(f"setup.{step}.pick")
    return [[Menu(f"setup_pick:{step}", label, (), of_roles=step == "champion", of_channels=_PICKED[step])]]


def _schedule_menus(t: Text, schedule: Schedule) -> list[Row]:
    def menu(part: str, labels: Mapping[str, str], chosen: str) -> Row:
        options = [Option(value, label, chosen=value == chosen) for value, label in labels.items()]
        return [Menu(f"setup_season:{part}", labels[chosen], options)]

    periods = {each: t(f"season.period.{each}") for each in (*PERIODS, BY_HAND)}
    days = {each: t(f"season.day.{each}") for each in WEEKDAYS}
    return [
        menu("period", periods, schedule.period or BY_HAND),
        menu("day", days, WEEKDAYS[schedule.weekday]) if schedule.period in WEEKS else [],
        menu("hour", {str(each): f"{each:02}:00" for each in range(24)}, str(schedule.hour)) if schedule.period else [],
    ]
