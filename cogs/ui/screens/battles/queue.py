"""The queue: a member's own place, the open invitation, and the call to one who has waited long."""

from cogs.ui.entry_limits import limits_line
from cogs.ui.format_names import format_label
from cogs.ui.markup import inert, moment
from cogs.ui.navigation import home_button
from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from cogs.ui.screens.challenge import draft_summary, small_print, team_lines
from cogs.ui.screens.creatures.builder import hand_lines
from cogs.ui.text import Text
from engine.game.core.duel_formats import DuelFormat
from engine.game.duels.queue import Invitation, Place, QueueEntryRow
from engine.game.duels.queue_pairing import ASK_AFTER_MS

NAMED = 3


def waiting_screen(t: Text, place: Place, *, held: bool = False) -> Screen:
    """It is redrawn unasked, so it has no button that would put another screen in its message."""
    row, rules = place.row, place.format.rules
    waiting = t("queue.waiting", when=moment(row.expires_at), minutes=ASK_AFTER_MS // 60_000)
    body = lines(
        t("queue.asked" if row.asked_until else "queue.held") if held else waiting,
        limits_line(t, rules),
        None if place.team else draft_summary(t, rules),
    )
    fields = [(t("queue.team"), team_lines(t, place.team, rules))] if place.team else []
    fields += [(t("build.yours"), hand_lines(t, place.hand, rules))] if place.hand else []
    footer = lines(t("queue.footer"), *(small_print(t, [place.team], rules) if place.team else ()))
    rows = [_answers(t, row) if held and row.asked_until else [_leave(t, row)]]
    return Screen(_title(t, place.format), body, [*rows], fields, footer, way_home=False)


def ended_screen(t: Text, why: str) -> Screen:
    return Screen(body=t(f"queue.ended.{why}"), rows=[[home_button(t)]])


def invitation_screen(t: Text, invitation: Invitation) -> Screen:
    names = ", ".join(f"**{inert(each, 24)}**" for each in invitation.names[:NAMED])
    more = f" +{len(invitation.names) - NAMED}" if invitation.names[NAMED:] else ""
    duel_format = invitation.format
    body = lines(
        t("queue.invitation", names=names + more),
        limits_line(t, duel_format.rules),
        draft_summary(t, duel_format.rules) if duel_format.rules.entry.drafted else None,
    )
    take = Button(f"queue:take:{duel_format.key}", t("queue.button.take"), "⚔️", Style.GREEN)
    return Screen(_title(t, duel_format), body, [[take]], footer=t("queue.invitation_footer"))


def call_screen(t: Text, row: QueueEntryRow, duel_format: DuelFormat) -> Screen:
    body = t("queue.call", when=moment(row.asked_until or 0))
    title = _title(t, duel_format)
    return Screen(title, body, [_answers(t, row)], pings=[row.user_id], call=f"{title}: {body.splitlines()[0]}")


def closed_screen(t: Text, state: str) -> Screen:
    return Screen(body=t(f"queue.closed.{state}"), colour=WARNING)


def _title(t: Text, duel_format: DuelFormat) -> str:
    return t("queue.title", format=format_label(t, duel_format.key, duel_format.name))


def _answers(t: Text, row: QueueEntryRow) -> list[Button]:
    return [Button(f"ready:queue:{row.id}", t("queue.button.ready"), "⚔️", Style.GREEN), _leave(t, row)]


def _leave(t: Text, row: QueueEntryRow) -> Button:
    return Button(f"queue:leave:{row.id}", t("queue.button.leave"))
