"""What cost a tempo player the most."""

from collections import Counter

from engine.combat.advice import BLOWS, Advice, Hindsight, total
from engine.combat.events import Event, Kind
from engine.combat.moves import Move
from engine.combat.tempo.formula import effectiveness
from engine.combat.tempo.view import FEINT, TempoView

WORTH_TELLING = 0.1
"""Of the damage that the side took."""
RESISTED_SHARE, LEAST_RESISTED = 0.3, 3
A_HABIT = 2


def advise(past: Hindsight[TempoView]) -> Advice | None:
    if (broken := sum(each.kind is Kind.BREAK and each.side == past.side for each in past.events)) >= A_HABIT:
        return Advice("tempo.baited", {"count": broken})
    slips = [each for each in (_unguarded(past), _blocked(past), _kept_in(past)) if each]
    worst = max(slips, key=lambda each: each.figures["amount"], default=None)
    if worst and worst.figures["amount"] >= WORTH_TELLING * total(past.taken):
        return worst
    return _resisted(past)


def _resisted(past: Hindsight[TempoView]) -> Advice | None:
    """The player's choice of moves is faulted only for hits that they chose."""

    def too_many(key: str, hits: list[Event]) -> Advice | None:
        count = sum(each.edge < 1 for each in hits)
        enough = count >= max(LEAST_RESISTED, RESISTED_SHARE * len(hits))
        return Advice(f"tempo.{key}", {"count": count, "hits": len(hits)}) if enough else None

    dealt = past.dealt
    if not (overall := too_many("resisted", dealt)):
        return None
    presses = (view.corners[past.side].press for view in past.views_at(each.at for each in dealt))
    chosen = [hit for hit, press in zip(dealt, presses, strict=True) if press and hit in press.events]
    return too_many("picked_weak", chosen) or overall


def _move(past: Hindsight[TempoView], hit: Event) -> Move:
    return next(each for each in past.setup.sides[1 - hit.side].fighters[hit.by].moves if each.id == hit.ref)


def _unguarded(past: Hindsight[TempoView]) -> Advice | None:
    """Leaves out what no guard would have stopped."""
    blocked = {each.at for each in past.events if each.kind is Kind.BLOCK and each.side == past.side}
    raised = [each.at for each in past.events if each.kind is Kind.GUARD and each.side == past.side]
    cooldown = 1000 * past.last_view.rules.guard_cooldown_seconds
    hits = [
        each
        for each in past.taken
        if each.amount and each.at not in blocked and (move := _move(past, each)).windup_ms and not move.has("pierce")
        if not any(at < each.at < at + cooldown for at in raised)
    ]
    return (
        Advice("tempo.unguarded", {"count": len({each.at for each in hits}), "amount": total(hits)}) if hits else None
    )


def _blocked(past: Hindsight[TempoView]) -> Advice | None:
    """For a side that never feinted."""
    blocks = [each for each in past.events if each.kind is Kind.BLOCK and each.side != past.side]
    count = len({each.at for each in blocks})
    if count < A_HABIT or FEINT in past.presses:
        return None
    return Advice("tempo.blocked", {"count": count, "amount": total(blocks)})


def _kept_in(past: Hindsight[TempoView]) -> Advice | None:
    """The creature that took the most from strong hits which a standing team-mate is not weak to."""
    team = past.setup.sides[past.side].fighters
    standing = {slot for slot, each in enumerate(team) if each.health}
    costs = Counter[tuple[int, int]]()
    for each in (each for each in past.events if each.side == past.side):
        if each.kind is Kind.FAINT:
            standing.discard(each.slot)
        elif each.kind in BLOWS and each.edge > 1:
            for mate in sorted(standing):
                if effectiveness(_move(past, each).element, team[mate].elements, past.last_view.rules) <= 1:
                    costs[each.slot, mate] += each.amount
    if not costs:
        return None
    (((own, mate), amount),) = costs.most_common(1)
    return Advice("tempo.kept_in", {"own": own, "mate": mate, "amount": amount})
