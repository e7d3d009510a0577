"""Moves in words."""

from cogs.ui.markup import ELEMENT_ICONS, plain
from cogs.ui.screen import Option
from cogs.ui.text import Text
from engine.combat.moves import FOE_STAGES, OWN_STAGES, Effect, Move


def move_name(t: Text, move_id: str) -> str:
    return f"{ELEMENT_ICONS[t.pack.moves[move_id].element]}\u00a0{plain(t.move(move_id))}"


def move_facts(t: Text, move: Move) -> str:
    facts = [t("move.power", power=move.power, category=t(f"category.{move.category}"))] if move.power else []
    facts.append(t("move.cooldown", seconds=t.number(move.cooldown_ms / 1000)))
    if move.windup_ms:
        facts.append(t("move.windup", seconds=t.number(move.windup_ms / 1000)))
    if move.accuracy < 100:
        facts.append(t("move.accuracy", percent=move.accuracy))
    return " · ".join([*facts, *(_effect(t, effect) for effect in move.effects)])


def move_entry(t: Text, move_id: str) -> str:
    return f"**{move_name(t, move_id)}**\n-# {move_facts(t, t.pack.moves[move_id])}"


def move_option(t: Text, move_id: str, *, chosen: bool = False) -> Option:
    move = t.pack.moves[move_id]
    return Option(move_id, t.move(move_id), move_facts(t, move), ELEMENT_ICONS[move.element], chosen)


def _effect(t: Text, effect: Effect) -> str:
    name, value, chance = effect
    if name in OWN_STAGES or name in FOE_STAGES:
        stat = t(f"stat_short.{name.removeprefix('foe_')}")
        text = t("effect.own_stage" if name in OWN_STAGES else "effect.foe_stage", stat=stat, value=value)
    else:
        text = t(f"effect.{name}", value=value, seconds=t.number(value / 1000))
    return text if chance == 100 else f"{text} ({chance}%)"
