"""A returning player's first screen. A feature joins it with a function in `ACTIVITIES`, or a row in `HINTS`."""

from collections.abc import Callable
from typing import NamedTuple

from cogs.ui.event_words import brief_lines
from cogs.ui.markup import inert, moment, plain
from cogs.ui.screen import Button, Row, Screen, Style, lines
from cogs.ui.screens.economy.market import market_button, news_lines
from cogs.ui.screens.player import quests
from cogs.ui.text import Text
from cogs.ui.widths import LABEL_SCALE, width
from engine.game.players.hints import Hint
from engine.game.players.overview import Overview
from engine.game.tower.floors import DELVE_ROOMS

BUTTONS_IN_A_ROW = 3
ROW_PIXELS, BUTTON_PIXELS = 326, 59
"""What a phone fits; and what a button takes beside its label."""
NEWCOMER_CONTROLS, MOST_CONTROLS = 8, 12
PRESSING = 91
"""From this urgency on, something is waiting for the player, and no hint leads away from it."""
HINTS = {
    "corrected": ("corrections", "corrected.see", "🛡️"),
    "defence": ("ladder:defence:{}", "ladder.button.defence", "🛡️"),
    "team": ("best", "coach.button.best", "⭐"),
    "tidy": ("tidy", "tidy.button", "🧹"),
    "shop": ("shop", "button.shop", "🛒"),
    "hunt": ("habitats", "habitat.title", "🐾"),
    "mercy": ("climb:mercy", "home.button.mercy", "💛"),
}
"""The route, label and icon of each hint's button."""


class Activity(NamedTuple):
    button: Button
    status: str | None = None
    advice: str = ""
    urgency: int = 0
    """The most urgent activity's advice is the next thing to do, and its button is green."""
    on_home: bool = True
    """If not, or if there is no room, its button is under More."""


def _battle(t: Text, now: Overview) -> Activity | None:
    if not now.battle_id:
        return None
    return Activity(Button(f"watch:{now.battle_id}", t("home.button.battle"), "👀"), None, t("home.next.battle"), 100)


def _match(t: Text, now: Overview) -> Activity | None:
    if not now.match:
        return None
    button = Button(f"ready:match:{now.match.id}", t("tournament.button.check_in"), "✅")
    if (round := now.match.state.terms.round) and round.any_order and not now.match.state.begun:
        button = Button(f"rivals:{now.match.tournament_id}", t("league.home_button"), "🏆")
        return Activity(button, t("league.home", when=moment(now.match.state.deadline)), t("league.home_advice"), 95)
    return Activity(button, t("match.home", when=moment(now.match.state.deadline)), t("match.home_advice"), 95)


def _capture(t: Text, now: Overview) -> Activity:
    energy = now.energy
    gauge = t.emojis.bar(energy.amount, energy.limit, 4, "gold")
    status = t("home.energy", bar=gauge, amount=energy.amount, limit=energy.limit)
    if energy.amount < energy.limit:
        status += f"\n-# {t('home.refill', when=moment(energy.next_at))}"
    button = Button("capture", t("button.capture"), "🌿")
    if now.wild_waiting:
        advice = t("home.next.encounter", species=plain(t.species(now.wild_waiting)))
        return Activity(button._replace(label=t("home.button.encounter")), status, advice, 92)
    if not energy.amount:
        return Activity(button, status)
    if not now.captures:
        return Activity(button, status, t("home.next.first_capture"), 90)
    if energy.amount == energy.limit:
        return Activity(button, status, t("home.next.full_energy"), 60)
    return Activity(button, status, t("home.next.capture"), 30)


def _daily(t: Text, now: Overview) -> Activity:
    if now.next_daily_at:
        return Activity(_shop_button(t), t("home.daily_claimed", when=moment(now.next_daily_at)))
    return Activity(Button("daily", t("button.daily"), "🎁"), t("home.daily_ready"), t("home.next.daily"), 80)


def _quests(t: Text, now: Overview) -> Activity:
    urgency, known = 70 if now.quests.owed else 0, not now.newcomer or bool(now.quests.quests or now.quests.owed)
    return Activity(quests.quests_button(t), quests.home_line(t, now.quests), t("quest.advice"), urgency, known)


def _duel(t: Text, now: Overview) -> Activity:
    return Activity(Button("duel", t("home.button.duel"), "⚔️"))


def _climb(t: Text, now: Overview) -> Activity:
    button, climb = Button("climb", t("home.button.climb"), "🗼"), now.climb
    if not climb:
        return Activity(button, t("home.no_climb"), t("home.next.new_climb"), 20)
    where = {"floor": climb.floor, "ruleset": t(f"ruleset.{climb.ruleset}")}
    if climb.over:
        return Activity(button, t("home.climb_over", **where), t("home.next.fallen"), 20)
    return Activity(button, t("home.climb", **where), t("home.next.climb", floor=climb.floor), 40)


def _delve(t: Text, now: Overview) -> Activity:
    button, delve = Button("delve", t("home.button.delve"), "🕯️"), now.delve
    if not now.next_delve_at:
        return Activity(button, t("home.delve_open"), t("home.next.delve"), 25, not now.newcomer)
    if not delve or delve.over:
        return Activity(button, t("home.delve_over", when=moment(now.next_delve_at)))
    return Activity(button, t("home.delve", room=delve.floor, rooms=DELVE_ROOMS), t("home.next.finish_delve"), 50)


def _market(t: Text, now: Overview) -> Activity:
    if told := news_lines(t, now.market_news):
        return Activity(market_button(t)._replace(id="market:mine"), lines(*told), t("market.home_advice"), 45)
    return Activity(market_button(t), on_home=False)


def _lesson(t: Text, now: Overview) -> Activity | None:
    return Activity(Button("lesson", t("lesson.button"), "🎓")) if now.newcomer and now.lacks_lesson else None


ACTIVITIES: tuple[Callable[[Text, Overview], Activity | None], ...] = (
    _battle,
    _match,
    _capture,
    _lesson,
    _daily,
    _duel,
    _climb,
    _delve,
    _quests,
    _market,
)


def _places(t: Text, now: Overview) -> list[Activity]:
    """What has no news of its own, each with whether it belongs on the home screen yet."""
    places = {
        Button("team", t("button.team"), "👥"): bool(now.captures) or not now.newcomer,
        Button("collection", t("button.collection"), "🗂️"): not now.newcomer,
        Button("profile", t("home.button.profile"), "👤"): not now.newcomer,
        **({} if now.next_daily_at else {_shop_button(t): False}),
        Button("codex", t("home.button.codex"), "📚"): False,
        Button("raid", t("raid.button.home"), "🐲"): False,
        Button("tournaments", t("tournament.button.home"), "🏅"): False,
        Button("board", t("home.button.boards"), "🏆"): False,
        Button(f"duels:{now.who.user_id}:1", t("home.button.history"), "📜"): False,
        Button("reminders", t("reminder.preferences"), "⚙️"): False,
        Button("help", t("button.help"), "❓"): True,
    }
    return [Activity(button, on_home=on_home) for button, on_home in places.items()]


def _shop_button(t: Text) -> Button:
    return Button("shop", t("button.shop"), "🛒")


def admin_row(t: Text, admin: bool) -> list[Button]:
    return [Button("admin", t("home.button.admin"), "🛠️")] if admin else []


class _Plan(NamedTuple):
    activities: list[Activity]
    first: Activity
    kept: list[Activity]
    """Those with a button on the home screen."""
    hint: Hint | None


def _plan(t: Text, now: Overview, admin: bool) -> _Plan:
    activities = [*(activity for each in ACTIVITIES if (activity := each(t, now))), *_places(t, now)]
    ranked = sorted((each for each in activities if each.on_home), key=lambda each: -each.urgency)
    hint = now.hint if ranked[0].urgency < PRESSING else None
    if hint:  # Discord refuses a message in which two buttons have one id
        ranked = [each for each in ranked if each.button.id != HINTS[hint.name][0]]
    most = NEWCOMER_CONTROLS if now.newcomer else MOST_CONTROLS
    whole_rows = (most - 1) // BUTTONS_IN_A_ROW * BUTTONS_IN_A_ROW
    room = min(whole_rows, most - 1 - admin - bool(hint))  # one is More
    return _Plan(activities, ranked[0], [each for each in activities if each in ranked[:room]], hint)


def home_screen(t: Text, now: Overview, *, admin: bool) -> Screen:
    activities, first, kept, hint = _plan(t, now, admin)
    faces = "".join(t.emojis.portrait(each.species.id) for each in now.team)
    body = lines(
        f"{faces} {t('home.coins', coins=now.coins)}".strip(),
        *brief_lines(t, now.server),
        *(each.status for each in activities if each.on_home),
        "",
        t("home.advice", advice=first.advice),
    )
    buttons = [each.button._replace(style=Style.GREEN) if each is first else each.button for each in kept]
    buttons += [Button("places", t("home.button.more"), "🗺️"), *admin_row(t, admin)]  # where a second tap on Home lands
    entries = [_hint(t, hint)] if hint else []
    return Screen(f"🏠 {inert(now.who.name, 32)}", body, _in_rows(buttons), way_home=False, entries=entries)


def places_screen(t: Text, now: Overview, *, admin: bool) -> Screen:
    """All that has no button on the home screen."""
    plan = _plan(t, now, admin)
    buttons = [each.button for each in plan.activities if each not in plan.kept]
    told = (f"{each.emoji} **{each.label}**: {t('home.about.' + each.id.partition(':')[0])}" for each in buttons)
    return Screen(f"🗺️ {t('home.button.more')}", lines(*told), _in_rows(buttons))


def _hint(t: Text, hint: Hint) -> tuple[str, Button]:
    route, label, icon = HINTS[hint.name]
    return f"💡 {t(f'home.hint.{hint.name}')}", Button(route.format(hint.subject), t(label), icon, Style.BLUE)


def _in_rows(buttons: list[Button]) -> list[Row]:
    """So that no row wraps on a phone, which would leave a button alone on a line."""
    rows: list[list[Button]] = [[]]
    for button in buttons:
        if sum(BUTTON_PIXELS + LABEL_SCALE * width(each.label) for each in (*rows[-1], button)) > ROW_PIXELS:
            rows.append([])
        rows[-1].append(button)
    return [*rows]
