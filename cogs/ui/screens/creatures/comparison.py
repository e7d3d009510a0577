"""Two creatures side by side."""

from cogs.ui.markup import inert, plain
from cogs.ui.screen import Button, Menu, Screen, lines
from cogs.ui.screens.creatures.creature import creature_line, creature_options
from cogs.ui.screens.creatures.verdict import nature_line, raw_rolls, short_verdict
from cogs.ui.text import Text
from engine.combat.stats import Stats, stats_at
from engine.game.creatures.comparing import Comparison
from engine.game.creatures.ownership import Creature

FIRST, SECOND, EQUAL = "🟦", "🟧", "➖"


def comparison_screen(t: Text, shown: Comparison, owner_id: int) -> Screen:
    own, other = shown.own, shown.other
    level = max(own.level, other.level)  # or the older creature would win every row
    first, second = (stats_at(each.species.base, level, each.rolls) for each in (own, other))
    stats = [
        _row(t(f"stat_short.{stat}"), f"{a} ({a_iv:>2})", f"{b} ({b_iv:>2})", a - b)
        for stat, a, b, a_iv, b_iv in zip(Stats._fields, first, second, own.rolls.ivs, other.rolls.ivs, strict=True)
    ]
    total = _row(t("compare.total"), f"{sum(first)}     ", f"{sum(second)}     ", sum(first) - sum(second))
    if shown.owner_name is None:
        whose, swap, back = None, f"compare:{own.number}", f"inspect:{own.number}"
    else:
        whose = f"-# {t('collection.owner', name=inert(shown.owner_name, 32))}"
        swap, back = f"compare:0:{owner_id}:{other.number}", f"peek:{owner_id}:{other.number}"
    options = [
        option._replace(description=f"{t('creature.level', level=each.level)} · {short_verdict(t, each.rolls)}")
        for option, each in zip(creature_options(shown.choices), shown.choices, strict=True)
    ]
    return Screen(
        title=t("compare.title"),
        body=lines(*_heading(t, FIRST, own), *_heading(t, SECOND, other), whose),
        fields=[(t("compare.stats", level=level), lines(*stats, total))],
        footer=t("compare.legend", first=FIRST, second=SECOND),
        rows=[[Menu(swap, t("compare.pick"), options)], [Button(back, t("button.back"))]],
    )


def _heading(t: Text, mark: str, creature: Creature) -> list[str]:
    species = f"{plain(creature.species.name)} · " if creature.name != creature.species.name else ""
    return [
        f"{mark} {creature_line(t, creature)}",
        f"-# {species}{short_verdict(t, creature.rolls)}",
        f"-# {raw_rolls(t, creature.rolls)}",
        f"-# {nature_line(t, creature.rolls.nature)}",
    ]


def _row(label: str, first: str, second: str, lead: int) -> str:
    return f"`{label:<4}{first:>9} {second:>9}` {FIRST if lead > 0 else SECOND if lead < 0 else EQUAL}"
