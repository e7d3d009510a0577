"""The admins' list of events, one event with its controls, and its announcement."""

from dataclasses import replace
from datetime import date, timedelta

from babel.dates import format_skeleton

from cogs.ui.event_words import effects, felt, headline, last_moment, long_date
from cogs.ui.form import Form, Question
from cogs.ui.markup import ELEMENT_ICONS, moment, plain
from cogs.ui.rule_words import rule_name
from cogs.ui.screen import DANGER, Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.admin.rule_changes import overriding_lines
from cogs.ui.screens.admin.rules import sections_menu
from cogs.ui.screens.admin.setup import hub_button
from cogs.ui.text import Text
from cogs.ui.time_words import zone_name
from engine.content.rules.keys import PARAMETERS, differences
from engine.game.core.servers import Server
from engine.game.core.stored_events import Event
from engine.game.events import ready_made
from engine.game.events.layer import EventLayer, event_key
from engine.game.events.planning import LONGEST_NAME, MOST_EVENTS, MOST_HOURS, MOST_WEEKLY_HOURS, hours_to_its_end
from engine.game.events.times import on_the_clocks
from engine.game.events.turning import EMPTY_WAIT_MS, news_channel

NAME, DAY, TIME, HOURS, REPEAT, SPECIES = "name", "day", "time", "hours", "repeat", "species"
NOW, ONCE, WEEKLY = "now", "once", "weekly"
DAYS_OFFERED = 23
FESTIVE, OVER = 0xE36FB4, 0x9AA7B8


def events_screen(t: Text, server: Server, news: str = "") -> Screen:
    listed = [headline(t, each) + f" · {t('event.weekly')}" * each.weekly for each in server.events]
    opening = [Option(str(each.id), t.event(each.name), emoji="🎉" if each.running else "🗓️") for each in server.events]
    elements = [Option(each, t(f"element.{each}"), emoji=icon) for each, icon in ELEMENT_ICONS.items()]
    making: list[Row] = [
        [Button("event_ready:radiant", t("event.ready.radiant"), "✨")],
        [Button("event_ready:xp", t("event.ready.xp"), "📈"), Button("event_form", t("event.new"), "✏️")],
        [Button("event_species", t("event.pick_species"), "🐾")],
        [Menu("event_ready:element", t("event.pick_element"), elements)],
    ]
    has_room = len(server.events) < MOST_EVENTS
    return Screen(
        t("event.title"),
        lines(
            f"{news}\n" if news else None,
            *(listed or [t("event.about")]),
            "",
            t("event.ready.about", hours=ready_made.HOURS)
            if has_room
            else t("refusal.event.too_many", limit=MOST_EVENTS),
        ),
        [
            [Menu("event_open", t("event.pick"), opening)] if opening else [],
            *(making if has_room else []),
            [hub_button(t)],
        ],
    )


def event_screen(t: Text, server: Server, layer: EventLayer, news: str = "") -> Screen:
    event, standing, own = layer.event, layer.server.rules, layer.overrides
    body = lines(
        f"{news}\n" if news else None,
        *([f"• {each}" for each in effects(t, event, standing, own)] or [t("event.no_changes")]),
        *_warnings(t, layer),
        "",
        None if event.running else t("event.from", date=long_date(event.starts_at), when=moment(event.starts_at)),
        _until(t, server, event),
        t("event.repeats") if event.weekly else None,
        t("event.told_in" if event.running else "event.to_be_told_in", channel=news_channel(server, event)),
        None if own else t("event.told_later", minutes=EMPTY_WAIT_MS // 60_000),
    )
    now = Button(f"event_stop:{event.id}:end", t("event.end"), "⏹️")
    cancel = Button(f"event_stop:{event.id}:cancel", t("event.cancel"), style=Style.RED)
    rows: list[Row] = [
        [sections_menu(t, layer, "event.add_change")],
        [Menu(f"rule:{layer.key}", t("event.edit_change"), [Option(k, rule_name(t, k)) for k in own])] if own else [],
        [
            Button(f"event_form:{event.id}", t("event.replan"), "🗓️"),
            now if event.running else Button(f"event_begin:{event.id}", t("event.begin"), "▶️"),
        ],
        [*([cancel] if event.weekly or not event.running else []), events_button(t)],
    ]
    return Screen(f"🎉 {plain(t.event(event.name))}", body, rows, footer=t("event.footer"), colour=FESTIVE)


def events_button(t: Text) -> Button:
    return Button("events", t("hub.events"), "🎉")


def begin_question(t: Text, server: Server, event: Event, now: int) -> Screen:
    route, zone = f"confirm:event_begin:{event.id}:{event.edition}", server.time_zone
    told = [t("event.ask.same_hours", hours=event.hours, date=last_moment(replace(event, starts_at=now), zone))]
    ways = [Button(f"{route}:0", t("event.same_hours", hours=event.hours), "▶️")]
    if hours_to_its_end(event, now):
        told.insert(0, t("event.ask.same_end", date=last_moment(event, zone)))
        ways.insert(0, Button(f"{route}:1", t("event.same_end"), "▶️", Style.GREEN))
    if not (event.values or event.doubled):
        told.insert(0, f"⚠️ {t('event.no_effect')}")
    body = lines(*told, t("event.ask.in_place", date=long_date(event.starts_at)) if event.weekly else None)
    back = Button(f"rules:{event_key(event.id)}", t("event.not_now"))
    return Screen(t("event.ask.begin", name=plain(t.event(event.name))), body, [ways, [back]], colour=FESTIVE)


def stop_question(t: Text, event: Event, way: str) -> Screen:
    """`way` is "end" or "cancel"."""
    told = [t("event.ask.back_to_usual")] * event.running
    told.append(t("event.ask.again" if event.weekly and way == "end" else "event.ask.for_good"))
    sure = Button(f"confirm:event:{event.id}:{event.edition}:{way}", t(f"event.{way}"), style=Style.RED)
    back = Button(f"rules:{event_key(event.id)}", t("event.keep"))
    return Screen(t(f"event.ask.{way}", name=plain(t.event(event.name))), " ".join(told), [[sure, back]], colour=DANGER)


def plan_form(t: Text, server: Server, now: int, event: Event | None) -> Form:
    today = on_the_clocks(server.time_zone, now).date()
    start = on_the_clocks(server.time_zone, event.starts_at) if event else None
    days = sorted({*(today + timedelta(each) for each in range(DAYS_OFFERED)), *([start.date()] if start else [])})
    offered = [Option(NOW, t("event.day.now")), *(Option(each.isoformat(), _day_words(t, each)) for each in days)]
    zone = t("event.ask.time_hint", zone=zone_name(t, server.time_zone, now))
    when = [
        Question(DAY, t("event.ask.day"), start.date().isoformat() if start else NOW, offered),
        Question(TIME, t("event.ask.time"), f"{start:%H:%M}" if start else "18:00", hint=zone, longest=8),
    ]
    limits = t("event.ask.hours_hint", limit=MOST_HOURS, weekly=MOST_WEEKLY_HOURS)
    repeats = [Option(each, t(f"event.repeat.{each}")) for each in (ONCE, WEEKLY)]
    questions = [
        Question(NAME, t("event.ask.name"), event.name if event else "", longest=LONGEST_NAME),
        *([] if event and event.running else when),
        Question(HOURS, t("event.ask.hours"), str(event.hours if event else ready_made.HOURS), hint=limits, longest=4),
        Question(REPEAT, t("event.ask.repeat"), WEEKLY if event and event.weekly else ONCE, repeats),
    ]
    if event:
        return Form(f"event_plan:{event.id}:{event.edition}", t("event.replan"), questions)
    return Form("event_plan", t("event.new"), questions)


def species_form(t: Text) -> Form:
    return Form("event_ready:species", t("event.pick_species"), [Question(SPECIES, t("event.ask.species"), longest=60)])


def news_screen(t: Text, server: Server, layer: EventLayer) -> Screen:
    event = layer.event
    told = [f"• {each}" for each in felt(t, server, event)] or [t("event.no_effect")]
    body = lines(*told, _overridden(t, layer), "", _until(t, server, event))
    return Screen(f"🎉 {plain(t.event(event.name))}", body, footer=t("event.repeats") * event.weekly, colour=FESTIVE)


def over_screen(t: Text, name: str) -> Screen:
    return Screen(body=t("event.over", name=plain(name)), colour=OVER)


def _until(t: Text, server: Server, event: Event) -> str:
    return t("event.until", date=last_moment(event, server.time_zone), when=moment(event.ends_at))


def _overridden(t: Text, layer: EventLayer) -> str | None:
    return overriding_lines(t, layer, differences(layer.server.rules, layer.rules)) or None


def _warnings(t: Text, layer: EventLayer) -> list[str | None]:
    """Where its changes do not hold."""
    event, told = layer.event, [_overridden(t, layer)]
    for key in layer.overrides:
        alike = [each for each in layer.rivals if key in each.over(layer.server.rules) and not PARAMETERS[key].is_list]
        if alike:
            told.append(t("event.shared", name=plain(t.event(alike[-1].name)), rule=rule_name(t, key)))
        elif event.running and key not in event.in_force:
            told.append(t("event.held_back", rule=rule_name(t, key)))
    if banned := set(layer.rules.capture.featured_species).intersection(layer.rules.battle.banned_species):
        told.append(t("event.banned_featured", names=", ".join(plain(t.species(each)) for each in sorted(banned)[:4])))
    return told


def _day_words(t: Text, day: date) -> str:
    return format_skeleton("MMMEd", day, locale=t.language.replace("-", "_"))
