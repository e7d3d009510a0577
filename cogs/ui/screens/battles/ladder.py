"""The ladder: three defenders to choose from, and a member's own defence."""

from cogs.ui.entry_limits import limits_line
from cogs.ui.format_names import format_label
from cogs.ui.markup import clip, inert, moment
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.screens.challenge import draft_summary, small_print, team_lines
from cogs.ui.screens.creatures.builder import builder_button, hand_lines
from cogs.ui.text import Text
from engine.content.rules.model import Rules
from engine.game.duels.ladder import Defender, Ladder
from engine.game.duels.ladder_defence import Attack, Defence

ICONS = {"win": "✖️", "loss": "🛡️", "draw": "🤝"}
"""For the defender, by the attacker's result."""


def ladder_screen(t: Text, ladder: Ladder) -> Screen:
    key, rules, defenders = ladder.format.key, ladder.format.rules, ladder.defenders
    advice = "ladder.choose" if defenders else "ladder.nobody" if ladder.tries_left else "ladder.spent"
    body = lines(
        t("ladder.standing", score=ladder.score, count=ladder.tries_left),
        t(advice, when=moment(ladder.renewed_at)),
        limits_line(t, rules),
        draft_summary(t, rules) if defenders and not ladder.team else None,
    )
    numbered = list(enumerate(defenders, 1))
    fields = [(f"{number}. {inert(each.name, 24)}", _defender(t, each, rules)) for number, each in numbered]
    teams = [each for each in (ladder.team, *(each.team for each in defenders)) if each]
    if defenders and ladder.team:
        fields.append((t("queue.team"), team_lines(t, ladder.team, rules)))
    if defenders and ladder.hand:
        fields.append((t("build.yours"), hand_lines(t, ladder.hand, rules)))
    attacks = [
        Button(f"ladder:attack:{key}:{each.player_id}", f"{number}. {clip(each.name, 12)}", "⚔️", Style.GREEN)
        for number, each in numbered
    ]
    instead = [
        Button(f"practice:{key}", t("button.practice"), "🥊", Style.GREEN),
        Button(f"queue:join:{key}", t("queue.button.join"), "🔎"),
    ]
    more = [Button(f"ladder:defence:{key}", t("ladder.button.defence"), "🛡️"), board_button(t, key)]
    footer = lines(t("ladder.footer"), *small_print(t, teams, rules)) if defenders else ""
    title = t("duel.title.ladder", ruleset=format_label(t, key, ladder.format.name))
    return Screen(title, body, [attacks or instead, more], fields, footer)


def defence_screen(t: Text, defence: Defence) -> Screen:
    key, rules, page = defence.format.key, defence.format.rules, defence.attacks
    own = rules.entry.creatures in ("own", "built")
    source = ("set" if defence.is_set else "following") if own else rules.entry.creatures
    body = lines(
        t(f"ladder.defence.{source}"),
        team_lines(t, defence.team, rules) if defence.team else None,
        hand_lines(t, defence.hand, rules) if defence.hand else None,
    )
    log = lines(*(_attack(t, each) for each in page.items)) or t("ladder.defence.none")
    rows: list[Row] = []
    if page.items:
        options = [
            Option(str(each.battle_id), f"#{each.battle_id} · {clip(each.name, 24)}", emoji=ICONS[each.result])
            for each in page.items
        ]
        rows += [[Menu("replay_pick", t("history.pick"), options)], pager(f"ladder:defence:{key}", page)]
    if own:
        follow = [Button(f"ladder:keep:{key}:0", t("ladder.button.follow"))] if defence.is_set else []
        keep = t("ladder.button.replace" if defence.is_set else "ladder.button.keep")
        rows.append([Button(f"ladder:keep:{key}:1", keep, "📌", Style.BLUE), *follow])
    rows.append([ladder_button(t, key), *([builder_button(t)] if defence.hand else [])])
    title = t("ladder.defence.title", format=format_label(t, key, defence.format.name))
    footer = t("history.footer", page=page.number, last=page.last, total=page.total) if page.items else ""
    return Screen(title, body, rows, [(t("ladder.defence.log"), log)], footer)


def ladder_button(t: Text, key: str, style: Style = Style.GREY) -> Button:
    return Button(f"ladder:show:{key}", t("ladder.button.show"), "🪜", style)


def board_button(t: Text, key: str) -> Button:
    return Button(f"board:{key}:ladder", t("button.leaderboard"), "🏆")


def _defender(t: Text, defender: Defender, rules: Rules) -> str:
    return lines(
        t("ladder.stakes", score=defender.score, **defender.stakes._asdict()),
        None if defender.stakes.gain else f"-# {t('ladder.drained')}",
        team_lines(t, defender.team, rules, with_barred=False) if defender.team else None,
    )


def _attack(t: Text, attack: Attack) -> str:
    told = t(f"ladder.defence.{attack.result}", name=inert(attack.name, 20))
    return f"{ICONS[attack.result]} {told} ({-attack.points:+})\n-# #{attack.battle_id} · {moment(attack.ended_at)}"
