"""A tournament's messages: the public one, the call to a round, the podium, and a member's own view."""

from collections.abc import Collection, Sequence

from cogs.ui.entry_limits import limits_line
from cogs.ui.format_names import format_label
from cogs.ui.markup import clip, moment, plain
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.tournaments import league
from cogs.ui.screens.tournaments.bracket import (
    bracket_fields,
    bracket_picture,
    match_line,
    page_of_matches,
    podium_lines,
    round_field,
    round_name,
)
from cogs.ui.screens.tournaments.names import entrant_label, entrant_name
from cogs.ui.screens.tournaments.weekly import staying_row
from cogs.ui.text import Text
from engine.game.core.paging import page_of
from engine.game.duels.match_store import Match
from engine.game.tournaments.pairing import PRIZE_PERCENTS
from engine.game.tournaments.store import CANCELLED, DONE, FEWEST, OPEN, RUNNING, Bracket, Entrant, Tournament

GOLD = 0xF2C230
ICONS = {OPEN: "📝", RUNNING: "⚔️", DONE: "🏁"}
MOST_ABOVE_CHECK_IN = 4
"""Entrants. The matches and table of more would push the button off a phone, while its deadline runs."""
TO_HOLD_CUPS = (0, 5, 2, 13)
"""Discord's types of channel: text, announcement, voice and stage."""


def title(tournament: Tournament) -> str:
    return f"🏆 {plain(tournament.name)}"


def _round_title(t: Text, bracket: Bracket, number: int) -> str:
    name = title(bracket.tournament)
    return name if bracket.tournament.plan.any_order else f"{name} · {round_name(t, bracket, number)}"


def public_screen(t: Text, bracket: Bracket) -> Screen:
    tournament = bracket.tournament
    screen = Screen(title(tournament), lines(_facts(t, tournament), "", *_standing(t, bracket)), colour=GOLD)
    if tournament.status == OPEN:
        screen.fields, screen.footer = [_field(t, bracket)], _rules(t, bracket)
        screen.rows = [[join_button(t, tournament), leave_button(t, tournament)], [start_button(t, tournament)]]
    elif tournament.status in (RUNNING, DONE):
        screen.fields, screen.picture = bracket_fields(t, bracket), bracket_picture(t, bracket)
        screen.footer = t(f"tournament.key.{tournament.plan.system}")
        screen.rows = [[*[_check_in(t, tournament)] * (tournament.status == RUNNING), details_button(t, tournament)]]
    return screen


def call_screen(t: Text, bracket: Bracket, called: Collection[int], *, again: bool) -> Screen:
    """It calls the players of the matches in `called`; with `again`, of one that an admin has restarted."""
    tournament, theirs = bracket.tournament, [each for each in bracket.matches if each.id in called]
    pings = [user_id for each in theirs for seed in each.state.seeds if (user_id := bracket.entrants[seed - 1].user_id)]
    _, listed = round_field(t, bracket, tournament.round)
    if tournament.plan.any_order:
        pings, listed = [*dict.fromkeys(pings)], t("league.call")
    if again:
        listed = lines(t("tournament.restarted"), *(match_line(t, bracket, each) for each in theirs))
    body = lines(listed, "", _deadline(t, bracket, [each for each in _waiting(bracket) if each.id in called]))
    return Screen(
        _round_title(t, bracket, tournament.round),
        body,
        [[_check_in(t, tournament)]],
        footer=_absence(t, tournament),
        colour=GOLD,
        pings=pings,
    )


def closed_call_screen(t: Text, bracket: Bracket, number: int) -> Screen:
    """It is where a player who was away will look for their result, so it keeps those that are final."""
    tournament = bracket.tournament
    decided = [
        match_line(t, bracket, each) for each in bracket.in_round(number) if each.state.ending and all(each.state.seeds)
    ]
    if tournament.plan.any_order:
        decided, number = [], 0
    replays = Button(f"tournament:{tournament.id}:{number}", t("tournament.button.replays"), "🎞️")
    heading = _round_title(t, bracket, number)
    return Screen(heading, lines(*decided), [[replays]], footer=t("tournament.call_closed"))


def podium_screen(t: Text, bracket: Bracket) -> Screen:
    winners = [each.user_id for each in bracket.entrants if each.place == 1 and each.user_id]
    heading = t("tournament.finished", name=plain(bracket.tournament.name))
    return Screen(
        heading, lines(*podium_lines(t, bracket)), [[details_button(t, bracket.tournament)]], colour=GOLD, pings=winners
    )


def own_screen(t: Text, bracket: Bracket, user_id: int, number: int) -> Screen:
    """`number` is the page of matches to list; 0 for the present round's or, in any order, for the table."""
    tournament, own = bracket.tournament, bracket.entrant_of(user_id)
    body = lines(_facts(t, tournament), "", *_standing(t, bracket), _own_line(t, bracket, own))
    screen = Screen(title(tournament), body, footer="" if tournament.is_over else _rules(t, bracket), colour=GOLD)
    actions, has_match = [], False
    if tournament.status == OPEN:
        screen.fields = [_field(t, bracket)]
        actions = [
            join_button(t, tournament, again=own is not None),
            *[leave_button(t, tournament)] * (own is not None),
        ]
    elif tournament.status == RUNNING and own and bracket.is_still_in(own):
        has_match = any(own.seed in each.state.seeds for each in _waiting(bracket))
        actions = [*[_check_in(t, tournament)] * has_match, leave_button(t, tournament)]
    screen.rows = [actions]
    if own and not own.out and (staying := staying_row(t, tournament, stays=own.stays)):
        screen.body = lines(screen.body, t("cup.staying") if own.stays else None)
        screen.rows.append(staying)
    if has_match and not (number or tournament.plan.any_order) and len(bracket.entrants) > MOST_ABOVE_CHECK_IN:
        screen.rows.append([Button(f"tournament:{tournament.id}:{tournament.round}", t("league.matches"), "🔎")])
    elif tournament.round:
        last, usual = tournament.round, tournament.round
        if tournament.plan.any_order:
            last, usual = len(bracket.entrants), own.seed if own else 1
        page = page_of(range(1, last + 1), number or usual, 1)
        listed, played = page_of_matches(t, bracket, page.number)
        screen.fields, turning = [listed] if played else [], pager(f"tournament:{tournament.id}", page)
        if tournament.status != CANCELLED:  # which has lost its undecided matches, and so its shape
            screen.picture = bracket_picture(t, bracket)
            if tournament.plan.any_order and number:
                actions.insert(int(bool(actions)), league.table_button(t, tournament))
            elif tournament.plan.any_order:
                screen.fields, turning = [league.table_field(t, bracket, own)], []
                actions.insert(int(bool(actions)), league.matches_button(t, tournament, page.number))
            elif tournament.plan.is_league:
                screen.fields.insert(0, league.table_field(t, bracket, own))
                if tournament.status == RUNNING and own and not own.out:
                    screen.body = lines(screen.body, league.left_to_play(t, bracket, own))
        screen.rows += [turning, _replays(t, bracket, played, own)]
    screen.rows.append([Button("tournaments", t("tournament.button.all"))])
    return screen


def list_screen(t: Text, known: Sequence[Tournament], *, admin: bool) -> Screen:
    options = [
        Option(
            str(each.id), f"{each.name} #{each.id}", t(f"tournament.status.{each.status}"), ICONS.get(each.status, "✖️")
        )
        for each in known
    ]
    unfinished = [
        f"{ICONS[each.status]} **{plain(each.name)}** · {t(f'tournament.status.{each.status}')}"
        + " · 🤝" * each.plan.friendly
        for each in known
        if not each.is_over
    ]
    rows: list[Row] = [[Menu("tournament_pick", t("tournament.pick"), options)]] if known else []
    rows += [[Button("friendly_form", t("friendly.open"), "🤝", Style.BLUE)], [weekly_menu(t)] * admin]
    body = lines(*unfinished) or t("tournament.none_open")
    return Screen(t("tournament.list"), body, rows, footer=t("friendly.anyone"), colour=GOLD)


def weekly_menu(t: Text) -> Menu:
    return Menu("cup_channel", t("tournament.weekly_in"), (), of_channels=TO_HOLD_CUPS)


def details_button(t: Text, tournament: Tournament) -> Button:
    return Button(f"tournament:{tournament.id}", t("tournament.button.details"), "🔎")


def _facts(t: Text, tournament: Tournament) -> str:
    plan = tournament.plan
    kind = [format_label(t, plan.duel_format.key, plan.duel_format.name), t(f"tournament.system.{plan.system}")]
    shares = "/".join(map(str, PRIZE_PERCENTS))
    return lines(
        "-# " + " · ".join([*kind, *[t("match.best_of", games=plan.best_of)] * (plan.best_of > 1)]),
        t("friendly.facts" if plan.host_id else "friendly.no_host", host=str(plan.host_id)) if plan.friendly else None,
        None if tournament.is_over else limits_line(t, plan.duel_format.thawed().rules),
        t("tournament.prize", coins=plan.prize, shares=shares) if plan.prize and not tournament.is_over else None,
    ).strip()


def _rules(t: Text, bracket: Bracket) -> str:
    tournament, plan = bracket.tournament, bracket.tournament.plan
    if plan.any_order and tournament.status != OPEN:  # they are beside the rivals' names
        return ""
    minutes = plan.wait_ms // 60_000
    pace = league.pace(t, bracket) if plan.any_order else t("tournament.pace", count=plan.round_hours, minutes=minutes)
    return lines(pace, _absence(t, tournament), t("tournament.weekly") if plan.weekly else None)


def _absence(t: Text, tournament: Tournament) -> str:
    return t("cup.absent" if tournament.plan.round_hours else "tournament.absent")


def _standing(t: Text, bracket: Bracket) -> list[str]:
    tournament = bracket.tournament
    if tournament.status == OPEN:
        when = tournament.starts_at
        starts = (
            t("tournament.starts", date=f"<t:{when // 1000}:f>", when=moment(when))
            if when
            else t("friendly.starts", when=moment(tournament.plan.lapses_at))
            if tournament.plan.friendly
            else t("tournament.starts_by_admin")
        )
        return [starts, *[t("tournament.needs", needed=FEWEST)] * (len(bracket.entrants) < FEWEST)]
    if tournament.status == RUNNING:
        return [t("tournament.closing") if tournament.plan.roll_ends_at else _deadline(t, bracket, _waiting(bracket))]
    if tournament.status == CANCELLED and tournament.plan.friendly:
        return [t("friendly.cancelled")]
    return (
        podium_lines(t, bracket)
        if tournament.status == DONE
        else [t(f"tournament.over.{tournament.status}", needed=FEWEST)]
    )


def _waiting(bracket: Bracket) -> list[Match]:
    return [each for each in bracket.matches if not (each.state.ending or each.state.is_playing)]


def _deadline(t: Text, bracket: Bracket, waiting: Sequence[Match]) -> str:
    if bracket.tournament.plan.any_order:
        return league.progress(t, bracket)
    if not (deadlines := [each.state.deadline for each in waiting if not each.state.begun]):
        return t("tournament.all_begun")
    return t(
        "cup.deadline" if bracket.tournament.plan.round_hours else "tournament.deadline", when=moment(min(deadlines))
    )


def _own_line(t: Text, bracket: Bracket, own: Entrant | None) -> str | None:
    if own and own.out == "absent":
        return t("tournament.you.absent")
    if not own or (bracket.tournament.is_over and not own.place):
        return None
    if own.out:
        return t(f"tournament.you.{'left' if own.out == 'left' else 'removed'}")
    if own.place:
        tied = sum(each.place == own.place for each in bracket.entrants) > 1
        return t(
            "tournament.you.tied" if tied else "tournament.you.placed", place=own.place, count=len(bracket.entrants)
        )
    if not own.seed or not bracket.is_still_in(own):
        return t("tournament.you.beaten" if own.seed else "tournament.you.entered")
    if bracket.tournament.plan.any_order:
        return league.count_to_play(t, bracket, own)
    state = bracket.matches_of(own)[-1].state
    if state.ending or not (rival := bracket.seeded(sum(state.seeds) - own.seed)):
        lost = state.winner != state.seeds.index(own.seed)
        return t("tournament.you.wait" if state.begun or lost else "tournament.you.through")
    key = "playing" if state.is_playing else "meet"
    return t(f"tournament.you.{key}", name=entrant_name(t, rival, 20), when=moment(state.deadline))


def _field(t: Text, bracket: Bracket) -> tuple[str, str]:
    names = ", ".join(entrant_name(t, each) for each in bracket.entrants)
    return t("tournament.entrants", number=len(bracket.entrants), most=bracket.tournament.plan.most), names or t(
        "tournament.no_entrants"
    )


def _replays(t: Text, bracket: Bracket, played: Sequence[Match], own: Entrant | None) -> Row:
    """The member's own come first, because a menu holds 25."""
    options = []
    for match in sorted(played, key=lambda each: not (own and own.seed in each.state.seeds)):
        for game, battle_id in enumerate(match.state.games, 1):
            about = t("match.game", number=game) if len(match.state.games) > 1 else ""
            options.append(Option(str(battle_id), pairing_label(t, bracket, match), about))
    return [Menu("replay_pick", t("tournament.replays"), options)] if options else []


def pairing_label(t: Text, bracket: Bracket, match: Match) -> str:
    first, second = (clip(entrant_label(t, bracket.entrants[seed - 1]), 20) for seed in match.state.seeds)
    return f"{first} {t('tournament.versus')} {second}"


def join_button(t: Text, tournament: Tournament, *, again: bool = False) -> Button:
    label = t("tournament.button.update" if again else "tournament.button.join")
    return Button(f"join:tournament:{tournament.id}", label, "✍️", Style.GREEN)


def leave_button(t: Text, tournament: Tournament) -> Button:
    return Button(f"tournament_leave:{tournament.id}", t("tournament.button.leave"))


def start_button(t: Text, tournament: Tournament) -> Button:
    label = t("friendly.start" if tournament.plan.friendly else "tournament.button.start")
    return Button(f"begin:tournament:{tournament.id}", label, "▶️")


def _check_in(t: Text, tournament: Tournament) -> Button:
    if tournament.plan.any_order:
        return league.play_button(t, tournament)
    return Button(f"ready:tournament:{tournament.id}", t("tournament.button.check_in"), "✅", Style.GREEN)
