"""A challenge, with both teams, and what its sender is told about creatures that may not enter."""

from collections.abc import Sequence

from cogs.ui.battle.scene import SIDE_ICONS
from cogs.ui.entry_limits import limit_words, limits_line
from cogs.ui.format_names import format_label
from cogs.ui.grown import form_mark, handicap_line
from cogs.ui.markup import icons, inert, moment, plain
from cogs.ui.screen import WARNING, Button, Screen, Style, lines
from cogs.ui.screens.creatures.builder import hand_lines
from cogs.ui.screens.player.wardrobe import title_line
from cogs.ui.text import Text
from engine.combat.registry import RULESETS
from engine.combat.setup import Fighter
from engine.content.rules.model import Rules
from engine.game.core.context import Who
from engine.game.duels.challenges import Challenge
from engine.game.duels.entry import Barred, Entry


def challenge_screen(t: Text, challenger: Who, challenge: Challenge) -> Screen:
    opponent, duel_format = challenge.opponent, challenge.format
    label, rules = format_label(t, duel_format.key, duel_format.name), duel_format.rules
    body = lines(
        t("duel.challenge", name=plain(challenger.name), rival=plain(opponent.name), when=moment(challenge.expires_at)),
        *(
            f"{worn} · {inert(each.name, 24)}"
            for each, title in zip((challenger, opponent), challenge.titles, strict=True)
            if (worn := title_line(t, title))
        ),
        t("match.offered", games=challenge.best_of, wins=challenge.best_of // 2 + 1) if challenge.best_of > 1 else None,
        t.note(challenge.capped) if challenge.capped else None,
        limits_line(t, rules),
        None if challenge.teams else draft_summary(t, rules),
    )
    fields = [
        (f"{SIDE_ICONS[side]} {inert(each.participant.name, 24)}", team_lines(t, each, rules))
        for side, each in enumerate(challenge.teams)
    ]
    fields += [
        (f"{SIDE_ICONS[side]} {inert((challenger, opponent)[side].name, 24)}", hand_lines(t, hand, rules, own=False))
        for side, hand in enumerate(challenge.hands)
    ]
    buttons = [
        Button(f"accept:{challenge.id}:{t.language}", t("button.accept"), "⚔️", Style.GREEN),
        Button(f"decline:{challenge.id}", t("button.decline")),
    ]
    lesson = [Button(f"lesson:{rules.ruleset}", t("lesson.before_duel"), "🎓")] if challenge.has_newcomer else []
    title = t(f"duel.title.{'rated' if challenge.rated else 'duel'}", ruleset=label)
    footer = lines(t("duel.as_shown"), *small_print(t, challenge.teams, rules)) if challenge.teams else ""
    footer = t("build.fixed") if challenge.hands else footer
    kind = f"{'rated' if challenge.rated else 'friendly'}_{'series' if challenge.best_of > 1 else 'duel'}"
    call = t(f"duel.call.{kind}", name=plain(challenger.name), format=label, games=challenge.best_of)
    return Screen(title, body, [buttons, lesson], fields, footer, pings=[opponent.user_id], call=call)


def draft_summary(t: Text, rules: Rules) -> str:
    count = rules.team_size(rules.ruleset)
    key = "duel.will_build" if rules.entry.creatures == "built" else "duel.will_draft"
    return t(key, hand=max(count, rules.entry.hand_size), count=count, seconds=rules.entry.draft_seconds)


def fighter_line(t: Text, fighter: Fighter) -> str:
    return f"{t.emojis.portrait(fighter.species)}{icons(fighter.elements)} {plain(t.species(fighter.species))}"


def team_lines(t: Text, entry: Entry, rules: Rules, *, with_barred: bool = True, loans_known: bool = True) -> str:
    shown = []
    for slot, fighter in enumerate(entry.side.fighters):
        if entry.is_loan(slot) and not loans_known:
            shown.append(t("tournament.loans_to_come", count=len(entry.side.fighters) - slot))
            break
        level = None if _one_level(rules) else t("creature.level", level=fighter.level)
        mark = form_mark(t, fighter, rules.ruleset, brief=True) or (t("duel.loan") if entry.is_loan(slot) else None)
        marks = (fighter_line(t, fighter), level, mark)
        shown.append(" · ".join(filter(None, marks)))
    return lines(*shown, *(f"-# {barred_line(t, each, rules)}" for each in entry.barred if with_barred))


def barred_screen(t: Text, challenge: Challenge) -> Screen:
    duel_format = challenge.format
    label = format_label(t, duel_format.key, duel_format.name)
    body = lines(
        *(barred_line(t, each, duel_format.rules) for each in challenge.teams[0].barred), "", t("duel.barred.then")
    )
    buttons = [Button("team", t("button.team"), "👥")]
    return Screen(t("duel.barred.title", format=label), body, [buttons], colour=WARNING)


def barred_line(t: Text, barred: Barred, rules: Rules) -> str:
    name = f"#{barred.creature.number} {inert(barred.creature.name, 20)}"
    return t(f"duel.barred.{barred.rule}", name=name, count=rules.entry.legendaries, **limit_words(t, rules))


def _one_level(rules: Rules) -> bool:
    return rules.battle.equal_levels or rules.entry.creatures != "own" or not RULESETS[rules.ruleset].uses_growth


def small_print(t: Text, teams: Sequence[Entry], rules: Rules) -> Sequence[str | None]:
    grown = RULESETS[rules.ruleset].uses_growth
    lent = any(each.is_loan(len(each.side.fighters) - 1) for each in teams)
    return (
        t("duel.one_level", level=rules.battle.level_cap) if grown and _one_level(rules) else None,
        handicap_line(t, (fighter for each in teams for fighter in each.side.fighters), rules),
        t("duel.loans") if lent else None,
    )
