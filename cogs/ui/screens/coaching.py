"""The team after one tap has changed it, with why; and what a catch would do for it."""

from collections.abc import Sequence

from cogs.ui.entry_limits import limits_line
from cogs.ui.format_names import format_label
from cogs.ui.markup import plain
from cogs.ui.screen import Button, Screen, Style, lines
from cogs.ui.screens.creatures.creature import creature_line
from cogs.ui.text import Text
from engine.combat.elements import Element
from engine.game.coaching.best_team import Suggestion
from engine.game.coaching.newcomers import Standing
from engine.game.creatures.ownership import Creature

FOR_CLIMBING = "tower"


def suggestion_screen(t: Text, made: Suggestion, *, origin: str = "", promoted: Creature | None = None) -> Screen:
    """`origin` is the team to go back to, after several taps. `promoted` was put in, if the tap asked for no more."""
    changed, goal = made.members != made.before, made.duel_format
    aim = t("coach.for_duels", format=format_label(t, goal.key, goal.name)) if goal else t("coach.for_tower")
    if promoted:
        heading = t("team.joined", name=plain(promoted.name))
    elif goal and len(made.reasons.loans) == goal.rules.team_size(goal.rules.ruleset):
        heading = t("coach.none_may_enter", format=format_label(t, goal.key, goal.name))
    else:
        heading = t("coach.changed" if changed else "coach.unchanged", aim=aim)
    team = [
        f"**{place}.** {creature_line(t, each)}{'' if each in made.before else ' 🆕'}"
        for place, each in enumerate(made.members, 1)
    ]
    if len(team) > made.fighting:
        team.insert(made.fighting, t("team.reserves"))
    if made.reasons.loans:
        team.append(_loans(t, made.reasons.loans))
    left = [each for each in made.before if each not in made.members]
    warning = _warning(t, made)
    origin, present = origin or _code(made.before), _code(made.members)
    other = (
        Button(f"best:{FOR_CLIMBING}:{origin}", t("coach.button.tower"), "🗼")
        if goal
        else Button(f"best::{origin}", t("coach.button.duels"), "⚔️")
    )
    undo = Button(f"unbest:{present}:{origin}", t("coach.button.undo"), "↩️")
    return Screen(
        title=t("team.title" if promoted else "coach.button.best"),
        body=lines(
            heading,
            limits_line(t, goal.rules) if goal else None,
            *team,
            f"-# {t('coach.left', names=_names(left))}" if left else None,
            "",
            *_why(t, made, searched=not promoted),
            *(["", warning] if warning else []),
        ),
        rows=[
            [*[undo] * (origin not in ("", present)), *[other] * made.has_other_goal],
            [Button("team", t("button.team"), "👥"), Button("capture", t("button.capture"), "🌿")],
        ],
    )


def catch_standing(t: Text, standing: Standing, owner: int) -> tuple[str, Button]:
    """Where a catch stands, and what to do about it."""
    number = standing.creature.number
    if standing.improves:
        rival = standing.instead_of
        line = t("coach.improves", name=plain(rival.name)) if rival else t("coach.improves_on_loan")
        why = t("coach.because.stronger")
        if standing.answers:
            why = t("coach.because.answers", element=t.element(standing.answers))
        if rival and standing.barred == "repeat":
            why = t("coach.because.better_copy")
        line = lines(f"{line} {why}", _loans(t, standing.loans) if rival and standing.loans else None)
        return line, Button(f"promote:{owner}:{number}", t("coach.button.promote"), "⬆️", Style.BLUE)
    if standing.place:
        return t("coach.in_team", place=standing.place), Button("team", t("button.team"), "👥")
    reason = standing.barred or ("loan" if standing.loans else "covered")
    why = t(f"coach.because.{reason}", names=_species(t, standing.loans))
    line = t("coach.only_climbs" if standing.climbers_short else "coach.no_better", why=why)
    return line, Button(f"recruit:{owner}:{number}", t("button.add_to_team"), "➕")


def numbers_in(code: str) -> list[int]:
    return [int(each, 16) for each in code.split(".")]


def _code(team: Sequence[Creature]) -> str:
    return ".".join(f"{each.number:x}" for each in team)


def _names(creatures: Sequence[Creature]) -> str:
    return ", ".join(plain(each.name) for each in creatures)


def _species(t: Text, species: Sequence[str]) -> str:
    return ", ".join(plain(t.species(each)) for each in species)


def _loans(t: Text, species: Sequence[str]) -> str:
    return t("coach.loans", count=len(species), names=_species(t, species))


def _why(t: Text, made: Suggestion, *, searched: bool) -> list[str]:
    """At most three sentences. Only a search of the whole collection can vouch for a loan."""
    why = made.reasons
    before, after = why.answered
    bonds = ", ".join(t(f"coach.bond.{each}") for each in why.bonds)
    key = "coach.why.more_answers" if after > before else "coach.why.answers"
    told = [
        searched and why.loans and t("coach.why.loans", count=len(why.loans)),
        after and t(key, count=after, rivals=why.rivals, before=before),
        bonds and t("coach.why.bonds", bonds=bonds),
        why.in_front and t("coach.why.front", names=_names(why.in_front)),
        why.lead and t("coach.why.lead", name=plain(why.lead.name)),
        why.covered and t("coach.why.cover", count=why.covered, elements=len(Element)),
    ]
    return [each for each in told if each and isinstance(each, str)][:3]


def _warning(t: Text, made: Suggestion) -> str | None:
    if not made.lower_levels:
        return None
    before, after = made.lower_levels
    return t("coach.lower_levels", before=before, after=after) if after < before else t("coach.weaker_climber")
