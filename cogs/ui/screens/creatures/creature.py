"""An owned creature, in a line or in full."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from cogs.ui.form import Form, Question
from cogs.ui.markup import ELEMENT_COLOURS, ELEMENT_ICONS, icons, plain
from cogs.ui.navigation import home_button, share_button
from cogs.ui.pictures.cards import creature_picture
from cogs.ui.screen import Button, Option, Screen, lines
from cogs.ui.screens.creatures.moves import move_name
from cogs.ui.screens.creatures.verdict import nature_line, raw_rolls, roll_facts, verdict_lines
from cogs.ui.text import Text
from cogs.ui.traits import trait_line
from engine.combat.stats import MAX_IV, MAX_LEVEL, Rolls, Stats
from engine.content.pack.model import Species
from engine.content.rules.model import Rules
from engine.game.creatures.growth import xp_to_pass
from engine.game.creatures.names import RADIANT_MARK
from engine.game.creatures.ownership import Creature


def sparkle(radiant: bool) -> str:
    return f" {RADIANT_MARK}" if radiant else ""


def face(t: Text, species: Species) -> str:
    """Its portrait, once that has arrived, and its elements."""
    return t.emojis.portrait(species.id) + icons(species.elements)


def creature_line(t: Text, creature: Creature, banned: Collection[str] = ()) -> str:
    level = t("creature.level", level=creature.level)
    marks = sparkle(creature.radiant) + (" ❤️" if creature.favourite else "")
    if creature.species.id in banned:
        marks += f" {t('creature.banned')}"
    return f"`#{creature.number}` {face(t, creature.species)} **{plain(creature.name)}** {level}{marks}"


def candidate_options(t: Text, creatures: Sequence[Creature]) -> list[Option]:
    """With what tells two of a species apart."""
    return [
        option._replace(
            description=" · ".join([t("creature.level", level=each.level), *roll_facts(t, each.species.id, each.rolls)])
        )
        for option, each in zip(creature_options(creatures), creatures, strict=True)
    ]


def creature_options(creatures: Iterable[Creature]) -> list[Option]:
    return [
        Option(
            str(each.number),
            f"#{each.number} {each.name}{sparkle(each.radiant)}",
            emoji=ELEMENT_ICONS[each.species.elements[0]],
        )
        for each in creatures
    ]


def stat_lines(t: Text, stats: Stats, rolls: Rolls) -> str:
    return "\n".join(
        f"`{t(f'stat_short.{stat}'):<4}{value:>4}` {t.emojis.bar(iv, MAX_IV, 5, 'green')} {iv}"
        for stat, value, iv in zip(Stats._fields, stats, rolls.ivs, strict=True)
    )


def sell_button(t: Text, number: int = 0) -> Button:
    return Button(f"market:chosen:{number}" if number else "market:choose", t("market.button.sell"), "🪙")


def browsing_row(t: Text, number: int) -> list[Button]:
    return [Button(f"compare:{number}", t("compare.button"), "⚖️"), Button("collection", t("button.collection"), "🗂️")]


def creature_screen(
    t: Text, creature: Creature, rules: Rules, note: str | None = None, *, frame: str = "", best: bool = False
) -> Screen:
    species, number = creature.species, creature.number
    kind = " ".join(t.element(element) for element in species.elements)
    heart = Button(
        f"favourite:{number}:{int(not creature.favourite)}",
        t("button.unfavourite" if creature.favourite else "button.favourite"),
        "❤️",
    )
    return Screen(
        title=f"#{number} {plain(creature.name)}{sparkle(creature.radiant)}{' ❤️' if creature.favourite else ''}",
        body=lines(
            note,
            f"**{plain(species.name)}** · {t('creature.level', level=creature.level)} · {kind}",
            _experience(t, creature),
            trait_line(t, species.trait, rules) or None,
            t("card.radiant_line") if creature.radiant else None,
            *verdict_lines(t, species.id, creature.rolls, best=best),
            f"-# {raw_rolls(t, creature.rolls)} · {nature_line(t, creature.rolls.nature)}",
        ),
        fields=[
            (t("creature.stats_heading"), stat_lines(t, creature.stats, creature.rolls)),
            (t("creature.moves_heading"), " · ".join(move_name(t, move) for move in creature.moves)),
        ],
        rows=[
            [
                Button(f"moves:{number}", t("button.moves"), "📖"),
                Button(f"orders:{number}", t("button.orders"), "📋"),
            ],
            [heart, share_button(t, "creature", number)],
            browsing_row(t, number),
            [Button(f"rename:{number}", t("creature.rename"), "✏️"), sell_button(t, number)],
            [Button(f"release:{number}", t("button.release"), "👋"), home_button(t)],
        ],
        colour=ELEMENT_COLOURS[species.elements[0]],
        picture=creature_picture(t, creature, frame),
    )


def rename_form(t: Text, number: int) -> Form:
    name = Question("name", t("creature.nickname"), hint=t("creature.nickname_hint"), required=False)
    return Form(f"rename:{number}", t("creature.rename"), [name])


def public_creature_screen(
    t: Text, creature: Creature, rules: Rules, note: str | None = None, *, frame: str = "", best: bool = False
) -> Screen:
    """For other members: without its moves, which a challenge keeps secret."""
    screen = creature_screen(t, creature, rules, note, frame=frame)
    return replace(screen, fields=[each for each in screen.fields if each[0] != t("creature.moves_heading")], rows=[])


def _experience(t: Text, creature: Creature) -> str | None:
    needed = xp_to_pass(creature.level)
    return (
        f"{t.emojis.bar(creature.xp, needed, 5, 'gold')} {creature.xp}/{needed} XP"
        if creature.level < MAX_LEVEL
        else None
    )
