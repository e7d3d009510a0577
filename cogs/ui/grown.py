"""What a battle at a set level makes of a creature, in words."""

from collections.abc import Iterable

from cogs.ui.markup import icons, plain
from cogs.ui.screen import lines
from cogs.ui.text import Text
from engine.combat.registry import RULESETS
from engine.combat.setup import Fighter
from engine.content.rules.admission import barring_rule
from engine.content.rules.model import Rules
from engine.game.creatures.ownership import Creature


def form_mark(t: Text, fighter: Fighter, ruleset: str, *, brief: bool = False) -> str | None:
    """None for a creature that fights just as it is. A `brief` one leaves what it loses to `handicap_line`."""
    if not (RULESETS[ruleset].uses_growth and (fighter.form or fighter.handicap)):
        return None
    what = t("duel.form.as", form=plain(t.species(fighter.form))) if fighter.form else t("duel.loan")
    return (
        t("duel.form.less", what=what, percent=t.number(fighter.handicap)) if fighter.handicap and not brief else what
    )


def handicap_line(t: Text, fighters: Iterable[Fighter], rules: Rules) -> str | None:
    if not RULESETS[rules.ruleset].uses_growth:
        return None
    weakened, told = [each for each in fighters if each.handicap], []
    if any(each.form for each in weakened):
        told.append(t("duel.form.handicaps", evolution=t.number(rules.entry.evolution_percent)))
    if not all(each.form for each in weakened):
        told.append(t("duel.form.loan_handicap", loan=t.number(rules.entry.loan_percent)))
    return " ".join(told) or None


def rolls_line(t: Text, rules: Rules) -> str | None:
    """None if rolls count in full."""
    weight = rules.entry.rolls_weight
    return None if weight == 100 else t("duel.rolls_count", percent=weight) if weight else t("duel.evened")


def duellist(t: Text, creature: Creature, rules: Rules) -> Fighter | None:
    """None where a member's own creatures, or their forms, count for nothing."""
    counts = rules.entry.creatures == "own" and RULESETS[rules.ruleset].uses_growth
    return creature.duellist(t.pack, rules) if counts and not barring_rule(t.pack, rules, creature.species) else None


def form_line(t: Text, creature: Creature, rules: Rules) -> str | None:
    if not ((fighter := duellist(t, creature, rules)) and (mark := form_mark(t, fighter, rules.ruleset, brief=True))):
        return None
    return f"-# {t('duel.form.duels', mark=mark)} {icons(fighter.elements)}"


def duel_field(t: Text, creature: Creature, rules: Rules) -> list[tuple[str, str]]:
    """Its form, and its moves in their standing order."""
    if not (fighter := duellist(t, creature, rules)):
        return []
    names = [plain(t.move(move.id)) for move in fighter.moves]
    held = ", ".join(name for index, name in enumerate(names) if index not in fighter.orders)
    mark, form = form_mark(t, fighter, rules.ruleset, brief=True), plain(t.species(fighter.form or fighter.species))
    body = lines(
        mark and f"{icons(fighter.elements)} {t('duel.form.fights', mark=mark)}",
        f"-# {t('creature.unevolved', percent=t.number(fighter.handicap), form=form)}" if fighter.handicap else None,
        f"📋 {' › '.join(names[index] for index in fighter.orders)}",
        t("orders.held", moves=held) if held else None,
        (rolls := rolls_line(t, rules)) and f"-# {rolls}",
    )
    return [(t("duel.form.heading", level=fighter.level), body)]
