"""The controls of whoever runs a tournament, and the questions asked before something is lost."""

from collections.abc import Sequence

from cogs.ui.pager import pager
from cogs.ui.screen import WARNING, Button, Menu, Option, Row, Screen, Style
from cogs.ui.screens.tournaments.bracket import (
    round_name,
)
from cogs.ui.screens.tournaments.names import entrant_label
from cogs.ui.screens.tournaments.tournament import GOLD, details_button, pairing_label, start_button, title
from cogs.ui.text import Text
from engine.game.core.paging import MENU_SIZE, page_of
from engine.game.duels.match_store import Match
from engine.game.tournaments.store import OPEN, Bracket, Tournament


def add_admin_controls(t: Text, screen: Screen, tournament: Tournament, *, unposted: bool, elsewhere: bool) -> None:
    here = Button(f"tournament_here:{tournament.id}", t("tournament.button.here"), "📌")
    manage = Button(f"tournament_manage:{tournament.id}", t("tournament.button.manage"), "⚙️")
    screen.rows.insert(
        -1, [*[start_button(t, tournament)] * (tournament.status == OPEN), *[here] * (unposted or elsewhere)]
    )
    screen.rows[-1] = [manage, *screen.rows[-1]]
    if unposted or elsewhere:
        screen.body += "\n" + t(
            "tournament.unposted" if unposted else "tournament.elsewhere", channel=tournament.channel_id
        )


def manage_screen(t: Text, bracket: Bracket, replayable: Sequence[Match], number: int) -> Screen:
    """Both menus turn their pages together."""
    tournament, standing = bracket.tournament, [each for each in bracket.entrants if each.user_id and not each.out]
    entrants = [Option(str(each.user_id), entrant_label(t, each)) for each in standing]
    matches = [
        Option(str(each.id), pairing_label(t, bracket, each), round_name(t, bracket, each.round)) for each in replayable
    ]
    page = page_of(max(entrants, matches, key=len), number, MENU_SIZE)
    rows: list[Row] = [
        [Menu(f"tournament_{deed}:{tournament.id}", t(f"tournament.pick_{deed}"), shown)]
        for deed, options in (("disqualify", entrants), ("replay", matches))
        if (shown := options[(page.number - 1) * MENU_SIZE :])
    ]
    cancel = Button(f"tournament_cancel:{tournament.id}", t("tournament.button.cancel"), style=Style.RED)
    rows += [pager(f"tournament_manage:{tournament.id}", page), [cancel], [details_button(t, tournament)]]
    return Screen(title(tournament), t("tournament.manage" if matches else "friendly.manage"), rows, colour=GOLD)


def question_screen(t: Text, tournament: Tournament, ask: str, confirm: str, label: str) -> Screen:
    buttons = [
        Button(f"confirm:{confirm}", label, style=Style.RED),
        Button(f"tournament:{tournament.id}", t("button.back")),
    ]
    return Screen(title(tournament), ask, [buttons], colour=WARNING)
