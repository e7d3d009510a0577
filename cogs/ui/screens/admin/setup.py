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
from config.catalogue import closest, language_name, languages
from engine.combat.registry import RULESETS
from engine.game.admin.overview import Overview
from engine.game.core.local_time import WEEKDAYS
from engine.game.core.servers import LiveBoard
from engine.game.rankings.board_kinds import FORMAT_KINDS, MEMBER_KINDS, RULESET_KINDS
from engine.game.seasons.schedule import PERIODS, WEEKS, Schedule
from engine.game.tournaments.store import OPEN, Tournament

STEPS = ("channel", "spawns", "announcements", "language", "zone", "seasons", "champion", "board", "cup", "role")
BY_HAND, AUTO, DEFAULT_FORMAT = "hand", "auto", "-"
# Discord's types of channel.
TEXT, VOICE, THREADS, FORUM = (0, 5), (2, 13), (10, 11), (15,)
_PICKED = {
    "channel": TEXT + VOICE + FORUM,
    "spawns": TEXT + VOICE,
    "announcements": TEXT,
    "champion": (),
    "board": TEXT + VOICE + THREADS,
    "role": (),
}
"""The steps that pick a channel of these types or, with none, a role."""
Warnings = Mapping[str, str | None]
"""By step."""


def hub_button(t: Text) -> Button:
    return Button("admin", t("hub.button"), "🛠️")


def setup_screen(
    t: Text, now: Overview, cup: Tournament | None, step: str, warnings: Warnings, names: Mapping[str, str], public: str
) -> Screen:
    """`names` are the allowed channels' or, for the board's step, the formats'. `public` is the language of posts."""
    states, at = _states(t, now, cup), STEPS.index(step)
    steps = [
        Option(each, t(f"setup.{each}.name"), emoji=_mark(states[each], warnings.get(each)), chosen=each == step)
        for each in STEPS
    ]
    off = [Button(f"setup_off:{step}", t(f"setup.{step}.off"))] if states[step] and step in _PICKED else []
    turns = [
        *(Button(f"setup:{each}", t("setup.back"), "◀️") for each in STEPS[:at][-1:]),
        *(Button(f"setup:{each}", t("setup.next"), "▶️", Style.BLUE) for each in STEPS[at + 1 : at + 2]),
        Button("setup:done", t("setup.done"), "✅", Style.GREEN),
    ]
    heading = t("setup.step", number=at + 1, last=len(STEPS), name=t(f"setup.{step}.name"))
    told = lines(t(f"setup.{step}.about"), _detail(t, now, step, public), warnings.get(step))
    rows: list[Row] = [*_controls(t, now, cup, step, names), off, turns, [Menu("setup:jump", t("setup.jump"), steps)]]
    return Screen(t("setup.title"), state_lines(t, now, cup, warnings), rows, [(heading, told)])


def state_lines(t: Text, now: Overview, cup: Tournament | None, warnings: Warnings) -> str:
    states = _states(t, now, cup)
    return "\n".join(
        f"{_mark(states[each], warnings.get(each))} **{t(f'setup.{each}.name')}**: "
        + (states[each] or t(f"setup.{each}.unset"))
        for each in STEPS
    )


def language_words(t: Text, language: str) -> str:
    return t("language.auto") if language in ("", AUTO) else language_name(closest(language, languages()))


def _mark(state: str, warning: str | None) -> str:
    return "⚠️" if warning else "✅" if state else "▫️"


def _states(t: Text, now: Overview, cup: Tournament | None) -> dict[str, str]:
    """Empty for a step that is as it was on a new server."""
    server = now.server
    return {
        "channel": " ".join(f"<#{each}>" for each in sorted(server.channels)),
        "announcements": f"<#{server.announce_channel_id}>" if server.announce_channel_id else "",
        "zone": zone_name(t, server.time_zone, now.now) if server.time_zone != "UTC" else "",
        "seasons": schedule_words(t, now.schedule) if now.schedule.period else "",
        "champion": f"<@&{now.champion_role_id}>" if now.champion_role_id else "",
        "board": f"<#{live.channel_id}> · {t(f'board.kind.{live.kind}')}" if (live := server.live_board) else "",
        "spawns": f"<#{server.spawn_channel_id}>" if server.spawn_channel_id else "",
        "language": language_words(t, server.language) if server.language else "",
        "cup": _cup_state(cup),
        "role": f"<@&{server.admin_role_id}>" if server.admin_role_id else "",
    }


def zone_form(t: Text) -> Form:
    question = Question("zone", t("setup.zone.question"), hint=t("setup.zone.hint"), longest=60)
    return Form("setup_zone", t("setup.zone.name"), [question])


def _detail(t: Text, now: Overview, step: str, public: str) -> str | None:
    server = now.server
    if step == "language" and not server.language:
        return t("setup.language.public", language=language_name(public))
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


def _controls(t: Text, now: Overview, cup: Tournament | None, step: str, names: Mapping[str, str]) -> list[Row]:
    if step == "cup":
        return [[Button(f"tournament:{cup.id}", t("setup.cup.open"), "🏆") if cup else weekly_menu(t)]]
    if step == "zone":
        return [[Button("setup_zone", t("setup.zone.pick"), "🌍", Style.GREEN)]]
    if step == "seasons":
        return _schedule_menus(t, now.schedule)
    if step == "language":
        chosen = closest(now.server.language, languages()) if now.server.language else AUTO
        return [_menu("setup_language", {each: language_words(t, each) for each in (AUTO, *languages())}, chosen)]
    label, kinds = t(f"setup.{step}.pick"), _PICKED[step]
    rows: list[Row] = [[Menu(f"setup_pick:{step}", label, (), of_roles=not kinds, of_channels=kinds)]]
    if step == "channel" and names:
        rows.append([Menu("setup_unlist", t("setup.channel.unlist"), [Option(*each) for each in names.items()])])
    if step == "board" and now.server.live_board:
        rows += _board_menus(t, now.server.live_board, names)
    return rows


def _menu(route: str, labels: Mapping[str, str], chosen: str) -> Row:
    return [Menu(route, labels[chosen], [Option(each, label, chosen=each == chosen) for each, label in labels.items()])]


def _board_menus(t: Text, live: LiveBoard, formats: Mapping[str, str]) -> list[Row]:
    keys = formats if live.kind in FORMAT_KINDS else RULESETS if live.kind in RULESET_KINDS else ()
    labels = {DEFAULT_FORMAT: t("setup.board.default")} | {each: formats[each] for each in keys}
    return [
        _menu("setup_board:kind", {each: t(f"board.kind.{each}") for each in MEMBER_KINDS}, live.kind),
        _menu("setup_board:format", labels, live.key or DEFAULT_FORMAT) if keys else [],
    ]


def _schedule_menus(t: Text, schedule: Schedule) -> list[Row]:
    hours = {str(each): f"{each:02}:00" for each in range(24)}
    periods = {each: t(f"season.period.{each}") for each in (*PERIODS, BY_HAND)}
    days = {each: t(f"season.day.{each}") for each in WEEKDAYS}
    return [
        _menu("setup_season:period", periods, schedule.period or BY_HAND),
        _menu("setup_season:day", days, WEEKDAYS[schedule.weekday]) if schedule.period in WEEKS else [],
        _menu("setup_season:hour", hours, str(schedule.hour)) if schedule.period else [],
    ]
