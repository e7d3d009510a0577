"""A battle's messages: its ruleset paints the ring, and its kind adds the rest."""

import logging
import math
from typing import NamedTuple

from cogs.live import painters
from cogs.live.answers import last_action, log_lines
from cogs.live.kinds import default
from cogs.live.panel import Panel, small, whole_percent
from cogs.ui.battle.result import with_watch
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import minutes, seconds
from cogs.ui.screen import BRAND, DANGER, WARNING, Button, Screen, Style, lines
from cogs.ui.widths import LINE, best_fit, fitted, one_line, padded, width
from engine.combat.interface import View
from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS
from engine.errors import Unavailable
from engine.game.battles.advance import LONGEST_WAIT_MS, Contained, first_tap_within, is_paused
from engine.game.battles.slow_channel import is_slowed, time_left
from engine.game.core.context import Game
from engine.game.core.live_battles import LiveBattle
from engine.game.duels.tutorial import is_offered

log = logging.getLogger(__name__)

LEVEL_WITHIN = 3
"""Percentage points of HP."""
OPENING_MS = 8000
HELP_LABEL, LEAVE_LABEL = 41, 54
"""Pixels."""


class Overlay(NamedTuple):
    """What a panel shows in place of the ring. Its buttons stay."""

    help_page: int = 0
    asking: bool = False
    """Whether to give up."""
    ignored: bool = False
    """The press that is being answered changed nothing."""
    pressed: str = ""
    """Its action."""
    after_throw: bool = False
    expects_result: bool = False
    """The press asked for the result, so the tap after it is no late one."""

    @property
    def covers(self) -> bool:
        return self.asking or self.help_page > 0


RING = Overlay()


def frame(
    scene: Scene, live: LiveBattle, overlay: Overlay = RING, view: View | None = None, switch: Button | None = None
) -> Screen:
    """The stage's `switch` is on the first page of help."""
    if not live.over:
        with Contained(live):
            view = view or live.battle.view(scene.seat)
            return (
                _for_spectators(scene, live, view) if scene.seat is None else _panel(scene, live, view, overlay, switch)
            )
    return Screen(body=scene.t("frame.recording"))


async def last_frame(game: Game, scene: Scene) -> Screen:
    """The result is stored by now, so a bug in its screen costs only the screen."""
    record = scene.record
    assert record.report
    try:
        return with_watch(scene, record.report, await default.ending(record.kind, game, scene, record.report))
    except Unavailable:
        raise
    except Exception:
        log.exception("The result of battle %s cannot be drawn", record.id)
        return Screen(body=scene.t("result.unshown"))


def _for_spectators(scene: Scene, live: LiveBattle, view: View) -> Screen:
    t, battle, kind = scene.t, live.battle, scene.record.kind
    standing = _standing(scene, battle, minutes(time_left(live)))
    shown = [*painters.spectate(view, scene, battle), *log_lines(scene, battle, 3), standing]
    _explain_forms(scene, battle, shown)
    controls = Button(f"controls:{scene.record.id}", t("panel.controls"), style=Style.BLUE)
    return Screen(
        default.title(kind, scene),
        "\n".join(map(one_line, shown)),
        [[controls]],
        footer=t("panel.slowed" if is_slowed(live) else "panel.spectating"),
    )


def _panel(scene: Scene, live: LiveBattle, view: View, overlay: Overlay, switch: Button | None) -> Screen:
    t, battle, kind, number = scene.t, live.battle, scene.record.kind, scene.record.id
    panel: Panel = painters.paint(view, scene, battle)
    panel.after_throw = overlay.after_throw
    panel.held = kind.holds(live) and is_paused(live)
    default.dress(kind, scene, battle, panel)
    screen = Screen(colour=DANGER if panel.danger else panel.colour or BRAND)
    time, next_page = minutes(time_left(live)), 1
    if overlay.asking:
        screen.body = lines(f"### {t('panel.ask')}", default.forfeit_cost(kind, scene), _clock_line(scene, live, time))
        screen.colour = WARNING
        screen.inner_row = [
            Button(f"confirm:forfeit:{number}", t("button.forfeit"), style=Style.RED),
            Button(f"watch:{number}:stay", t("panel.stay"), style=Style.GREEN),
        ]
    elif overlay.help_page:
        pages = painters.explain(view, scene)
        if own := default.help_pages(kind, scene):
            pages = [*own, *filter(None, [pages[0].partition("\n")[2]]), *pages[1:]]
        page = min(overlay.help_page, len(pages))
        screen.inner_row = [each for each in (switch, panel.in_help) if each and page == 1]
        next_page = (page + 1) % (len(pages) + 1)
        count = None if screen.inner_row else small(t("panel.help_page", page=page, last=len(pages)))  # no room
        screen.body = lines(pages[page - 1], count, _clock_line(scene, live, time))
    else:
        answer = _to_idle_press(scene, battle, panel, overlay.pressed) if overlay.ignored else panel.answer
        caption, untouched = default.caption(kind, scene), not battle.now
        if untouched and is_offered(live):
            offer = t("lesson.offer", button="🎓" if panel.crowded else t("lesson.guide"))
            answer = small(offer) if answer.startswith("-# ") else offer
            if panel.gist and small("") in panel.log:
                panel.log[panel.log.index(small(""))] = panel.gist
        standing = _standing(scene, battle, time, caption, panel.standing)
        shown = [standing, *filter(None, [panel.notice]), *panel.lines, answer, *panel.log]
        shown += [panel.spare] if panel.spare and not panel.notice else []
        if battle.now < OPENING_MS:
            _explain_forms(scene, battle, shown, " · ".join(filter(None, (time, caption))))
        if panel.held:
            shown[0] = small(f"{t('lesson.held')} · {time}")
        elif untouched and (patience := first_tap_within(live)):
            shown[0] = _before_first_tap(scene, seconds(patience), caption)
        if is_slowed(live):
            shown[-1] = small(t("panel.slowed"))
        screen.body = "\n".join(map(one_line, shown))
    state = overlay.covers, overlay.help_page, next_page, panel.crowded, is_offered(live), battle.left
    ways_out = scene.kept(_ways_out, lambda: _ways_out(scene, live, overlay, next_page, crowded=panel.crowded), state)
    screen.rows = [*panel.rows[:-1], *([[panel.menu]] if panel.menu else []), [*panel.rows[-1], *ways_out]]
    return screen


def _clock_line(scene: Scene, live: LiveBattle, time: str) -> str:
    """Under what covers the ring: whether the battle goes on meanwhile."""
    if not is_paused(live):
        return small(scene.t("panel.running", time=time))
    return small(scene.t("panel.paused", minutes=math.ceil((LONGEST_WAIT_MS - live.waited) / 60_000)))


def _explain_forms(scene: Scene, battle: Battle, shown: list[str], corner: str = "") -> None:
    """In a line that the log has yet to fill or, for half as long, in place of who is ahead.

    The `corner`, which is the clock and the caption, stays.
    """
    if not scene.has_grown or scene.record.setup.has_party or battle.now >= OPENING_MS:
        return
    told = scene.t("duel.form.grown")
    if small("") in shown:
        shown[shown.index(small(""))] = small(told)
    elif corner and battle.now < OPENING_MS // 2:
        shown[0] = best_fit(small(f"{told} · {corner}"), shown[0])


def _ways_out(scene: Scene, live: LiveBattle, overlay: Overlay, next_page: int, *, crowded: bool) -> list[Button]:
    """Help, whose place a guided fight takes while that is on offer, and giving up."""

    def button(custom_id: str, key: str, pixels: int, sign: str) -> Button:
        return Button(custom_id, "", sign) if crowded else Button(custom_id, padded(scene.t(key), pixels))

    number = scene.record.id
    turn, sign = ("help", "❓") if not overlay.help_page else ("more", "▶️") if next_page else ("done", "✔️")
    explain = button(f"explain:{number}:{next_page}", f"panel.{turn}", HELP_LABEL, sign)
    if overlay.covers:
        return [explain, button(f"watch:{number}", "panel.back", LEAVE_LABEL, "↩️")]
    if is_offered(live):
        explain = button(f"guide:{number}", "lesson.guide", HELP_LABEL, "🎓")._replace(style=Style.BLUE)
    give_up = button(f"forfeit:{number}", "panel.give_up", LEAVE_LABEL, "🏳️")
    return [explain, give_up._replace(disabled=scene.seat in live.battle.left)]


def _before_first_tap(scene: Scene, wait: str, caption: str) -> str:
    full, brief = (scene.t(f"lesson.{key}", wait=wait) for key in ("first_tap", "first_tap_brief"))
    forms = ((full, caption), (brief, caption), (full,))
    return best_fit(*(small(" · ".join(filter(None, each))) for each in forms))


def _to_idle_press(scene: Scene, battle: Battle, panel: Panel, action: str) -> str:
    """A second tap gets the answer of the first."""
    if action and action == last_action(scene, battle):
        return panel.answer
    chosen = (each.id for row in panel.rows for each in row if each.style is Style.GREEN)
    already = action in panel.in_force or f"move:{scene.record.id}:{scene.seat}:{action}" in chosen
    told = scene.t("answer.already" if already else "answer.ignored")
    return small(told) if panel.answer.startswith("-# ") else told


def _standing(scene: Scene, battle: Battle, clock: str, caption: str = "", instead: str = "") -> str:
    """Who is ahead, and the time."""
    if instead:
        return _with_clock(scene, instead, clock, caption)
    own, foe = whole_percent(battle.health(scene.side)), whole_percent(battle.health(scene.foe))
    key = (
        "level"
        if abs(own - foe) <= LEVEL_WITHIN
        else "leads"
        if scene.seat is None
        else "ahead"
        if own > foe
        else "behind"
    )
    leader = scene.side if own > foe else scene.foe
    setup = scene.record.setup
    if setup.has_party:
        key = f"raid.{'level' if key == 'level' else 'ahead' if own > foe else 'behind'}"
    elif leader_of := RULESETS[setup.ruleset].leader:  # HP would mislead, so there are no figures
        if (first := leader_of(battle.view(scene.seat), battle.time_left)) is None:
            key = "overall.level"
        else:
            leader = first
            key = f"overall.{'leads' if scene.seat is None else 'ahead' if leader == scene.side else 'behind'}"
    elif key == "leads":
        own, foe = max(own, foe), min(own, foe)
    elif own == foe == 100:
        key = "unhurt"

    def told(limit: int) -> str:
        lead = scene.t(f"panel.{key}", own=own, foe=foe, name=scene.trainer(leader, limit))
        return _with_clock(scene, lead, clock, caption)

    return fitted(told)


def _with_clock(scene: Scene, lead: str, clock: str, caption: str) -> str:
    """A crowded line drops first a word, and then the figures that follow the bold."""
    end = f" · {caption}" if caption else ""
    for time in (scene.t("panel.left", time=clock), clock):
        if width(line := small(f"{lead} · {time}{end}")) <= LINE:
            return line
    return small(f"{''.join(lead.rpartition('**')[:2]) or lead} · {clock}{end}")
