"""A tournament's rounds or table, as text and as the same in a picture."""

import functools

from cogs.ui.battle.titles import round_label
from cogs.ui.markup import inert
from cogs.ui.pictures import bracket as pictures
from cogs.ui.pictures.bracket import COLUMNS, MOST_IN_A_COLUMN, Box, Line
from cogs.ui.pictures.shapes import GOLD, MUTED, PAPER
from cogs.ui.screen import Picture, lines
from cogs.ui.screens.tournaments import league
from cogs.ui.screens.tournaments.names import NAME, entrant_label, entrant_name
from cogs.ui.text import Text
from engine.game.duels.match_store import Match
from engine.game.tournaments import round_robin
from engine.game.tournaments.results import standings
from engine.game.tournaments.store import Bracket

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_UNFOUGHT = ("bye", "walkover", "empty")


def round_name(t: Text, bracket: Bracket, number: int) -> str:
    return round_label(t, bracket.round_numbered(number), "whole")


def page_of_matches(t: Text, bracket: Bracket, number: int) -> tuple[tuple[str, str], list[Match]]:
    """A round's or, where they are played in any order, those of the entrant with that seed."""
    if not bracket.tournament.plan.any_order:
        return round_field(t, bracket, number), bracket.in_round(number)
    entrant = bracket.entrants[number - 1]
    theirs = bracket.matches_of(entrant)
    heading = t("league.matches_of", name=entrant_name(t, entrant), page=number, last=len(bracket.entrants))
    return (heading, lines(*(match_line(t, bracket, each) for each in theirs))), theirs


def round_field(t: Text, bracket: Bracket, number: int) -> tuple[str, str]:
    played = bracket.in_round(number)
    byes = [
        entrant_name(t, bracket.entrants[max(each.state.seeds) - 1]) for each in played if each.state.ending == "bye"
    ]
    told = [match_line(t, bracket, each) for each in played if all(each.state.seeds)]
    return round_name(t, bracket, number), lines(*told, t("tournament.byes", names=", ".join(byes)) if byes else None)


def bracket_fields(t: Text, bracket: Bracket) -> list[tuple[str, str]]:
    if bracket.tournament.plan.knocks_out:
        return [round_field(t, bracket, each) for each in _rounds_shown(bracket) if each <= bracket.tournament.round]
    if bracket.tournament.plan.is_league:
        present = [] if bracket.tournament.plan.any_order else [round_field(t, bracket, bracket.tournament.round)]
        return [*present, league.table_field(t, bracket)]
    rows = [f"`{line.number}` {inert(line.name, NAME)} {line.score}" for line in _table(t, bracket)]
    small = len(rows) <= 2 * MOST_IN_A_COLUMN
    together = 1 if small else 2
    table = (" · ".join(rows[at : at + together]) for at in range(0, len(rows), together))
    heading, pairings = round_field(t, bracket, bracket.tournament.round)
    shown = [(heading, pairings if small else t("tournament.pairings_elsewhere"))]
    return [*shown, (t("tournament.table"), lines(*table))] if rows else shown


def bracket_picture(t: Text, bracket: Bracket) -> Picture | None:
    if bracket.tournament.plan.is_league:  # its table is small enough to be read as text
        return None
    if not bracket.tournament.plan.knocks_out:
        draw = functools.partial(pictures.draw_table, t("tournament.table"), _table(t, bracket) or [Line(0)])
    else:
        rounds = [(round_name(t, bracket, each), _boxes(t, bracket, each)) for each in _rounds_shown(bracket)]
        large = len(rounds[0][1]) > MOST_IN_A_COLUMN
        draw = (
            functools.partial(pictures.draw_round, *rounds[0])
            if large
            else functools.partial(pictures.draw_tree, rounds)
        )
    return Picture(f"bracket-{bracket.tournament.id}.webp", t("tournament.alt"), draw)


def match_line(t: Text, bracket: Bracket, match: Match) -> str:
    """Seeds give way to the score, beside which they would read as part of it."""
    state, names, seeded = match.state, [], bracket.tournament.plan.knocks_out
    scored = state.begun and state.ending not in _UNFOUGHT and (state.ending or any(state.wins))
    void = bracket.tournament.plan.is_league and not _struck(bracket).isdisjoint(state.seeds)
    for side, seed in enumerate(state.seeds):
        entrant = bracket.entrants[seed - 1]
        mark = "**" if state.winner == side and not void else "~~" if entrant.out else ""
        names.append(f"`{seed}` " * (seeded and not scored) + f"{mark}{entrant_name(t, entrant)}{mark}")
    between = "{}–{}".format(*state.wins) if scored else t("tournament.versus")
    after = " ⚔️" * (state.is_playing and not state.ending)
    if void:
        after = f" · {t('league.void')}"
    elif state.ending not in (None, "played", "drawn"):
        after = f" · {t(f'tournament.ending.{state.ending}')}"
    elif state.ending and not state.attended:
        after = " 💤"
    return f"{names[0]} {between} {names[1]}{after}"


def podium_lines(t: Text, bracket: Bracket) -> list[str]:
    placed = sorted((each.place, each.seed, each) for each in bracket.entrants if each.place and each.place in MEDALS)
    podium = [
        f"{MEDALS[place]} **{entrant_name(t, each, 20)}**" + f" · 🪙 {t.number(each.prize)}" * bool(each.prize)
        for place, _, each in placed
    ]
    absent = sum(each.out == "absent" for each in bracket.entrants)
    return [*(podium or [t("tournament.nobody_left")]), *[t("tournament.no_shows", count=absent)] * bool(absent)]


def _struck(bracket: Bracket) -> set[int]:
    return round_robin.struck(len(bracket.entrants), bracket.results, bracket.out)


def _rounds_shown(bracket: Bracket) -> range:
    present, last = bracket.tournament.round, bracket.rounds
    if 1 << (last - present) > MOST_IN_A_COLUMN:
        return range(present, present + 1)
    first = max(1, min(present - 1, last - COLUMNS + 1), last - MOST_IN_A_COLUMN.bit_length() + 1)
    return range(first, min(first + COLUMNS, last + 1))


def _boxes(t: Text, bracket: Bracket, number: int) -> list[Box]:
    if not (played := bracket.in_round(number)):
        through = [_through(t, bracket, each) for each in bracket.in_round(number - 1)]
        return [*zip(through[::2], through[1::2], strict=True)] or [(Line(0), Line(0))] * (
            1 << (bracket.rounds - number)
        )
    return [(_side(t, bracket, each, 0), _side(t, bracket, each, 1)) for each in played]


def _through(t: Text, bracket: Bracket, match: Match) -> Line:
    winner = match.state.winner
    return Line(0) if winner is None else _side(t, bracket, match, winner)._replace(score="", colour=PAPER)


def _side(t: Text, bracket: Bracket, match: Match, side: int) -> Line:
    state = match.state
    if not (entrant := bracket.seeded(state.seeds[side])):
        return Line(0)
    colour = GOLD if state.winner == side else MUTED if state.ending else PAPER
    scored = any(state.wins) and state.ending not in _UNFOUGHT
    return Line(entrant.seed, entrant_label(t, entrant), str(state.wins[side]) * scored, colour)


def _table(t: Text, bracket: Bracket) -> list[Line]:
    table = standings(len(bracket.entrants), bracket.results, bracket.out)
    return [
        Line(
            place,
            entrant_label(t, bracket.entrants[each.seed - 1]),
            f"{t.number(each.points)} ({t.number(each.rivals_points)})",
            GOLD if place == 1 else PAPER,
        )
        for place, each in enumerate(table, 1)
    ]
