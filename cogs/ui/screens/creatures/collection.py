"""A page of a collection, and the words for a filter."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from cogs.ui.form import Form, Question
from cogs.ui.markup import inert, plain
from cogs.ui.pager import pager
from cogs.ui.screen import Button, Menu, Option, Screen, lines
from cogs.ui.screens.creatures.creature import creature_line, creature_options
from cogs.ui.screens.creatures.verdict import RAW_SORTS, roll_facts
from cogs.ui.text import Text
from engine.combat.elements import Element
from engine.combat.stats import NATURES
from engine.content.pack.model import RARITIES
from engine.game.core.paging import Page
from engine.game.creatures.collection import Place
from engine.game.creatures.filters import TIERS, Filter
from engine.game.creatures.names import RADIANT_MARK
from engine.game.creatures.ownership import Creature

SWITCH_ICONS = {"duplicates": "👥", "radiants": RADIANT_MARK, "favourites": "❤️"}


def collection_screen(
    t: Text,
    page: Page[Creature],
    sort: str,
    only: Filter,
    banned: Collection[str],
    places: Mapping[int, Place],
    owner: tuple[int, str] | None,
) -> Screen:
    """`owner` is the user id and name of another member, whose creatures can only be looked at."""
    place = f"{owner[0]}:{sort}:{only.code}" if owner else f"{sort}:{only.code}"
    pick = Menu(f"peek:{owner[0]}" if owner else "inspect", t("collection.pick"), creature_options(page.items))
    sift = Button(f"sift:{owner[0] if owner else 0}:{sort}:{only.code}", t("filter.button"), "🎚️")
    raw = sort in RAW_SORTS or only.names_rolls
    nothing = t("collection.nothing_of_theirs" if owner else "collection.nothing")
    return Screen(
        title=t("collection.title", count=page.total),
        body=lines(
            t("collection.owner", name=inert(owner[1], 32)) if owner else None,
            filter_line(t, only),
            lines(*(collection_entry(t, each, banned, places.get(each.id), raw=raw) for each in page.items)) or nothing,
        ),
        footer=f"{t('page.of', page=page.number, last=page.last)} · {t(f'sort.{sort}')}",
        rows=[
            [pick] if page.items else [],
            [Menu(f"narrow:{owner[0] if owner else 0}:{sort}", t("collection.show"), _views(t, only))],
            [Menu("visit_member", t("collection.visit"), (), of_members=True)],
            pager(f"{'visit' if owner else 'collection'}:{place}", page),
            [sift] if owner else [sift, Button("missing", t("codex.missing"), "🔎")],
            [] if owner else [Button(f"tidy:{only.code}", t("tidy.button"), "🧹")],
        ],
    )


def filter_form(t: Text, route: str, only: Filter) -> Form:
    """Each question is named for a field of `Filter`."""

    def among(name: str, words: str, values: Iterable[str]) -> Question:
        options = [Option(each, t(f"{words}.{each}")) for each in values]
        return Question(name, t(f"filter.ask.{name}"), getattr(only, name), options, required=False)

    questions = [
        Question("min_ivs", t("filter.ask.min_ivs"), str(only.min_ivs or ""), longest=4, required=False),
        among("min_quality", "tier", TIERS),
        among("nature", "nature", NATURES),
        among("element", "element", (each.value for each in Element)),
        among("rarity", "rarity", RARITIES),
    ]
    return Form(route, t("filter.button"), questions)


def collection_entry(
    t: Text, creature: Creature, banned: Collection[str] = (), place: Place | None = None, *, raw: bool = False
) -> str:
    facts = roll_facts(t, creature.species.id, creature.rolls, raw=raw)
    species = [plain(creature.species.name)] if creature.name != creature.species.name else []
    tag = f" {t('market.mark')}" if place == "market" else ""
    facts += [t("collection.in_team")] * (place == "team")
    return f"{creature_line(t, creature, banned)}{tag}\n-# {' · '.join(species + facts)}"


def filter_line(t: Text, only: Filter) -> str | None:
    words = [
        *(t(f"filter.{name}") for name in SWITCH_ICONS if getattr(only, name)),
        only.species and plain(t.species(only.species)),
        only.element and t.element(only.element),
        only.strong_against and t("filter.strong_against", element=t.element(only.strong_against)),
        only.rarity and t(f"rarity.{only.rarity}"),
        only.nature and t(f"nature.{only.nature}"),
        t("filter.ivs", least=only.min_ivs, most=only.max_ivs) if (only.min_ivs, only.max_ivs) != (0, 100) else "",
        only.min_quality and t("filter.min_quality", tier=t(f"tier.{only.min_quality}")),
        only.max_quality and t("filter.max_quality", tier=t(f"tier.{only.max_quality}")),
    ]
    return f"🔎 {' · '.join(filter(None, words))}" if any(words) else None


def _views(t: Text, only: Filter) -> list[Option]:
    """Each option's value is the filter that it leads to. A switch keeps whatever was typed."""
    views = [Option("all", t("filter.everything"), emoji="🗂️")]
    for name, icon in SWITCH_ICONS.items():
        view = replace(
            only, duplicates=name == "duplicates", radiants=name == "radiants", favourites=name == "favourites"
        )
        views.append(Option(view.code, t(f"filter.{name}"), t(f"filter.about.{name}"), icon))
    return views
