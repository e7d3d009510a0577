"""A round robin's table, and whom a member has left to play."""

from itertools import pairwise

from cogs.ui import widths
from cogs.ui.markup import clip, moment, plain
from cogs.ui.screen import Button, Row, Screen, Style, lines
from cogs.ui.screens.tournaments.names import entrant_label, entrant_name
from cogs.ui.text import Text
from engine.game.duels.match_store import Match
from engine.game.tournaments import round_robin
from engine.game.tournaments.store import FEWEST, Bracket, Entrant, Tournament

RIVAL_LABEL = 12
NO_BREAK = "\N{NO-BREAK SPACE}"


def table_field(t: Text, bracket: Bracket, own: Entrant | None = None) -> tuple[str, str]:
    """The figures come first and in fixed width, so that they line up whatever the names."""
    field = len(bracket.entrants), bracket.results, bracket.out
    rows = round_robin.table(*field)
    columns = ["played", "won", *["drawn"] * any(each.drawn for each in rows), "lost"]
    wide, ranked = len(str(len(rows))), any(each.played for each in rows)

    def figures(place: str, counts: list[str], points: str) -> str:
        return f"`{place:>{wide}}  {'  '.join(counts)} {points:>3}`".replace(" ", NO_BREAK)

    listed = [figures("#", [t(f"league.column.{each}") for each in columns], t("league.column.points"))]
    for row in rows:
        place, mark = str(row.place) if ranked else "-", "👈" if own and own.seed == row.seed else ""
        head = figures(place, [str(getattr(row, each)) for each in columns], t.number(row.points))
        name = entrant_label(t, bracket.entrants[row.seed - 1])
        listed.append(widths.row(head, name, mark, bold=row.place == 1 and row.points > 0).rstrip())
    for upper, lower in pairwise(rows):
        if upper.played and lower.played and (reason := upper.ahead_on(lower)) not in (None, "points"):
            first, second = (entrant_name(t, bracket.entrants[each.seed - 1]) for each in (upper, lower))
            listed.append(t(f"league.ahead.{reason}", first=first, second=second))
    if gone := sorted(round_robin.struck(*field)):
        listed.append(t("league.struck", names=", ".join(entrant_name(t, bracket.entrants[s - 1]) for s in gone)))
    return t("league.table"), lines(*listed)


def progress(t: Text, bracket: Bracket) -> str:
    """Of one that is played in any order."""
    left = [each for each in bracket.matches if not each.state.ending]
    if not (deadlines := [each.state.deadline for each in left if not each.state.begun]):
        return t("league.all_begun")
    return t("league.left", count=len(left), when=moment(min(deadlines)))


def pace(t: Text, bracket: Bracket) -> str:
    """During the sign-up of one that is played in any order."""
    hours, entrants = bracket.tournament.plan.round_hours, max(len(bracket.entrants), FEWEST)
    return t("league.pace", total=_span(t, hours * (entrants - 1)), entrants=entrants, more=_span(t, hours))


def count_to_play(t: Text, bracket: Bracket, own: Entrant) -> str:
    count = len(_unmet(bracket, own))
    return t("league.you.count", count=count) if count else t("league.you.done")


def left_to_play(t: Text, bracket: Bracket, own: Entrant) -> str:
    rivals = _unmet(bracket, own)
    names = ", ".join(f"**{entrant_name(t, each)}**" for each in rivals)
    return t("league.you.left", names=names) if rivals else t("league.you.done")


def rivals_screen(t: Text, bracket: Bracket, own: Entrant) -> Screen:
    tournament = bracket.tournament
    waiting = [each for each in bracket.matches_of(own) if not (each.state.ending or each.state.is_playing)]
    buttons = [_meet(t, bracket, own, each) for each in sorted(waiting, key=lambda each: sum(each.state.seeds))]
    rows: list[Row] = [buttons[at : at + 2] for at in range(0, len(buttons), 2)]
    body = lines(count_to_play(t, bracket, own), t("league.choose") if buttons else None)
    rules = t("league.absent") if buttons else ""
    return Screen(f"🏆 {plain(tournament.name)}", body, [*rows, [table_button(t, tournament)]], footer=rules)


def table_button(t: Text, tournament: Tournament) -> Button:
    return Button(f"tournament:{tournament.id}", t("league.table"), "🔎")


def matches_button(t: Text, tournament: Tournament, seed: int) -> Button:
    return Button(f"tournament:{tournament.id}:{seed}", t("league.matches"))


def play_button(t: Text, tournament: Tournament) -> Button:
    return Button(f"rivals:{tournament.id}", t("league.play"), "⚔️", Style.GREEN)


def _unmet(bracket: Bracket, own: Entrant) -> list[Entrant]:
    met = {seed for each in bracket.results if own.seed in each.seeds for seed in each.seeds}
    return [each for each in bracket.entrants if each != own and each.seed not in met and not each.out]


def _span(t: Text, hours: int) -> str:
    return t("league.hours", count=hours) if hours % 24 else t("league.days", count=hours // 24)


def _meet(t: Text, bracket: Bracket, own: Entrant, match: Match) -> Button:
    rival = bracket.entrants[sum(match.state.seeds) - own.seed - 1]
    return Button(f"ready:match:{match.id}", clip(entrant_label(t, rival), RIVAL_LABEL), "⚔️", Style.GREEN)
