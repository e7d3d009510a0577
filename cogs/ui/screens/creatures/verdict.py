"""A creature's rolls, as a judgement and as they are."""

from cogs.ui.markup import plain
from cogs.ui.text import Text
from engine.combat.stats import NATURES, Rolls, Stats
from engine.game.creatures.verdicts import nature_fit, percentile

MARKS = ((95, "🌟"), (70, "⭐"), (0, "🎲"))
RAW_SORTS = ("ivs", "quality")
FIT_MARKS = {"suits": " 👍", "neutral": "", "hinders": " 👎"}


def verdict_lines(t: Text, species_id: str, rolls: Rolls, *, best: bool = False) -> list[str]:
    """`best`: of the several of its species that the reader owns."""
    percent = percentile(rolls)
    mark = next(mark for least, mark in MARKS if percent >= least)
    verdict = f"{mark} {t('verdict.rolls', count=percent)}"
    nature = t(f"verdict.nature.{_fit(t, species_id, rolls)}", nature=t(f"nature.{rolls.nature}"))
    return [*[t("verdict.best", species=plain(t.species(species_id)))] * best, verdict, nature]


def short_verdict(t: Text, rolls: Rolls) -> str:
    return t("verdict.short", count=percentile(rolls))


def roll_facts(t: Text, species_id: str, rolls: Rolls, *, raw: bool = False) -> list[str]:
    """For a list. One that is sorted or filtered by IVs or quality shows them `raw`."""
    nature = t(f"nature.{rolls.nature}") + FIT_MARKS[_fit(t, species_id, rolls)]
    if raw:
        return [t("collection.ivs", percent=rolls.iv_percent), t(f"tier.{rolls.tier}"), nature]
    return [short_verdict(t, rolls), nature]


def raw_rolls(t: Text, rolls: Rolls) -> str:
    quality = t("verdict.quality", tier=t(f"tier.{rolls.tier}"), quality=t.number(rolls.quality / 1000))
    return f"{t('collection.ivs', percent=rolls.iv_percent)} · {quality}"


def nature_effect(t: Text, nature: str) -> str:
    raised, lowered = (t(f"stat.{Stats._fields[index]}") for index in NATURES[nature])
    return t("creature.neutral") if raised == lowered else t("creature.nature_effect", raised=raised, lowered=lowered)


def nature_line(t: Text, nature: str) -> str:
    return f"{t(f'nature.{nature}')} {nature_effect(t, nature)}"


def _fit(t: Text, species_id: str, rolls: Rolls) -> str:
    species = t.pack.species.get(species_id)
    return nature_fit(t.pack, species, rolls.nature) if species else "neutral"
