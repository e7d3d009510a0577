"""What one creature would do to another."""

from cogs.ui.battle.moments import blow_name
from cogs.ui.grown import form_mark, rolls_line
from cogs.ui.markup import edge_mark, icons, inert, plain
from cogs.ui.screen import Row, Screen, lines
from cogs.ui.screens.battles.formulas import working
from cogs.ui.screens.battles.replay import revision_name
from cogs.ui.text import Text
from engine.combat.estimates import Blow, Conditions
from engine.combat.registry import RULESETS
from engine.game.battles.calculator import Calculation


def calculation_screen(t: Text, found: Calculation) -> Screen:
    ruleset, counted = found.setup.ruleset, found.estimate.counted
    ignored = [each for each in _conditions(t, found.conditions) if each not in _conditions(t, counted)]
    notes = (
        t("calc.counted", conditions=", ".join(_conditions(t, counted))) if any(counted) else None,
        t("calc.ignored", conditions=", ".join(ignored), ruleset=t(f"ruleset.{ruleset}")) if ignored else None,
        t("calc.disguised") if found.disguised and RULESETS[ruleset].uses_growth else None,
        rolls_line(t, found.duel_rules) if found.duel_rules and RULESETS[ruleset].uses_growth else None,
        t("calc.averaged") if any(found.average) and RULESETS[ruleset].uses_growth else None,
    )
    return _screen(t, found, lines(*notes), t(f"calc.assumes.{ruleset}"), [])


def hit_screen(t: Text, found: Calculation, dealt: int, back: Row) -> Screen:
    return _screen(t, found, t("calc.dealt", amount=t.whole(dealt)), t("calc.as_it_stood"), [back])


def _screen(t: Text, found: Calculation, notes: str, assumes: str, rows: list[Row]) -> Screen:
    ruleset, estimate = found.setup.ruleset, found.estimate
    body = lines(
        _fighter(t, found, 0),
        t("calc.against", defender=_fighter(t, found, 1), hp=t.whole(estimate.target_hp)) + "\n",
        *(_range(t, found, blow) for blow in estimate.blows),
        f"\n{notes}" if notes else None,
    )
    setup, earlier = found.source or (found.setup, ())
    fields = [
        (t("calc.best", move=plain(blow_name(t, found.setup, blow.high))), working(t, setup, blow.high, earlier))
        for blow in estimate.blows[: estimate.formulas]
    ]
    footer = f"{assumes}\n{revision_name(t, found.revision, found.during)}"
    return Screen(t("calc.title", ruleset=t(f"ruleset.{ruleset}")), body, rows, fields=fields, footer=footer)


def _fighter(t: Text, found: Calculation, side: int) -> str:
    fighter = found.setup.sides[side].fighters[0]
    named = f"{icons(fighter.elements)} **{inert(found.names[side], 24)}**"
    if not RULESETS[found.setup.ruleset].uses_growth:
        return named
    average = f" {t('calc.average')}" if found.average[side] else ""
    marks = named + average, t("creature.level", level=fighter.level), form_mark(t, fighter, found.setup.ruleset)
    return " · ".join(filter(None, marks))


def _conditions(t: Text, conditions: Conditions) -> list[str]:
    return [
        t(f"calc.condition.{name}", value=t(f"status.{value}") if isinstance(value, str) else f"{value:+}")
        for name, value in conditions._asdict().items()
        if value
    ]


def _range(t: Text, found: Calculation, blow: Blow) -> str:
    low, high = max(0, blow.low.amount), max(0, blow.high.amount)
    shares = [round(100 * amount * blow.hits / found.estimate.target_hp) for amount in (low, high)]
    name, hits = plain(blow_name(t, found.setup, blow.high)), f" ×{blow.hits}" if blow.hits > 1 else ""
    head = f"{name}: **{_span(t, low, high)}**{hits} {edge_mark(blow.high.edge)}"
    critical = f" · {t('calc.critical', amount=t.whole(blow.critical.amount))}" if blow.critical and high else ""
    return f"{head}\n└ {t('calc.share', share=_span(t, *shares))}{critical}"


def _span(t: Text, low: int, high: int) -> str:
    return t.whole(low) if low == high else f"{t.whole(low)}–{t.whole(high)}"
