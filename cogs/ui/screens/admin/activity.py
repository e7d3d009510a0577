"""Is anyone playing? The last weeks as a picture and in words, and where newcomers stop."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date

from cogs.ui.format_names import format_name
from cogs.ui.markup import plain
from cogs.ui.pictures import activity_chart as chart
from cogs.ui.pictures.activity_chart import Panel, Series
from cogs.ui.pictures.lettering import legible
from cogs.ui.screen import Picture, Screen, lines
from cogs.ui.screens.admin.setup import hub_button
from cogs.ui.text import Text
from cogs.ui.time_words import zone_name
from engine.game.admin.activity_report import Activity, Week
from engine.game.core.activity import Steps

NAMED_FORMATS, NAMED_CAUSES, CHARTED_FORMATS = 5, 3, 3
WRITTEN_WEEKS = 4
"""As many as fit on a line of a phone."""


def activity_screen(t: Text, seen: Activity) -> Screen:
    screen, weeks = Screen(t("activity.title"), t("activity.nobody"), [[hub_button(t)]]), seen.weeks
    if not weeks:
        return screen
    screen.body = lines(_headline(t, seen), _newcomers(t, seen))
    written = weeks[-WRITTEN_WEEKS:]
    span = "last_weeks" if len(weeks) > len(written) else "by_week" if len(weeks) > 1 else "this_week"
    heading = t(f"activity.{span}", date=_date(t, written[0].monday), count=len(written), total=len(weeks))
    screen.fields = [(heading, _by_week(t, written))]
    if causes := _causes(t, seen):
        screen.fields.append((t("activity.in_all", date=_date(t, seen.since)), causes))
    screen.footer = t("activity.footer", date=_date(t, seen.since), zone=zone_name(t, seen.time_zone, seen.now))
    if seen.rebuilt_until:
        screen.footer += " " + t("activity.rebuilt", date=_date(t, seen.rebuilt_until))
    labels = [*(_date(t, each.monday) for each in weeks[:-1]), t("activity.chart.so_far")]
    draw = functools.partial(chart.draw, _panels(t, seen), labels)
    screen.picture = Picture("activity.png", t("activity.alt"), draw, on_top=True)
    return screen


def _headline(t: Text, seen: Activity) -> str:
    """A week in progress is set against as much of the last one."""
    said = t("activity.players", count=seen.weeks[-1].active, day=seen.today.weekday() + 1)
    if (seen.today - seen.since).days < 7:
        return said
    return f"{said} {t('activity.a_week_ago', count=seen.active_a_week_ago)}"


def _newcomers(t: Text, seen: Activity) -> str | None:
    today = t("activity.started_today", count=seen.started_today) if seen.started_today else None
    if not seen.newcomers.total():
        return "\n" + (today or t("activity.no_newcomers", date=_date(t, seen.since)))
    took = {
        step.name.lower(): t.number(sum(count for steps, count in seen.newcomers.items() if step in steps))
        for step in Steps
        if step.name
    }
    stopped = Counter(dict.fromkeys(("start", "catch", "duel"), 0))
    for steps, count in seen.newcomers.items():
        if Steps.CAME_BACK not in steps:
            stopped["duel" if Steps.DUELLED in steps else "catch" if Steps.CAUGHT in steps else "start"] += count
    ((where, most),) = stopped.most_common(1)
    share = t("activity.stopped.share", count=most, total=stopped.total())
    return lines(
        "",
        t("activity.funnel", date=_date(t, seen.since), total=seen.newcomers.total(), **took),
        t(f"activity.stopped.{where}", share=share) if most else t("activity.stopped.none"),
        today and f"-# {today}",
    )


def _by_week(t: Text, weeks: Sequence[Week]) -> str:
    rows = {
        "active": [each.active for each in weeks],
        "returning": [each.returning for each in weeks],
        "captures": [each.captures for each in weeks],
        "duels": [each.duels.total() for each in weeks],
        "made": [each.made.total() for each in weeks],
        "spent": [each.spent.total() for each in weeks],
    }
    told = []
    for name, values in rows.items():
        *past, so_far = _figures(t, values)
        told.append(f"**{t(f'activity.row.{name}')}** " + " · ".join([*past, f"({so_far})"]))
    return lines(*told, f"-# {t('activity.brackets')}")


def _causes(t: Text, seen: Activity) -> str:
    def cause(reason: str) -> str:
        return t(f"ledger.{reason}") if t.has(f"ledger.{reason}") else t("ledger.unnamed")

    duels, taken = _total(each.duels for each in seen.weeks), sum(each.taken for each in seen.weeks)
    made, spent = _total(each.made for each in seen.weeks), _total(each.spent for each in seen.weeks)
    rows = {
        "duels": _largest(t, duels, lambda key: plain(_format(t, seen, key)), NAMED_FORMATS),
        "made": _largest(t, made, cause, NAMED_CAUSES),
        "spent": _largest(t, spent, cause, NAMED_CAUSES),
        "taken": t.number(taken) if taken else "",
    }
    return lines(*(f"**{t(f'activity.row.{name}')}** {words}" for name, words in rows.items() if words))


def _largest(t: Text, amounts: Counter[str], name: Callable[[str], str], most: int) -> str:
    ranked = amounts.most_common()
    named = ranked if len(ranked) <= most + 1 else ranked[:most]
    parts = [f"{name(key)} {t.number(amount)}" for key, amount in named]
    if rest := sum(amount for _, amount in ranked[len(named) :]):
        parts.append(f"{t('activity.others')} {t.number(rest)}")
    return " · ".join(parts)


def _panels(t: Text, seen: Activity) -> list[Panel]:
    def panel(name: str, *stacked: Series) -> Panel:
        totals = [sum(each) for each in zip(*(series.values for series in stacked), strict=True)]
        return Panel(t(f"activity.chart.{name}"), stacked, _figures(t, totals))

    weeks = seen.weeks
    returning = Series(t("activity.chart.returning"), chart.BLUE, [each.returning for each in weeks])
    new = Series(t("activity.chart.new"), chart.WHITE, [each.active - each.returning for each in weeks])
    made = Series(t("activity.chart.made"), chart.GOLD, [each.made.total() for each in weeks])
    spent = Series(t("activity.chart.spent"), chart.CORAL, [each.spent.total() for each in weeks])
    return [
        panel("players", returning, new),
        panel("captures", Series("", chart.GREEN, [each.captures for each in weeks])),
        panel("duels", *_duels(t, seen)),
        panel("coins", made)._replace(hanging=spent, hanging_figures=_figures(t, spent.values)),
    ]


def _duels(t: Text, seen: Activity) -> list[Series]:
    """As many formats as the legend has room for, the last of which may be all the others."""
    keys = [key for key, _ in _total(each.duels for each in seen.weeks).most_common()]
    named = keys if len(keys) <= CHARTED_FORMATS else keys[: CHARTED_FORMATS - 1]
    found = [
        Series(legible(_format(t, seen, key), "?"), colour, [each.duels[key] for each in seen.weeks])
        for key, colour in zip(named, chart.FORMATS, strict=False)
    ]
    rest = [sum(each.duels[key] for key in keys[len(named) :]) for each in seen.weeks]
    return [*found, Series(t("activity.others") if any(rest) else "", chart.FORMATS[-1], rest)]


def _format(t: Text, seen: Activity, key: str) -> str:
    return format_name(t, key, seen.formats[key]) if key in seen.formats else t("activity.deleted_format")


def _total(weeks: Iterable[Counter[str]]) -> Counter[str]:
    return sum(weeks, Counter[str]())


def _figures(t: Text, values: Sequence[int]) -> list[str]:
    return [_short(t, each) for each in values]


def _short(t: Text, value: int) -> str:
    """Few enough letters for a column."""
    for unit, size in (("G", 10**9), ("M", 10**6), ("k", 10**3)):
        if value >= size:
            return t.number(value / size, "0.#" if value < 10 * size else "0") + unit
    return str(value)


def _date(t: Text, day: date) -> str:
    return t("activity.date", day=day.day, name=t("activity.months").split()[day.month - 1])
