"""A built team, its code, and the list of a member's teams."""

from collections.abc import Sequence

from cogs.ui.entry_limits import limit_words
from cogs.ui.form import Form, Question
from cogs.ui.format_names import format_label
from cogs.ui.markup import ELEMENT_ICONS, clip, icons, plain
from cogs.ui.screen import WARNING, Button, Menu, Option, Row, Screen, Style, lines
from cogs.ui.text import Text
from engine.analysis.builds import Fitted, Swap, weaknesses
from engine.combat.moves import MAX_MOVES
from engine.content.rules.model import Rules
from engine.game.building import codes
from engine.game.building.builder import MAX_TEAMS, Bench, Listed
from engine.game.core.messages import Note
from engine.game.creatures.names import LONGEST_NAME

MOST_NOTES = 6


def builder_button(t: Text) -> Button:
    return Button("build", t("build.button.open"), "🛠️")


def species_line(t: Text, species_id: str) -> str:
    species = t.pack.species[species_id]
    return f"{t.emojis.portrait(species.id)}{icons(species.elements)} {plain(species.name)}"


def hand_lines(t: Text, hand: Fitted, rules: Rules, *, own: bool = True) -> str:
    """Without moves. Only its owner is told what sits out."""
    swaps = _some(t, [_swap_line(t, each, rules) for each in hand.swaps if own])
    return lines(*(species_line(t, each.species) for each in hand.builds), *(f"-# {each}" for each in swaps))


def bench_screen(t: Text, bench: Bench, *, saved: bool = False) -> Screen:
    team, home = bench.team, bench.format
    label, playable = format_label(t, home.key, home.name), home.rules.entry.creatures == "built"
    notes = [*[t("build.saved")] * saved, *_some(t, [t.note(each) for each in bench.notes])]
    members, options = [], []
    for place, build in enumerate(bench.builds):
        species, moves = t.pack.species[build.species], ", ".join(map(t.move, build.moves))
        few = f" · {t('build.few_moves', count=len(build.moves), most=MAX_MOVES)}" * (len(build.moves) < MAX_MOVES)
        members.append(f"{species_line(t, species.id)} · {t(f'nature.{build.nature}')}\n-# {plain(moves)}{few}")
        options.append(Option(str(place), species.name, moves, ELEMENT_ICONS[species.elements[0]]))
    fields = [(t("build.weak_to"), weakness_lines(t, [each.species for each in bench.builds]))]
    if bench.swaps:
        swaps = _some(t, [_swap_line(t, each, home.rules) for each in bench.swaps])
        fields.append((t("build.in_rated"), lines(*swaps)))
    play = [
        Button(f"build:try:{team.id}", t("button.practice"), "🥊", Style.GREEN),
        Button(f"duel:{home.key}", t("format.duel"), "⚔️"),
    ]
    rows: list[Row] = [
        [Button(f"build:type:{team.id}", t("build.button.mend"), "✏️", Style.BLUE)] if bench.typed else [],
        [Menu(f"build:place:{team.id}", t("build.pick_place"), options)],
        play if playable else [],
        [Button(f"build:code:{team.id}", t("build.button.code"), "📋"), _teams_button(t)],
    ]
    footer = t("build.footer", format=label) if playable else t("build.no_format")
    return Screen(_title(t, team), lines(*notes, "" if notes else None, *members), rows, fields, footer)


def weakness_lines(t: Text, species_ids: Sequence[str]) -> str:
    found = weaknesses([t.pack.species[each] for each in species_ids])
    shown = (
        t("build.exposure", element=t.element(each.element), weak=each.weak, count=each.resisting) for each in found
    )
    return lines(*shown) or t("build.no_weakness")


def code_screen(t: Text, bench: Bench) -> Screen:
    buttons = [Button(f"build:type:{bench.team.id}", t("build.button.edit"), "✏️"), back_button(t)]
    body = _as_code(codes.write(t.pack, bench.builds, t.language))
    return Screen(_title(t, bench.team), body, [buttons], footer=t("build.code_footer"))


def code_form(t: Text, bench: Bench | None) -> Form:
    code = (bench.typed or codes.write(t.pack, bench.builds, t.language)) if bench else ""
    question = Question("code", t("build.button.code"), code, hint=t("build.code_hint"), longest=codes.LONGEST_CODE)
    title = _name(t, bench.team) if bench else t("build.button.paste")
    return Form(f"build:type:{bench.team.id if bench else 0}", title, [question])


def refused_code(t: Text, why: Note, code: str, has_started: bool) -> Screen:
    way_on = _teams_button(t) if has_started else Button("start", t("button.start"), "🥚", Style.GREEN)
    return Screen(body=lines(t.note(why), t("build.you_typed"), _as_code(code)), rows=[[way_on]], colour=WARNING)


def teams_screen(t: Text, bench: Bench) -> Screen:
    team, full = bench.team, len(bench.every) >= MAX_TEAMS
    options = [
        Option(str(each.id), _name(t, each), ", ".join(map(t.species, each.species)), "✅" * (each == team))
        for each in sorted(bench.every, key=lambda each: each.number)
    ]
    rows: list[Row] = [
        [Menu("build:use", t("build.pick_team"), options)],
        [
            Button("build:new:0", t("build.button.new"), "➕", Style.GREEN, full),
            Button("build:type:0", t("build.button.paste"), "📋", disabled=full),
        ],
        [
            Button(f"build:new:{team.id}", t("build.button.copy"), "📑", disabled=full),
            Button(f"build:name:{team.id}", t("format.rename"), "✏️"),
        ],
        [Button(f"build:delete:{team.id}", t("format.delete"), "🗑️"), back_button(t)],
    ]
    body = lines(t("build.in_use", name=plain(_name(t, team))), f"-# {_roster(t, team)}")
    return Screen(t("build.teams"), body, rows, footer=t("build.kept", count=len(bench.every), limit=MAX_TEAMS))


def name_form(t: Text, team: Listed) -> Form:
    question = Question("name", t("build.name"), team.name, longest=LONGEST_NAME)
    return Form(f"build:name:{team.id}", t("format.rename"), [question])


def delete_question(t: Text, bench: Bench) -> Screen:
    team = bench.team
    body = lines(
        t("build.ask_delete", name=plain(_name(t, team))),
        f"-# {_roster(t, team)}",
        t("build.last_team") if len(bench.every) == 1 else None,
    )
    delete = Button(f"confirm:unbuild:{team.id}", t("format.delete"), style=Style.RED)
    return Screen(t("build.teams"), body, [[delete, Button("build:teams", t("button.back"))]], colour=WARNING)


def back_button(t: Text) -> Button:
    return Button("build", t("button.back"))


def _teams_button(t: Text) -> Button:
    return Button("build:teams", t("build.button.teams"), "🗂️")


def _name(t: Text, team: Listed) -> str:
    return team.name or t("build.numbered", number=team.number)


def _title(t: Text, team: Listed) -> str:
    return f"🛠️ {plain(_name(t, team))}"


def _roster(t: Text, team: Listed) -> str:
    return ", ".join(plain(t.species(each)) for each in team.species)


def _swap_line(t: Text, swap: Swap, rules: Rules) -> str:
    species, stand_in = plain(t.species(swap.species)), plain(t.species(swap.stand_in))
    move = plain(t.move(swap.move)) if swap.move else ""
    values = {"count": rules.entry.legendaries, **limit_words(t, rules)}
    return t(f"build.swap.{swap.rule}", species=species, stand_in=stand_in, move=move, **values)


def _some(t: Text, shown: Sequence[str]) -> list[str]:
    more = len(shown) - MOST_NOTES
    return [*(clip(each, 160) for each in shown[:MOST_NOTES]), *([t("build.more", count=more)] if more > 0 else [])]


def _as_code(code: str) -> str:
    """One span, which wraps on a phone and inside which nothing is markdown."""
    return f"`{' '.join(code.replace('`', ' ').split()) or '…'}`"
