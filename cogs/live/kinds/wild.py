"""Wild encounters."""

from cogs.live.kinds import default
from cogs.ui.battle.result import earnings, verdict
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import ELEMENT_COLOURS, plain
from cogs.ui.pictures.cards import catch_picture, wild_picture
from cogs.ui.screen import Button, Screen, Style, lines
from cogs.ui.screens.creature import rolls_lines, sparkle
from engine.combat.kernel import Battle
from engine.game.core.context import Game
from engine.game.core.live_battles import CALLED_OFF, Report
from engine.game.wild import captures
from engine.game.wild.captures import Encounter

BALL_ICONS = {"plain": "⚪", "woven": "🧶", "amber": "🟠"}
ESCAPES = {"knockout": "beaten", "time": "too_slow"}


@default.dress.register
def dress(encounter: Encounter, scene: Scene, battle: Battle, screen: Screen) -> None:
    _introduce(scene, encounter, screen)
    screen.body = lines(screen.body, _hint(scene, encounter))
    screen.rows.insert(0, _throws(scene, encounter, battle))


@default.ending.register
async def ending(encounter: Encounter, game: Game, scene: Scene, report: Report) -> Screen:
    t, screen = scene.t, Screen()
    _introduce(scene, encounter, screen)
    name = scene.name(1, 0)
    again = Button("capture", t("button.capture_again"), "🌿", Style.GREEN)
    if encounter.caught:
        screen.title = t("capture.caught_title", name=name + sparkle(encounter.wild.radiant))
        screen.picture = catch_picture(t, encounter.wild)
        caught = t(
            "capture.caught", trainer=scene.trainer(0), name=name, number=encounter.caught, level=encounter.wild.level
        )
        screen.body = lines(caught, "", *rolls_lines(t, encounter.wild.rolls), f"*{t('capture.rolls_explained')}*")
        recruit = Button(
            f"recruit:{scene.record.participants[0].user_id}:{encounter.caught}", t("button.add_to_team"), "➕"
        )
        screen.rows = [[again, recruit, Button("climb", t("button.climb"), "🗼")]]
    elif report.outcome.reason == CALLED_OFF:
        screen.body, screen.rows = verdict(scene, report), [[again]]
    elif captures.is_open(scene.record, encounter):
        key = "capture.worn_out" if report.outcome.winner == 0 else "capture.lingers"
        screen.body = lines(t(key, name=name), _hint(scene, encounter, fighting=False))
        screen.rows = [_throws(scene, encounter, None)]
    else:
        why = ESCAPES.get(report.outcome.reason, "fled") if encounter.throws_left else "out_of_throws"
        screen.body = t(f"capture.{why}", name=name)
        screen.rows = [[again, Button(f"replay:{scene.record.id}", t("replay.button"), "🎞️")]]
    if earned := [*earnings(scene, report), *map(t.note, encounter.earned)]:
        screen.body = lines(screen.body, "", *earned)
    screen.footer = t("capture.energy", count=encounter.energy)
    return screen


def _introduce(scene: Scene, encounter: Encounter, screen: Screen) -> None:
    species = scene.t.pack.species.get(encounter.wild.species)
    rarity = scene.t(f"rarity.{species.rarity if species else 'common'}")
    screen.title = scene.t(
        "capture.title", name=plain(scene.label(1, 0)) + sparkle(encounter.wild.radiant), rarity=rarity
    )
    screen.picture = wild_picture(scene.t, encounter.wild)
    screen.colour = ELEMENT_COLOURS[scene.record.setup.sides[1].fighters[0].elements[0]]


def _hint(scene: Scene, encounter: Encounter, *, fighting: bool = True) -> str:
    if encounter.sure:
        return scene.t("capture.sure")
    key = "broke_free" if encounter.thrown else "throws_left" if fighting else "throws"
    return scene.t(f"capture.{key}", count=encounter.throws_left)


def _throws(scene: Scene, encounter: Encounter, battle: Battle | None) -> list[Button]:
    t, record = scene.t, scene.record
    buttons = []
    for ball in captures.BALLS:
        odds, held = round(100 * captures.odds(t.pack, record, encounter, battle, ball)), encounter.balls.get(ball)
        if ball == captures.PLAIN:
            label = t("capture.throw", odds=odds)
        elif held and not encounter.sure:
            label = t(f"capture.ball.{ball}", odds=odds, held=held)
        else:
            continue
        buttons.append(Button(f"throw:{record.id}:{encounter.thrown}:{ball}", label, BALL_ICONS[ball], Style.GREEN))
    return buttons
