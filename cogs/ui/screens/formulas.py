"""A hit's formula with its numbers filled in, one step a line."""

from babel import numbers

from cogs.ui.screen import lines
from cogs.ui.text import Text
from engine.combat.events import Event, Kind
from engine.combat.formation import formula as formation
from engine.combat.formation.parameters import FormationParameters
from engine.combat.mercy import stats as mercy
from engine.combat.rounding import round_half_up
from engine.combat.setup import Parameters
from engine.combat.tempo import formula as tempo
from engine.combat.tempo.parameters import TempoParameters


def working(t: Text, rules: Parameters, hit: Event, guard: float = 1) -> str:
    """`guard` is the factor of a guard that the hit met."""
    if not hit.terms:
        return t("formula.missed")
    if isinstance(rules, TempoParameters):
        return _tempo(t, rules, hit, guard)
    if isinstance(rules, FormationParameters):
        return _formation(t, hit)
    return _bullet(t, hit) if hit.kind is Kind.BULLET else _fight(t, hit)


def _tempo(t: Text, rules: TempoParameters, hit: Event, guard: float) -> str:
    terms = tempo.Terms(*hit.terms)
    level, power, attack, defense = (_figure(t, each) for each in terms[:4])
    base, full = tempo.base_damage(*terms[:4]), tempo.damage(hit.terms, hit.edge, rules.damage_scale)
    factors = {
        "stab": terms.stab,
        "edge": hit.edge,
        "critical": terms.critical,
        "burn": terms.burn,
        "roll": terms.roll,
        "scale": rules.damage_scale,
    }
    shown = [
        t("formula.tempo", level=level, power=power, attack=attack, defense=defense),
        f"`(2×{level}/5+2)×{power}×√({attack}/{defense})/50+2`",
        _step(t, f"→ {base}", "floored"),
        *_product(t, base, factors, full),
    ]
    if guard != 1 and full:
        full = max(1, round_half_up(full * guard))
        shown += [_step(t, f"× {_figure(t, guard)}", "guard"), _step(t, f"→ {full}", "rounded")]
    return lines(*shown, _shield(t, full, hit), t("formula.damage", amount=hit.amount))


def _formation(t: Text, hit: Event) -> str:
    terms = formation.Terms(*hit.terms)
    attack, defense = _figure(t, terms.attack), _figure(t, terms.defense)
    base, full = formation.base_damage(terms.attack, terms.defense), formation.damage(hit.terms, hit.edge)
    factors = {
        "edge": hit.edge,
        "critical": terms.critical,
        "roll": terms.roll / 1000,
        "skill": terms.skill,
        "focus": terms.focus,
        "cover": terms.cover,
        "weakened": terms.weakened,
    }
    return lines(
        t("formula.formation", attack=attack, defense=defense),
        f"`{attack}²/({attack}+{defense})`",
        f"`= {_figure(t, base)}`",
        *_product(t, base, factors, full),
        _shield(t, full, hit),
        t("formula.damage", amount=hit.amount),
    )


def _fight(t: Text, hit: Event) -> str:
    terms = mercy.Terms(*hit.terms)
    at, df, roll, aim = (_figure(t, each) for each in terms)
    return lines(
        t("formula.fight", at=at, df=df, roll=roll, aim=aim),
        f"`({at}−{df}+{roll})×{aim}`",
        f"`= {_figure(t, (terms.at - terms.df + terms.roll) * terms.aim)}`",
        _step(t, f"→ {hit.amount}", "rounded"),
        t("formula.damage", amount=hit.amount) if hit.amount > 0 else t("formula.too_weak"),
    )


def _bullet(t: Text, hit: Event) -> str:
    terms = mercy.BulletTerms(*hit.terms)
    attack, bonus, df = (_figure(t, each) for each in terms)
    stopped = round_half_up(terms.df / 5)
    left = terms.attack + terms.bonus - stopped
    return lines(
        t("formula.bullet", attack=attack, bonus=bonus, df=df, stopped=stopped),
        f"`{attack}+{bonus}−{stopped}`",
        f"`= {_figure(t, left)}`",
        _step(t, f"→ {hit.amount}", "least") if left < 1 else None,
        t("formula.damage", amount=hit.amount),
    )


def _product(t: Text, base: float, factors: dict[str, float], result: int) -> list[str]:
    """A factor of 1 is left out, but for the roll."""
    shown = []
    for name, factor in factors.items():
        base *= factor
        if factor != 1 or name == "roll":
            shown.append(_step(t, f"× {_figure(t, factor)}", name))
    raised = result > round_half_up(base)
    return [*shown, f"`= {_figure(t, base)}`", _step(t, f"→ {result}", "least" if raised else "rounded")]


def _shield(t: Text, full: int, hit: Event) -> str | None:
    """Events do not store what a shield took: it is what is missing from the hit."""
    return _step(t, f"− {full - hit.amount}", "shield") if full > hit.amount else None


def _step(t: Text, arithmetic: str, name: str) -> str:
    return f"`{arithmetic}` {t(f'formula.step.{name}')}"


def _figure(t: Text, value: float) -> str:
    return numbers.format_decimal(value, "0.####", locale=t.language.replace("-", "_"))
