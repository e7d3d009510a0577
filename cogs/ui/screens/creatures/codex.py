"""The codex's pages."""

from collections.abc import Collection
from itertools import pairwise

from cogs.ui.markup import ELEMENT_COLOURS, ELEMENT_ICONS, plain
from cogs.ui.pager import pager
from cogs.ui.pictures.cards import lineup_picture
from cogs.ui.screen import Button, Menu, Option, Screen, lines
from cogs.ui.screens.creatures.creature import face
from cogs.ui.screens.creatures.habitats import habitat_name, habitats_button
from cogs.ui.screens.creatures.moves import move_facts, move_name
from cogs.ui.text import Text
from cogs.ui.traits import trait_does, trait_line
from engine.combat.elements import Element, Matchup, attackers_of, targets_of
from engine.combat.moves import Move
from engine.combat.stats import Stats
from engine.combat.traits.definitions import TRAIT_RULESETS
from engine.content.pack.model import Species
from engine.content.rules.model import Rules
from engine.game.core.paging import page_of
from engine.game.wild.habitats import homes_of

FULL_BASE_STAT = 160
MOST_HOLDERS = 18
NOTEWORTHY = (Matchup.STRONG, Matchup.WEAK, Matchup.SCRATCH)


def index_screen(t: Text, known: Collection[str], number: int) -> Screen:
    page = page_of(list(t.pack.species.values()), number)
    caught = sum(species in known for species in t.pack.species)
    progress = f"{t.emojis.bar(caught, page.total, 7, 'gold')} **{100 * caught // page.total}%**"
    listed = [f"{'✅' if each.id in known else '▫️'} {face(t, each)} {plain(each.name)}" for each in page.items]
    options = [Option(f"species/{each.id}", each.name, emoji=ELEMENT_ICONS[each.elements[0]]) for each in page.items]
    return Screen(
        title=t("codex.title"),
        body=lines(progress, t("codex.caught", caught=caught, total=page.total), "", *listed),
        footer=t("page.of", page=page.number, last=page.last),
        rows=[
            [Menu("entry", t("codex.pick_species"), options)],
            [_element_menu(t, "entry:")],
            pager("codex", page),
            [Button("missing", t("codex.missing"), "🔎"), habitats_button(t)],
        ],
    )


def missing_screen(t: Text, known: Collection[str], number: int) -> Screen:
    page = page_of([each for each in t.pack.species.values() if each.id not in known], number)
    listed = [f"{face(t, each)} **{plain(each.name)}**\n-# {_lead(t, each, known)}" for each in page.items]
    options = [Option(f"species/{each.id}", each.name, emoji=ELEMENT_ICONS[each.elements[0]]) for each in page.items]
    return Screen(
        title=t("codex.missing_title", count=page.total),
        body=lines(*listed) or t("codex.complete"),
        footer=t("page.of", page=page.number, last=page.last),
        rows=[
            [Menu("entry", t("codex.pick_species"), options)] if options else [],
            pager("missing", page),
            [Button("codex", t("codex.title"), "📚")],
        ],
    )


def _lead(t: Text, species: Species, known: Collection[str]) -> str:
    """Where to begin looking for it."""
    for earlier, form in pairwise(t.pack.line_of(species)):
        if form is species:
            name = f"{plain(earlier.name)}{' ✅' if earlier.id in known else ''}"
            return t("codex.evolves", species=name, level=earlier.evolves_at)
    return " · ".join([t(f"rarity.{species.rarity}"), *(habitat_name(t, each) for each in homes_of(t.pack, species))])


def species_screen(t: Text, species: Species, caught: bool, rules: Rules) -> Screen:
    forms = t.pack.line_of(species)
    later = [
        f"{plain(form.name)} ({t('creature.level', level=earlier.evolves_at)})" for earlier, form in pairwise(forms)
    ]
    line = " › ".join([plain(forms[0].name), *later])
    stats = [
        f"`{t(f'stat_short.{stat}'):<4}{value:>4}` {t.emojis.bar(value, FULL_BASE_STAT, 5, 'green')}"
        for stat, value in zip(Stats._fields, species.base, strict=True)
    ]
    learnset = [f"`{level:>2}` {move_name(t, move)}" for level, move in species.learnset]
    facts = [*map(t.element, species.elements), t(f"role.{species.role}"), t(f"rarity.{species.rarity}")]
    about = [Button(f"entry:element/{each}", t(f"element.{each}"), ELEMENT_ICONS[each]) for each in species.elements]
    if trait := trait_line(t, species.trait, rules):
        about.append(Button(f"entry:trait/{species.trait}", t("traits.button"), "🧬"))
    return Screen(
        title=f"{plain(species.name)}{' ✅' if caught else ''}",
        body=lines(" · ".join(facts), f"*{plain(species.lore[t.language])}*", trait or None),
        fields=[(t("codex.line"), line), (t("codex.base"), lines(*stats)), (t("codex.learnset"), lines(*learnset))],
        rows=[[*about, Button("codex", t("codex.title"), "📚")]],
        colour=ELEMENT_COLOURS[species.elements[0]],
        picture=lineup_picture(t, [species.id]),
    )


def move_screen(t: Text, move: Move) -> Screen:
    learners = [plain(each.name) for each in t.pack.species.values() if any(move.id == m for _, m in each.learnset)]
    element = Button(f"entry:element/{move.element}", t(f"element.{move.element}"), ELEMENT_ICONS[move.element])
    return Screen(
        title=move_name(t, move.id),
        body=move_facts(t, move),
        fields=[(t("codex.learners"), ", ".join(learners))] if learners else [],
        rows=[[element, Button("codex", t("codex.title"), "📚")]],
        colour=ELEMENT_COLOURS[move.element],
    )


def trait_screen(t: Text, trait: str, rules: Rules) -> Screen:
    holders = [plain(each.name) for each in t.pack.first_forms if each.trait == trait]
    more = f" +{len(holders) - MOST_HOLDERS}" if len(holders) > MOST_HOLDERS else ""
    fields = [(t(f"ruleset.{each}"), trait_does(t, trait, each)) for each in TRAIT_RULESETS]
    return Screen(
        title=f"🧬 {t(f'trait.{trait}.name')}",
        body=t("traits.about" if rules.battle.traits else "traits.off"),
        fields=[*fields, (t("traits.holders"), ", ".join(holders[:MOST_HOLDERS]) + more)],
        rows=[[Button("codex", t("codex.title"), "📚")]],
    )


def element_screen(t: Text, element: Element) -> Screen:
    """Both ways: what it beats, and what threatens it."""
    fields = []
    for way, look_up in (("attacking", targets_of), ("defending", attackers_of)):
        groups = [(kind, look_up(element, kind)) for kind in NOTEWORTHY]
        told = [
            f"**{t(f'codex.{way}.{kind}')}**\n{'  '.join(map(t.element, found))}" for kind, found in groups if found
        ]
        fields.append((t(f"codex.{way}.heading"), lines(*told)))
    return Screen(
        title=t.element(element),
        fields=fields,
        rows=[[_element_menu(t, "entry")], [Button("codex", t("codex.title"), "📚")]],
        colour=ELEMENT_COLOURS[element],
    )


def element_options(t: Text, prefix: str = "") -> list[Option]:
    return [Option(prefix + each, t(f"element.{each}"), emoji=ELEMENT_ICONS[each]) for each in Element]


def _element_menu(t: Text, custom_id: str) -> Menu:
    return Menu(custom_id, t("codex.pick_element"), element_options(t, "element/"))
