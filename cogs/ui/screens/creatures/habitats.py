"""Habitats and hunts, as the codex shows them."""

from cogs.ui.markup import ELEMENT_COLOURS, ELEMENT_ICONS, plain
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Screen, Style, lines
from cogs.ui.screens.creatures.creature import face
from cogs.ui.text import Text
from engine.content.pack.model import Species
from engine.game.core.paging import page_of
from engine.game.wild.habitats import HABITATS, homes_of, residents
from engine.game.wild.hunts import Prospects, lead_needed

ICONS = {"forest": "🌳", "lakes": "🌊", "volcano": "🌋", "peaks": "🌄", "mines": "💎", "ruins": "🏺"}
HUNTS_LISTED = 5


def habitat_name(t: Text, habitat: str) -> str:
    return f"{ICONS[habitat]} {t(f'habitat.name.{habitat}')}"


def habitats_button(t: Text) -> Button:
    return Button("habitats", t("habitat.title"), "🧭")


def odds_text(t: Text, one_in: int) -> str:
    return t("hunt.one_in", odds=one_in) if one_in > 1 else t("hunt.certain")


def habitats_screen(t: Text, prospects: Prospects) -> Screen:
    places = {habitat: found for habitat in HABITATS if (found := residents(t.pack, habitat))}
    tallies = {habitat: _tally(t, prospects, found) for habitat, found in places.items()}
    listed = [f"**{habitat_name(t, habitat)}** · {tally}" for habitat, tally in tallies.items()]
    options = [Option(each, t(f"habitat.name.{each}"), tally, ICONS[each]) for each, tally in tallies.items()]
    screen = Screen(t("habitat.title"), lines(t("habitat.about"), "", *listed))
    screen.rows = [[Menu("habitat", t("habitat.pick"), options)]]
    if hunted := [t.pack.species[each] for each in prospects.misses]:
        told = [_row(t, prospects, each) for each in hunted[:HUNTS_LISTED]]
        screen.fields = [(t("hunt.longest"), lines(*told))]
        screen.rows.append([Menu("entry", t("hunt.pick_running"), [_option(each) for each in hunted])])
    screen.rows.append([Button("codex", t("codex.title"), "📚")])
    return screen


def habitat_screen(t: Text, prospects: Prospects, habitat: str, number: int) -> Screen:
    """What the member lacks comes first."""
    found = sorted(residents(t.pack, habitat), key=lambda each: each.id in prospects.known)
    page = page_of(found, number)
    locked = any(prospects.lead_level < lead_needed(t.pack, each) for each in page.items)
    heading = " · ".join(map(t.element, HABITATS[habitat]))
    return Screen(
        title=habitat_name(t, habitat),
        body=lines(heading, _tally(t, prospects, found), "", *(_row(t, prospects, each) for each in page.items)),
        footer=lines(t("habitat.lock_explained") if locked else None, t("page.of", page=page.number, last=page.last)),
        rows=[
            [Menu("entry", t("hunt.pick"), [_option(each) for each in page.items])] if found else [],
            pager(f"habitat:{habitat}", page),
            [Button(f"capture:{habitat}", t("habitat.capture"), "🌿", Style.GREEN), habitats_button(t)],
        ],
        colour=ELEMENT_COLOURS[HABITATS[habitat][0]],
    )


def with_hunt(t: Text, screen: Screen, prospects: Prospects, species: Species) -> Screen:
    """A species' page, with where it lives and how to seek it."""
    homes = homes_of(t.pack, species)
    if obstacle := prospects.obstacle(species):
        told = t.note(obstacle.note)
    else:
        told = lines(t("hunt.explained", count=prospects.one_in(species)), t("hunt.cost"))
    screen.fields.insert(0, (t("habitat.lives"), lines(" · ".join(habitat_name(t, each) for each in homes), told)))
    hunt = Button(f"capture::{species.id}", t("hunt.button"), "🔍", Style.GREEN, disabled=obstacle is not None)
    screen.rows.insert(
        0, [hunt, *(Button(f"habitat:{each}", t(f"habitat.name.{each}"), ICONS[each]) for each in homes)]
    )
    return screen


def _tally(t: Text, prospects: Prospects, found: list[Species]) -> str:
    return t("codex.caught", caught=sum(each.id in prospects.known for each in found), total=len(found))


def _row(t: Text, prospects: Prospects, species: Species) -> str:
    row = f"{'✅' if species.id in prospects.known else '▫️'} {face(t, species)} {plain(species.name)}"
    if species.id in prospects.rules.battle.banned_species:
        return f"{row} · {t('habitat.banned')}"
    if prospects.obstacle(species):
        return f"{row} · {t('habitat.locked', level=lead_needed(t.pack, species))}"
    return f"{row} · 🐾 {odds_text(t, prospects.one_in(species))}" if species.id in prospects.misses else row


def _option(species: Species) -> Option:
    return Option(f"species/{species.id}", species.name, emoji=ELEMENT_ICONS[species.elements[0]])
