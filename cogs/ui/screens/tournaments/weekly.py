"""The calls that tell a channel of a cup's sign-up, and staying signed up."""

from cogs.ui.entry_limits import limits_line
from cogs.ui.markup import moment, plain
from cogs.ui.screen import Button, Row, Screen, Style, lines
from cogs.ui.screens.tournaments.names import entrant_name
from cogs.ui.text import Text
from engine.game.tournaments.store import FEWEST, Bracket, Entrant, Tournament

MOST_NAMED = 12


def call_screen(t: Text, bracket: Bracket, occasion: str, last: Bracket | None) -> Screen:
    """It pings its entrants and, as it opens, those who played the `last` edition."""
    cup, count, name = bracket.tournament, len(bracket.entrants), plain(bracket.tournament.name)
    pings = list(dict.fromkeys(e.user_id for e in (*bracket.entrants, *(last.placeable if last else ())) if e.user_id))
    headline = t(f"cup.call.{occasion}", name=name, needed=FEWEST)
    if cup.is_over or not cup.starts_at:
        return Screen(body=headline, pings=pings, call=headline)
    absent = [
        each
        for each in (last.entrants if last else ())
        if each.stays and each.out == "absent" and each.user_id and not bracket.entrant_of(each.user_id)
    ]
    body = lines(
        headline,
        t("tournament.starts", date=f"<t:{cup.starts_at // 1000}:f>", when=moment(cup.starts_at)),
        limits_line(t, cup.plan.duel_format.thawed().rules),
        t("cup.signed_up", names=_names(t, list(bracket.entrants))) if count else None,
        t("cup.wanted", count=FEWEST - count) if count < FEWEST else None,
        t("cup.dropped", names=_names(t, absent)) if absent else None,
    )
    join = Button(f"join:tournament:{cup.id}", t("tournament.button.join"), "✍️", Style.GREEN)
    leave = Button(f"tournament_leave:{cup.id}", t("tournament.button.leave"))
    return Screen(body=body, rows=[[join, leave]], pings=pings, call=headline)


def staying_row(t: Text, cup: Tournament, *, stays: bool) -> Row:
    """For an entrant."""
    if not cup.plan.weekly or cup.is_over:
        return []
    return [Button(f"cup_stay:{cup.id}:{int(not stays)}", t("cup.button.stop" if stays else "cup.button.stay"), "🔁")]


def _names(t: Text, entrants: list[Entrant]) -> str:
    named, more = ", ".join(entrant_name(t, each) for each in entrants[:MOST_NAMED]), len(entrants) - MOST_NAMED
    return t("rules.and_more", names=named, more=more) if more > 0 else named
