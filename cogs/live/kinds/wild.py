"""Wild encounters."""

import math

from cogs.live.kinds import default
from cogs.live.panel import HALF_BUTTON, Panel, small, steady
from cogs.ui.battle.result import earnings, end_with, reasons, replay_button, verdict
from cogs.ui.battle.scene import Scene
from cogs.ui.event_words import acting_lines
from cogs.ui.markup import ELEMENT_COLOURS, plain
from cogs.ui.pictures.cards import catch_picture, wild_picture
from cogs.ui.screen import Button, Screen, Style, lines
from cogs.ui.screens.coaching import catch_standing
from cogs.ui.screens.creatures.creature import sparkle
from cogs.ui.screens.creatures.habitats import habitat_name, habitats_button, odds_text
from cogs.ui.screens.creatures.verdict import verdict_lines
from engine.combat.kernel import Battle
from engine.game.coaching import newcomers
from engine.game.core.context import Game, Who
from engine.game.core.live_battles import CALLED_OFF, Report
from engine.game.core.messages import Refusal
from engine.game.wild import captures, hunts, nerve
from engine.game.wild.captures import Encounter
from engine.game.wild.encounters import Wild

BALL_ICONS = {"plain": "⚪", "woven": "🧶", "amber": "🟠"}
ESCAPES = {"knockout": "beaten", "time": "too_slow"}
BALL_BUTTONS = {"plain": 94, "woven": 110, "amber": 110}
"""Pixels."""


@default.caption.register
def caption(encounter: Encounter, scene: Scene) -> str:
    if not (encounter.aim and encounter.aim.quarry):
        return rarity(encounter, scene)
    return scene.t("hunt.caption_found" if encounter.aim.quarry == encounter.wild.species else "hunt.caption_missed")


def rarity(encounter: Encounter, scene: Scene) -> str:
    species = scene.t.pack.species.get(encounter.wild.species)
    return scene.t(f"rarity.{species.rarity if species else 'common'}")


@default.dress.register
def dress(encounter: Encounter, scene: Scene, battle: Battle, panel: Panel) -> None:
    panel.colour = ELEMENT_COLOURS[scene.record.setup.sides[1].fighters[0].elements[0]]
    t, throws, hint = scene.t, _throws(scene, encounter, battle), _hint(scene, encounter)
    if encounter.outmatched:
        panel.standing = t("capture.nerve", percent=math.ceil(100 * nerve.left(battle)))
        if not encounter.sure:
            label = t(f"capture.{_shortcut(encounter)}")
            throws.append(steady(Button(f"hurry:{scene.record.id}", label, style=Style.BLUE), HALF_BUTTON))
    if panel.after_throw and encounter.thrown:
        panel.answer, hint = t("capture.broke_free", count=encounter.throws_left), t("capture.weaken")
    elif not battle.commands and encounter.outmatched is not None:
        panel.answer = t("capture.shake" if encounter.outmatched else "capture.outclassed")
    last = panel.log[-1:]
    panel.log = last if battle.commands and not panel.after_throw and last not in ([], [small("")]) else [small(hint)]
    panel.rows.insert(0, throws)


@default.help_pages.register
def help_pages(encounter: Encounter, scene: Scene) -> list[str]:
    t, key = scene.t, _shortcut(encounter)
    throws = t("capture.sure") if encounter.sure else t("capture.help.throws", count=encounter.throws_left)
    pages = [lines(t("capture.help.throw"), small(throws))]
    if encounter.outmatched:
        shortcut = None if encounter.sure else t(f"capture.help.{key}", button=t(f"capture.{key}"))
        return [*pages, lines(t("capture.help.nerve"), shortcut)]
    return [*pages, t("capture.help.tough")]


def _shortcut(encounter: Encounter) -> str:
    return "win_and_throw" if encounter.routine else "win_at_once"


@default.ending.register
async def ending(encounter: Encounter, game: Game, scene: Scene, report: Report) -> Screen:
    t, screen = scene.t, Screen()
    _introduce(scene, encounter, screen)
    name = scene.name(1, 0)
    aim = encounter.aim
    label = t("hunt.again" if aim and aim.quarry else "button.capture_again")
    again = Button(f"capture:{aim.habitat}:{aim.quarry}" if aim else "capture", label, "🌿")
    again = again._replace(style=Style.GREEN) if encounter.energy else again
    if encounter.caught:
        screen.title = t("capture.caught_title", name=name + sparkle(encounter.wild.radiant))
        screen.picture = catch_picture(t, encounter.wild)
        caught = t(
            "capture.caught", trainer=scene.trainer(0), name=name, number=encounter.caught, level=encounter.wild.level
        )
        judged, team = await _judged(game, scene, encounter.wild, encounter.caught)
        screen.body = lines(*judged, small(caught))
        screen.rows = [[again, team, Button("climb", t("button.climb"), "🗼")], *await default.lesson_rows(game, scene)]
        end_with(t, screen, Button(f"share:creature:{encounter.caught}", t("button.share"), "📣"))
    elif report.outcome.reason == CALLED_OFF:
        screen.body, screen.rows = verdict(scene, report), [[again]]
        end_with(t, screen)
    elif captures.is_open(scene.record, encounter):
        key = "capture.worn_out" if report.outcome.winner == 0 else "capture.lingers"
        state, throws = t(key, name=name), _hint(scene, encounter, fighting=False)
        screen.body = lines(f"**{throws}**", state) if encounter.thrown else lines(state, throws)
        # Both ignore a late tap, and neither loses the creature: searching on asks first.
        ways_out = [Button(again.id, t("capture.search_on"), "🌿"), Button("home:guarded", t("button.home"), "🏠")]
        screen.rows, screen.way_home = [_throws(scene, encounter, None), ways_out], False
    else:
        why = ESCAPES.get(report.outcome.reason, "fled") if encounter.throws_left else "out_of_throws"
        screen.body = t(f"capture.{why}", name=name)
        screen.rows = [[again]]
        end_with(t, screen, replay_button(scene))
    if aim and report.outcome.reason != CALLED_OFF:  # which puts the hunt back where it was
        screen.body = lines(screen.body, "", _aim_line(scene, encounter, aim))
        if not captures.is_open(scene.record, encounter):
            screen.rows[0] = [*screen.rows[0][:2], habitats_button(t)]  # in the tower's place
    review = [] if encounter.caught else reasons(scene, report, advised=False)
    if more := [*earnings(scene, report), *map(t.note, encounter.earned), *review]:
        screen.body = lines(screen.body, "", *more)
    screen.body = lines(screen.body, acting_lines(t, await game.server(scene.record.server_id), "capture."))
    if not (encounter.energy or captures.is_open(scene.record, encounter)):
        screen.rows.insert(1, [Button("shop", t("capture.get_energy"), "🧃")])
    screen.footer = t("capture.energy", count=encounter.energy)
    return screen


def _aim_line(scene: Scene, encounter: Encounter, aim: hunts.Aim) -> str:
    t = scene.t
    if not (quarry := t.pack.species.get(aim.quarry)):
        return habitat_name(t, aim.habitat)
    if quarry.id == encounter.wild.species:
        return t("hunt.found", odds=odds_text(t, hunts.one_in(encounter.rules, quarry, 0)))
    odds = odds_text(t, hunts.one_in(encounter.rules, quarry, aim.misses + 1))
    return t("hunt.missed", species=plain(quarry.name), odds=odds)


async def _judged(game: Game, scene: Scene, wild: Wild, number: int) -> tuple[list[str], Button]:
    t, owner = scene.t, scene.record.participants[0].user_id or 0
    try:
        standing = await newcomers.standing(game, Who(scene.record.server_id, owner), number)
    except Refusal:  # it, or its owner, has gone
        return verdict_lines(t, wild.species, wild.rolls), Button("team", t("button.team"), "👥")
    line, button = catch_standing(t, standing, owner)
    return [*verdict_lines(t, wild.species, wild.rolls, best=standing.best_of_several), line], button


def _introduce(scene: Scene, encounter: Encounter, screen: Screen) -> None:
    name = plain(scene.label(1, 0)) + sparkle(encounter.wild.radiant)
    screen.title = scene.t("capture.title", name=name, rarity=rarity(encounter, scene))
    screen.picture = wild_picture(scene.t, encounter.wild)
    screen.colour = ELEMENT_COLOURS[scene.record.setup.sides[1].fighters[0].elements[0]]


def _hint(scene: Scene, encounter: Encounter, *, fighting: bool = True) -> str:
    if encounter.sure:
        is_tired = fighting and scene.record.setup.sides[1].fighters[0].health < 1
        return scene.t("capture.tired" if is_tired else "capture.sure")
    key = "throws_left" if fighting else "broke_free" if encounter.thrown else "throws"
    return scene.t(f"capture.{key}", count=encounter.throws_left)


def _throws(scene: Scene, encounter: Encounter, battle: Battle | None) -> list[Button]:
    """Beside better balls, labels are short, so that all three fit in a row."""
    t, record = scene.t, scene.record
    wasted = encounter.sure or (battle and encounter.outmatched)  # better odds are one free tap away
    balls = [ball for ball in captures.BALLS if ball == captures.PLAIN or (encounter.balls.get(ball) and not wasted)]
    buttons = []
    for ball in balls:
        odds = round(100 * captures.odds(t.pack, record, encounter, battle, ball))
        button = Button(f"throw:{record.id}:{encounter.thrown}:{ball}", t("capture.throw", odds=odds), "", Style.GREEN)
        if not battle:
            held = encounter.balls.get(ball)
            label = button.label if ball == captures.PLAIN else t(f"capture.ball.{ball}", odds=odds, held=held)
            buttons.append(button._replace(label=label, emoji=BALL_ICONS[ball]))
        elif len(balls) > 1:
            buttons.append(steady(button, BALL_BUTTONS[ball], t(f"capture.brief_ball.{ball}", odds=odds), f"{odds}%"))
        else:
            buttons.append(steady(button, HALF_BUTTON, t("capture.throw_ball", odds=odds), button.label))
    return buttons
