"""Which exchanges a mercy player could have played better."""

from engine.combat.advice import Advice, Hindsight, total
from engine.combat.events import Event, Kind
from engine.combat.mercy.stats import BulletTerms, Terms
from engine.combat.mercy.view import MercyView
from engine.combat.mercy.volleys import Cell, within


def advise(past: Hindsight[MercyView]) -> Advice | None:
    """The slip made in the most exchanges. What standing orders picked is never the player's slip."""
    own, foe = past.side, 1 - past.side
    times = sorted({0, *(each.at for each in past.events)})
    views = dict(zip(times, past.views_at(times), strict=False))
    chose_deed = {at for at, view in views.items() if view.parties[own].chose_last_deed}
    chose_lane = {at for at, view in views.items() if view.parties[own].chose_last_lane}
    steered = [each for each in past.events if each.at in chose_deed]

    def count(kind: Kind, side: int) -> int:
        return sum(each.kind is kind and each.side == side for each in steered)

    rival = past.last_view.parties[foe]
    # A monster's lane is a roll, so only a duellist can be aimed at.
    aims = [Terms(*each.terms).aim for each in steered if each.kind is Kind.HIT and each.side == foe and rival.lv]
    bullets = [each for each in past.taken if each.kind is Kind.BULLET]
    struck = {each.at for each in bullets if rival.strike and BulletTerms(*each.terms).attack == rival.strike}
    slips = [
        Advice("mercy.struck", {"count": len(struck & chose_lane)}),
        Advice("mercy.no_lane", {"count": len(struck - chose_lane)}),
        Advice("mercy.broken", {"count": count(Kind.BROKEN, own)}),
        Advice("mercy.answered", {"count": len(_answers(past, foe) & chose_deed)}),
        _clear_lanes(past, views, [each for each in bullets if each.at in chose_lane]),
        Advice("mercy.wrong_acts", {"count": count(Kind.ACT, own)}),
        Advice("mercy.too_soon", {"count": count(Kind.REFUSE, foe)}),
        Advice("mercy.missed", {"count": count(Kind.MISS, foe)}),
        Advice("mercy.far", {"count": sum(aim == 1 < past.last_view.rules.best_aim for aim in aims)}),
    ]
    worst = max(slips, key=lambda each: each.figures["count"])
    if worst.figures["count"]:
        return worst
    was_spared = any(each.kind is Kind.SPARE and each.side == own for each in past.events)
    return Advice("mercy.spared", {}) if was_spared else None


def _answers(past: Hindsight[MercyView], side: int) -> set[int]:
    """The times at which a side's right ACT counted for more, because a FIGHT came from too far to break it."""
    usual = past.last_view.parties[1 - side].calm
    return {each.at for each in past.events if each.kind is Kind.CALM and each.side == side and each.amount > usual}


def _clear_lanes(past: Hindsight[MercyView], views: dict[int, MercyView], bullets: list[Event]) -> Advice:
    """Volleys that hit, for no gain, with a clear lane in reach. Events hold no volleys, so it takes the views."""
    broke = {each.at for each in past.events if each.kind is Kind.BROKEN and each.side != past.side}
    avoidable = set()
    for falls_at, view in zip(list(views)[1:], views.values(), strict=False):
        own = view.parties[past.side]
        if view.parties[1 - past.side].striking:  # which takes the clear lane away
            continue
        for lane in within(own.lane, own.reach):
            if all(beat[lane] in (Cell.EMPTY, Cell.GREEN) for beat in own.incoming):
                avoidable.add(falls_at)
    avoidable -= broke | _answers(past, past.side)
    hits = [each for each in bullets if each.at in avoidable]
    return Advice("mercy.clear_lane", {"count": len({each.at for each in hits}), "amount": total(hits)})
