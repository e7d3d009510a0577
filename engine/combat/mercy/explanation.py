"""How a FIGHT or a bullet came about, by version."""

from engine.combat.events import Event, Kind
from engine.combat.explanations import Hit, Step, damage, equals, named, sourced
from engine.combat.rounding import round_half_up


def version_1(hit: Hit) -> list[Step]:
    return _bullet(hit.event) if hit.event.kind is Kind.BULLET else _fight(hit.event)


def _fight(event: Event) -> list[Step]:
    at, df, roll, aim = event.terms
    figures = {"at": at, "df": df, "roll": roll, "aim": aim}
    return [
        *(sourced("{figure}", f"fight_{name}", figure=figure) for name, figure in figures.items()),
        Step("({at}−{df}+{roll})×{aim}", figures=figures),
        equals((at - df + roll) * aim),
        named("→", event.amount, "rounded"),
        damage(event.amount) if event.amount > 0 else Step(key="too_weak"),
    ]


def _bullet(event: Event) -> list[Step]:
    attack, bonus, df = event.terms
    figures = {"attack": attack, "bonus": bonus, "df": df, "stopped": round_half_up(df / 5)}
    left = attack + bonus - figures["stopped"]
    return [
        sourced("{figure}", "bullet", figure=attack),
        sourced("{figure}", "bullet_bonus", figure=bonus),
        sourced("{was}/5 → {figure}", "bullet_stopped", was=df, figure=figures["stopped"]),
        Step("{attack}+{bonus}−{stopped}", figures=figures),
        equals(left),
        *([named("→", event.amount, "least")] if left < 1 else []),
        damage(event.amount),
    ]
