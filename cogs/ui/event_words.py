"""What an event does and when, in a player's words."""

from collections.abc import Collection, Iterable

from cogs.ui.markup import moment, plain
from cogs.ui.rule_words import rule_name, value_words
from cogs.ui.screen import Json, lines
from cogs.ui.text import Text
from cogs.ui.time_words import date_and_time
from engine.content.rules.keys import PARAMETERS, flatten
from engine.content.rules.model import Rules
from engine.content.rules.overrides import LIFT
from engine.game.admin.layers import Layer
from engine.game.core.servers import Server
from engine.game.core.stored_events import Event
from engine.game.events.layer import EventLayer
from engine.game.events.times import local_time
from engine.game.wild.encounters import LOWEST_LEVEL
from engine.game.wild.hunts import lead_needed

BRIEF_EFFECTS, BRIEF_EVENTS, NAMES = 2, 3, 4
_MULTIPLIED = {"capture.radiant_chance": "radiants", "rewards.xp_factor": "xp"}


def effects(t: Text, event: Event, standing: Rules, keys: Iterable[str]) -> list[str]:
    """A sentence for each of these keys. `standing` are the server's rules without any event."""
    return [each for key in keys for each in _effect(t, key, event, standing)]


def felt(t: Text, server: Server, event: Event, prefixes: tuple[str, ...] = ("",)) -> list[str]:
    """The effects that a running event really has, on the rules with these prefixes."""
    standing, bans = server.standing.rules, server.rules.battle.banned_species
    now, usual = flatten(server.rules), flatten(standing)
    keys = [key for key in event.in_force if key.startswith(prefixes) and now[key] != usual[key]]
    return [each for key in keys for each in _effect(t, key, event, standing, bans)]


def long_date(unix_ms: int) -> str:
    """Shown by Discord with its weekday, in the reader's own language and time zone."""
    return f"<t:{unix_ms // 1000}:F>"


def last_moment(event: Event, zone: str) -> str:
    """One that ends at midnight lasts until Sunday, not Monday."""
    return long_date(event.ends_at - 60_000 * local_time(zone, event.ends_at).endswith("T00:00"))


def planned_words(t: Text, logged: Json) -> str:
    """The times in an entry of the audit log, if it has them."""
    if "hours" not in logged:
        return ""
    key = "audit.event.weekly" if logged["weekly"] else "audit.event.once"
    return t(key, hours=logged["hours"], date=date_and_time(logged["starts_at"]))


def headline(t: Text, event: Event) -> str:
    if event.running:
        return t("event.running", name=plain(t.event(event.name)), when=moment(event.ends_at))
    return t("event.coming", name=plain(t.event(event.name)), when=moment(event.starts_at))


def brief_lines(t: Text, server: Server) -> list[str]:
    """For the home screen: those that run, and the next."""
    shown = [each for each in server.events if each.running] or list(server.events[:1])
    nothing = [t("event.no_effect")]
    told = [f"{headline(t, each)}\n-# {_brief(t, doing(t, server, each) or nothing)}" for each in shown[:BRIEF_EVENTS]]
    told += [t("event.more", count=len(shown) - BRIEF_EVENTS)] * (len(shown) > BRIEF_EVENTS)
    coming = next((each for each in server.events if not each.running), None)
    return [*told, headline(t, coming)] if coming and coming not in shown else told


def doing(t: Text, server: Server, event: Event) -> list[str]:
    standing = server.standing.rules
    return felt(t, server, event) if event.running else effects(t, event, standing, event.over(standing))


def acting_lines(t: Text, server: Server, *prefixes: str) -> str | None:
    """For a screen of play: what events do to the rules that it goes by."""
    acting = [(each, felt(t, server, each, prefixes)) for each in server.events if each.running]
    told = [f"-# 🎉 **{plain(t.event(each.name))}** · {_brief(t, found)}" for each, found in acting if found]
    return lines(*told[:BRIEF_EVENTS]) or None


def covering_lines(t: Text, layer: Layer, keys: Collection[str], *, coming: bool = True) -> list[str]:
    """For the editor: the events that lie over these rules of a server or a format."""
    if isinstance(layer, EventLayer):
        return []
    own = layer.format.overrides if layer.format else {}
    reached = [key for key in keys if key in layer.keys and (key not in own or PARAMETERS[key].is_list)]
    return _covering(t, (each for each in layer.events if each.running or coming), layer.server.rules, reached)


def rival_lines(t: Text, layer: Layer, key: str) -> list[str]:
    """For an event's page of one rule: the other events that change it meanwhile, and which one holds."""
    if not isinstance(layer, EventLayer):
        return []
    told = _covering(t, layer.rivals, layer.server.rules, [key])
    return [*told, t("event.which_holds")] if told and not PARAMETERS[key].is_list else told


def _covering(t: Text, events: Iterable[Event], standing: Rules, reached: Collection[str]) -> list[str]:
    told = []
    for event in events:
        over = event.in_force if event.running else event.over(standing)
        if found := effects(t, event, standing, (key for key in reached if key in over)):
            when = moment(event.ends_at if event.running else event.starts_at)
            name = plain(t.event(event.name))
            words = t("event.covers" if event.running else "event.will_cover", name=name, when=when)
            told.append(f"{words} {_brief(t, found)}")
    return told[:BRIEF_EVENTS] + [t("event.more", count=len(told) - BRIEF_EVENTS)] * (len(told) > BRIEF_EVENTS)


def _brief(t: Text, told: list[str]) -> str:
    more = [t("event.more_changes", count=len(told) - BRIEF_EFFECTS)] if told[BRIEF_EFFECTS:] else []
    return " · ".join([*told[:BRIEF_EFFECTS], *more])


def _effect(t: Text, key: str, event: Event, standing: Rules, banned: Collection[str] = ()) -> list[str]:
    value, usual = event.over(standing)[key], flatten(standing)[key]
    if PARAMETERS[key].is_list:
        added = [each for each in value if not each.startswith(LIFT)]
        lifted = [each.removeprefix(LIFT) for each in value if each.startswith(LIFT)]
        if key == "capture.featured_species":
            added = [each for each in added if each not in banned]
        name, ways = PARAMETERS[key].name, {"added": added, "lifted": lifted}
        told = {way: t(f"event.{way}.{name}", names=value_words(t, key, ways[way], NAMES)) for way in ways if ways[way]}
        if key == "capture.featured_species" and added and (level := _lowest_lead(t, added)) > LOWEST_LEVEL:
            told["added"] += f" {t('event.from_level', level=level)}"
        return list(told.values())
    if key == "capture.featured_element" and value != "none":
        return [t("event.element", element=t(f"element.{value}"))]
    if key in _MULTIPLIED and usual and (times := round(value / usual, 6)) > 1 and round(times, 1) == times:
        return [t(f"event.{_MULTIPLIED[key]}.{'twice' if times == 2 else 'times'}", times=t.number(times))]
    words = {"rule": rule_name(t, key), "value": value_words(t, key, value), "usual": value_words(t, key, usual)}
    return [t("event.as_usual" if value == usual else "event.instead", **words)]


def _lowest_lead(t: Text, species: Iterable[str]) -> int:
    return min((lead_needed(t.pack, t.pack.species[each]) for each in species if each in t.pack.species), default=0)
