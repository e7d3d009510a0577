"""tempo's panel."""

import functools
from typing import NamedTuple

from cogs.live.answers import about, knockout_line, log_lines, result_line
from cogs.live.painters.tempo_buttons import NAMED_SWITCHES, controls
from cogs.live.panel import Panel, owner, percent, small
from cogs.ui.battle.log import status_word
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import BLANK, ELEMENT_ICONS, edge_mark, inert, plain, seconds
from cogs.ui.screen import lines
from cogs.ui.screens.creatures.moves import move_facts
from cogs.ui.text import Text
from cogs.ui.widths import LINE, SMALL_LINE, best_fit, fitted, width
from engine.combat.events import Kind
from engine.combat.kernel import Battle
from engine.combat.moves import Move
from engine.combat.tempo.state import Press
from engine.combat.tempo.view import FEINT, GUARD, SWITCH, CornerView, TempoView

BAR_CELLS = 4
DOT = " · "
WORTH_A_CUT = 20
"""Pixels. An ellipsis is about as wide as two letters, so a short cut gains nothing."""
DROPPED_FOR_MS, FEINT_TOLD_FOR_MS = 4000, 5000
Stages = tuple[tuple[str, int], ...]


def paint(view: TempoView, scene: Scene, battle: Battle) -> Panel:
    """The middle tells what is coming and what to do or, with nothing to do, what has happened."""
    t, own, foe = scene.t, view.corners[scene.side], view.corners[scene.foe]
    knockout, guards = knockout_line(scene, battle), foe.guards
    own_news, foe_news = [], []
    blow = "own_blow" if _was_tapped(own, battle.now) else "auto_blow"
    guessing = view.can_bait(scene.side) and guards.chances
    if foe.winding:
        middle = [_coming(scene, "threat", scene.foe, foe), small(_remedy(scene, view, foe.winding))]
        if own.winding and not own.feinting:  # the warning has its line, so it is told beside its creature
            own_news = [t(f"tempo.{blow}_aside", move=inert(t.move(own.winding.id), 24), wait=seconds(own.lands_in))]
            foe_news = [t("tempo.habit_aside", times=guards.times, chances=guards.chances)] if guessing else []
    else:
        coming = _coming(scene, blow, scene.side, own) if own.winding and not own.feinting else None
        answered = own.press.move.id if own.press and own.press.move and own.press.events else ""
        middle = [coming or t("tempo.no_threat"), *log_lines(scene, battle, 1, answered)]
        if guessing and not knockout:
            middle[1] = small(t("tempo.habit", times=guards.times, chances=guards.chances))
    shown = [*_corner(scene, view, scene.foe, foe_news), *middle, *_corner(scene, view, scene.side, own_news)]
    news = _dropped_switch(scene, own, battle) or (knockout if foe.winding and not own_news else "")
    answer = _answer(scene, own, battle.now)
    untapped = answer == t("answer.none")  # which says that it fights by itself
    rows, (chief, lesser) = controls(scene, view, auto=not untapped)
    log = [chief, news] if news else [lesser, chief]  # a kind of battle with room for one line keeps the last
    gist = small(t("tempo.note.auto")) if untapped else ""
    return Panel(shown, answer, log, rows, danger=bool(foe.winding), gist=gist)


def spectate(view: TempoView, scene: Scene, battle: Battle) -> list[str]:
    blows = [_coming(scene, "winding", side, each) for side, each in enumerate(view.corners) if each.winding]
    blows = blows or [scene.t("tempo.no_threat")]
    return [*_corner(scene, view, 0, []), *_corner(scene, view, 1, []), *[*blows, BLANK][:2]]


def explain(view: TempoView, scene: Scene) -> list[str]:
    t, rules, own = scene.t, view.rules, view.corners[scene.side]
    moves = [
        f"{ELEMENT_ICONS[move.element]} **{plain(t.move(move.id))}** {edge_mark(edge) if move.power else ''}\n"
        f"{small(move_facts(t, move))}"
        for move, _, edge in own.moves
    ]
    guard = t(
        "tempo.help.guard",
        seconds=t.number(rules.guard_seconds),
        heavy=round(100 * (1 - rules.guard_windup_factor)),
        light=round(100 * (1 - rules.guard_factor)),
        pause=t.number(rules.guard_pause_seconds),
        wait=t.number(rules.guard_cooldown_seconds),
    )
    feint = t("tempo.help.feint", count=rules.guard_break_stages)
    switch = t("tempo.help.switch", wait=t.number(rules.switch_cooldown_seconds)) if len(own.team) > 1 else None
    return [
        t("tempo.help.screen"),
        *(lines(*moves[at : at + 2], t("tempo.help.edges")) for at in range(0, len(moves), 2)),
        lines(guard, switch),
        t("tempo.help.windup", bonus=rules.windup_bonus_percent),
        feint,
    ]


def _corner(scene: Scene, view: TempoView, side: int, news: list[str]) -> list[str]:
    corner = view.corners[side]
    slot, creature = corner.active, corner.team[corner.active]
    bar, share = scene.t.emojis.bar(creature.hp, creature.max_hp, BAR_CELLS), percent(creature.hp, creature.max_hp)
    portraits, states = scene.portraits(side), [*news, *_conditions(scene, view, side)]
    bench = [each.hp for each in corner.team]
    bench[slot] = -1
    lineup = scene.kept((_lineup, side), lambda: _lineup(scene, side, corner), (bench, portraits))
    line = _line(scene.t, lineup, states, (*corner.stages.items(),))
    return [_head(portraits[slot], bar, scene.label(side, slot), share), line]


@functools.lru_cache(maxsize=1024)
def _head(portrait: str, bar: str, name: str, share: str) -> str:
    return fitted(lambda limit: f"{portrait} {bar} **{inert(name, limit)}** {share}")


class _Lineup(NamedTuple):
    """How a corner's line may begin. It changes only with a switch, or as portraits arrive."""

    starts: tuple[tuple[str, float], ...]
    """Longest first, each with the room that it leaves."""
    who: str


def _lineup(scene: Scene, side: int, corner: CornerView) -> _Lineup:
    t = scene.t
    numbered = scene.seat is not None and side == scene.side and len(corner.team) > NAMED_SWITCHES
    mates = " ".join(
        f"{slot + 1 if numbered else ''}{scene.portrait(side, slot)}"
        + percent(each.hp, each.max_hp).rstrip("%" * numbered)
        for slot, each in enumerate(corner.team)
        if slot != corner.active
    )
    full_who, who = f"**{owner(scene, side)}**", f"**{owner(scene, side, 8)}**"
    if width(full_who) - width(who) < WORTH_A_CUT:
        who = full_who
    elements = "/".join([t(f"element.{each}") for each in corner.team[corner.active].elements])
    level = t("creature.level", level=scene.record.setup.sides[side].fighters[corner.active].level)
    bench = mates and t("tempo.bench", mates=mates)
    forms = (
        (full_who, f"{elements} {level}", bench),
        (full_who, elements, bench),
        (full_who, level, bench),
        (full_who, bench),
        (full_who, mates),
        (who, mates),
    )
    starts = [DOT.join(filter(None, each)) for each in forms]
    return _Lineup(tuple([(each, SMALL_LINE - width(each)) for each in starts]), who)


def _line(t: Text, lineup: _Lineup, states: list[str], stages: Stages) -> str:
    """A crowded line drops its level, its elements, its lesser conditions and last its bench: never half a number."""
    figures, trends = _stage_words(t, stages)
    needed = width(end := DOT.join(["", *states, *figures]))
    for start, room in lineup.starts:
        if needed <= room:
            return small(start + end)
    conditions = ["", *states, *trends]
    for kept in range(len(conditions), 1, -1):
        if width(end := DOT.join(conditions[:kept])) <= room:
            return small(start + end)
    return best_fit(small(lineup.who + DOT.join(conditions[:2])), small(lineup.who))


@functools.lru_cache(maxsize=512)
def _stage_words(t: Text, stages: Stages) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """With their figures, and as ups and downs."""
    trends = (t(f"tempo.{'raised' if stage > 0 else 'lowered'}.{stat.removeprefix('sp_')}") for stat, stage in stages)
    return tuple(f"{t(f'stat.{stat}')} {stage:+}" for stat, stage in stages), (*dict.fromkeys(trends),)


def _conditions(scene: Scene, view: TempoView, side: int) -> list[str]:
    corner, other = view.corners[side], view.corners[1 - side]
    t, creature, told = scene.t, corner.team[corner.active], []
    if creature.status:
        told.append(f"{status_word(t, creature.status)} {seconds(creature.status_left)}")
    if corner.guard_left:
        key = "guarding" if other.winding and other.lands_in < corner.guard_left else "blocking"
        told.append(
            t(f"tempo.{key}", wait=seconds(corner.guard_left), light=round(100 * (1 - view.rules.guard_factor)))
        )
    if corner.shield:
        told.append(t("tempo.shield", amount=corner.shield))
    return told


def _was_tapped(own: CornerView, now: int) -> bool:
    """Its wind-up came of the latest press, and not of standing orders."""
    press, move = own.press, own.winding
    return bool(press and move and press.events and press.began_windup(now + own.lands_in - move.windup_ms))


def _coming(scene: Scene, key: str, side: int, corner: CornerView) -> str:
    assert corner.winding
    values = {
        "move": inert(scene.t.move(corner.winding.id), 24),
        "wait": seconds(corner.lands_in),
        "portrait": scene.portrait(side, corner.active),
    }
    full = scene.t(f"tempo.{key}", **values)
    if width(full) <= LINE:
        return full
    return best_fit(full.replace("**", ""), scene.t(f"tempo.{key}_brief", **values))


def _remedy(scene: Scene, view: TempoView, move: Move) -> str:
    """What can be done about the foe's wind-up."""
    t, own, foe = scene.t, view.corners[scene.side], view.corners[scene.foe]
    if move.power and not next(each.edge for each in foe.moves if each.move is move):
        return t("tempo.remedy.harmless")
    stoppable = move.power and not move.has("pierce")
    if stoppable and (own.guard_left > foe.lands_in or (own.braced and own.held_for <= foe.lands_in)):
        return t("tempo.remedy.covered")
    if stoppable and view.can_guard(scene.side):
        times, chances = foe.feints.times, foe.feints.chances
        return t("tempo.remedy.guard_or_not" if times else "tempo.remedy.guard", times=times, chances=chances)
    has_mate = sum(bool(each.hp) for each in own.team) > 1
    may_switch = has_mate and max(own.switch_in, own.held_for, own.paused_for) < foe.lands_in
    why = t(f"tempo.remedy.{'unguardable' if not stoppable else 'too_early' if own.guard_left else 'too_late'}")
    return t("tempo.remedy.switch" if may_switch else "tempo.remedy.endure", why=why)


def _dropped_switch(scene: Scene, own: CornerView, battle: Battle) -> str:
    """For a moment after a tap takes the place of a switch that was queued."""
    if (tap := battle.commands.last_by(scene.seat)) < 0 or (earlier := battle.commands.last_by(scene.seat, tap)) < 0:
        return ""
    if (before := battle.commands[earlier].action)[0] != SWITCH or before == own.queued:
        return ""
    if battle.now - battle.commands[tap].at > DROPPED_FOR_MS or battle.commands[tap].action[0] == SWITCH:
        return ""
    if (slot := int(before[1:])) == own.active or not own.team[slot].hp:
        return ""
    return fitted(lambda limit: small(scene.t("tempo.switch_off", name=scene.name(scene.side, slot, limit))))


def _answer(scene: Scene, own: CornerView, now: int) -> str:
    if not (press := own.press):
        return scene.t("answer.none")
    action, move, events = press
    if action == FEINT:
        is_old = events and now - events[-1].at > FEINT_TOLD_FOR_MS
        return scene.t("answer.none") if is_old and not own.feinting else _feint_answer(scene, own, press)
    if action == GUARD:
        name, wait = scene.t("tempo.guard"), own.guard_in
    elif move:
        name, wait = scene.t.move(move.id), next((each.ready_in for each in own.moves if each.move is move), 0)
        wait = max(wait, own.lands_in) if move.windup_ms else wait
    else:
        name, wait = scene.label(scene.side, int(action[1:])), own.switch_in
    wait = max(wait, own.paused_for)
    if own.queued == action and own.held_for:
        return about(scene, "held", name, wait=seconds(max(wait, own.held_for)))
    if own.queued == action:
        return about(scene, "queued", name, wait=seconds(wait)) if wait else about(scene, "next", name)
    if action[0] == SWITCH:
        return about(scene, "switched", name) if int(action[1:]) == own.active else scene.t("answer.none")
    if action == GUARD:
        return _guard_answer(scene, own, press)
    if not events:
        return about(scene, "dropped", name)
    if events[-1].kind is Kind.WINDUP:
        return about(scene, "used" if _was_tapped(own, now) else "cut", name)
    return result_line(scene, name, events)


def _guard_answer(scene: Scene, own: CornerView, press: Press) -> str:
    t, name = scene.t, scene.t("tempo.guard")
    if not press.events:
        return t("tempo.answer.braced" if own.braced else "tempo.answer.unraised")
    if press.events[-1].kind is Kind.BREAK:
        return t("tempo.answer.broken")
    if blocked := sum(each.amount for each in press.events if each.kind is Kind.BLOCK):
        return about(scene, "blocked", name, amount=t.whole(blocked))
    if own.guard_left:
        return about(scene, "guarding", name, wait=seconds(own.guard_left))
    return about(scene, "guarded", name)


def _feint_answer(scene: Scene, own: CornerView, press: Press) -> str:
    if own.feinting:
        return scene.t("tempo.answer.feinting", wait=seconds(own.lands_in))
    if not press.events:
        return scene.t("tempo.answer.feint_cut")
    broke = any(each.kind is Kind.BREAK for each in press.events)
    return scene.t("tempo.answer.baited" if broke else "tempo.answer.ignored")
