"""A returning player's first screen. A feature joins it with a function in `ACTIVITIES` or a button in `_places`."""

from collections.abc import Callable
from typing import NamedTuple

from cogs.ui.markup import inert, moment, plain
from cogs.ui.screen import Button, Row, Screen, Style, lines
from cogs.ui.screens.economy.market import market_button, news_lines
from cogs.ui.screens.player import quests
from cogs.ui.text import Text
from engine.game.players.overview import Overview
from engine.game.tower.floors import DELVE_ROOMS

BUTTONS_IN_A_ROW = 3
"""What a phone fits."""


class Activity(NamedTuple):
    button: Button
    status: str | None = None
    advice: str = ""
    urgency: int = 0
    """The most urgent activity's advice is the next thing to do, and its button is green."""


def _battle(t: Text, now: Overview) -> Activity | None:
    if not now.battle_id:
        return None
    return Activity(Button(f"watch:{now.battle_id}", t("home.button.battle"), "👀"), None, t("home.next.battle"), 100)


def _match(t: Text, now: Overview) -> Activity | None:
    if not now.match:
        return None
    button = Button(f"ready:match:{now.match.id}", t("tournament.button.check_in"), "✅")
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
    button = Button("daily", t("button.daily"), "🎁", disabled=now.next_daily_at is not None)
    if now.next_daily_at:
        return Activity(button, t("home.daily_claimed", when=moment(now.next_daily_at)))
    return Activity(button, t("home.daily_ready"), t("home.next.daily"), 80)


def _quests(t: Text, now: Overview) -> Activity:
    urgency = 70 if now.quests.owed else 0
    return Activity(quests.quests_button(t), quests.home_line(t, now.quests), t("quest.advice"), urgency)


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
        return Activity(button, t("home.delve_open"), t("home.next.delve"), 25)
    if not delve or delve.over:
        return Activity(button, t("home.delve_over", when=moment(now.next_delve_at)))
    return Activity(button, t("home.delve", room=delve.floor, rooms=DELVE_ROOMS), t("home.next.finish_delve"), 50)


def _market(t: Text, now: Overview) -> Activity:
    if told := news_lines(t, now.market_news):
        return Activity(market_button(t)._replace(id="market:mine"), lines(*told), t("market.home_advice"), 45)
    return Activity(market_button(t))


def _lesson(t: Text, now: Overview) -> Activity | None:
    return None if now.captures else Activity(Button("lesson", t("lesson.button"), "🎓"))


ACTIVITIES: tuple[Callable[[Text, Overview], Activity | None], ...] = (
    _battle,
    _match,
    _capture,
    _daily,
    _duel,
    _climb,
    _market,
    _quests,
    _delve,
    _lesson,
)


def _places(t: Text, now: Overview) -> list[Button]:
    """These cost nothing, so they go where a second tap on Home would land."""
    return [
        Button("team", t("button.team"), "👥"),
        Button("collection", t("button.collection"), "🗂️"),
        Button("codex", t("home.button.codex"), "📚"),
        Button("shop", t("button.shop"), "🛒"),
        Button("profile", t("home.button.profile"), "👤"),
        Button("board", t("home.button.boards"), "🏆"),
        Button("tournaments", t("tournament.button.home"), "🏅"),
        Button("raid", t("raid.button.home"), "🐲"),
        Button(f"duels:{now.who.user_id}:1", t("home.button.history"), "📜"),
        Button("help", t("button.help"), "❓"),
    ]


def home_screen(t: Text, now: Overview) -> Screen:
    activities = [activity for each in ACTIVITIES if (activity := each(t, now))]
    first = max(activities, key=lambda each: each.urgency)
    buttons = [each.button._replace(style=Style.GREEN if each is first else Style.BLUE) for each in activities]
    faces = "".join(t.emojis.portrait(each.species.id) for each in now.team)
    body = lines(
        f"{faces} {t('home.coins', coins=now.coins)}".strip(),
        *(each.status for each in activities),
        "",
        t("home.advice", advice=first.advice),
    )
    rows = [*_in_rows(buttons), *_in_rows(_places(t, now))]
    return Screen(f"🏠 {inert(now.who.name, 32)}", body, rows, way_home=False)


def _in_rows(buttons: list[Button]) -> list[Row]:
    return [buttons[at : at + BUTTONS_IN_A_ROW] for at in range(0, len(buttons), BUTTONS_IN_A_ROW)]
