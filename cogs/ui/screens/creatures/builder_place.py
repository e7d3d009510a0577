"""One place in a built team: its moves and nature, and the species that could take it."""

from cogs.ui.entry_limits import limits_line
from cogs.ui.markup import ELEMENT_ICONS, plain
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Row, Screen, lines
from cogs.ui.screens.creatures.builder import back_button, species_line, weakness_lines
from cogs.ui.screens.creatures.codex import element_options
from cogs.ui.screens.creatures.moves import move_entry, move_option
from cogs.ui.screens.creatures.verdict import nature_effect
from cogs.ui.text import Text
from cogs.ui.traits import trait_line
from engine.analysis import builds
from engine.combat.elements import Element
from engine.combat.moves import MAX_MOVES
from engine.combat.stats import NATURES, Stats
from engine.content.pack.model import Species
from engine.content.rules.admission import barring_rule, is_grown
from engine.content.rules.model import Rules
from engine.game.building.builder import Bench
from engine.game.core.paging import Page, locate

ANY = "any"
IN_A_MENU = 25


def place_screen(t: Text, bench: Bench, place: int) -> Screen:
    build, rules = bench.builds[place], bench.format.rules
    species, (fighter,) = t.pack.species[build.species], builds.fighters(t.pack, rules, [build])
    stats = [f"{t(f'stat_short.{name}')} **{value}**" for name, value in zip(Stats._fields, fighter.stats, strict=True)]
    body = lines(
        " ".join(map(t.element, species.elements)),
        t("build.banned_here") if barring_rule(t.pack, rules, species) else None,
        limits_line(t, rules),
        " · ".join(stats[:3]),
        " · ".join(stats[3:]),
        f"-# {t(f'nature.{build.nature}')} {nature_effect(t, build.nature)}",
        trait_line(t, species.trait, rules) or None,
    )
    moves = [
        _marked(move_option(t, move, chosen=move in build.moves), move in rules.battle.banned_moves)
        for move in dict.fromkeys([*build.moves, *builds.learnable(species)])
    ]
    natures = [
        Option(each, t(f"nature.{each}"), nature_effect(t, each).strip("()"), chosen=each == build.nature)
        for each in NATURES
    ]
    where = f"{bench.team.id}:{place}"
    rows: list[Row] = [
        [Menu(f"build:moves:{where}:{species.id}", t("build.pick_moves"), moves, MAX_MOVES)],
        [Menu(f"build:nature:{where}:{species.id}", t("build.pick_nature"), natures)],
        [Button(f"build:browse:{where}", t("build.button.species"), "🔄"), back_button(t)],
    ]
    fields = [(t("creature.moves_heading"), lines(*(move_entry(t, move) for move in build.moves)))]
    footer = t("build.place_footer", level=fighter.level)
    return Screen(f"{place + 1}. {plain(species.name)}", body, rows, fields, footer)


def species_screen(t: Text, bench: Bench, place: int, element: str, number: int) -> Screen:
    element = element if element in list(Element) else ANY
    rules = bench.format.rules
    barred = {each.id for each in t.pack.species.values() if barring_rule(t.pack, rules, each)}
    shut_out = barred if rules.entry.is_limited else set()
    found = [each for each in t.pack.species.values() if element in (ANY, *each.elements)]
    found.sort(key=lambda each: (each.id in shut_out, not is_grown(t.pack, rules, each), each.name))
    number, skipped = locate(number, len(found), IN_A_MENU)
    page = Page(found[skipped : skipped + IN_A_MENU], number, len(found), IN_A_MENU)
    where = f"{bench.team.id}:{place}"
    options = [_marked(_species_option(t, each, rules), each.id in barred) for each in page.items]
    elements = [Option(ANY, t("build.any_element"), emoji="🗂️"), *element_options(t)]
    elements = [each._replace(chosen=each.value == element) for each in elements]
    others = [each.species for at, each in enumerate(bench.builds) if at != place]
    rows: list[Row] = [
        [Menu(f"build:browse:{where}", t("build.any_element"), elements)],
        [Menu(f"build:species:{where}", t("build.pick_species"), options)] if options else [],
        pager(f"build:browse:{where}:{element}", page),
        [Button(f"build:place:{where}", t("button.back"))],
    ]
    body = lines(t("build.replacing", species=species_line(t, bench.builds[place].species)), limits_line(t, rules))
    footer = t("build.species_footer", page=page.number, last=page.last) if options else t("build.no_species")
    return Screen(t("build.button.species"), body, rows, [(t("build.rest_weak_to"), weakness_lines(t, others))], footer)


def _species_option(t: Text, species: Species, rules: Rules) -> Option:
    facts = [
        "/".join(t(f"element.{each}") for each in species.elements),
        t(f"role.{species.role}"),
        t(f"trait.{species.trait}.name") if trait_line(t, species.trait, rules) else None,
        t("rarity.legendary") if species.rarity == "legendary" else None,
        t("build.unevolved") if species.evolves_to else None,
    ]
    return Option(species.id, species.name, " · ".join(filter(None, facts)), ELEMENT_ICONS[species.elements[0]])


def _marked(option: Option, banned: bool) -> Option:
    return option._replace(emoji="🚫") if banned else option
