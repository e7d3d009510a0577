"""A battle's message: its ruleset paints the ring, and its kind adds the rest."""

from collections.abc import Callable

from cogs.ui.frames import duel, floor, formation, lesson, mercy, tempo, wild
from cogs.ui.frames.kind import Presenter
from cogs.ui.frames.scene import Scene
from cogs.ui.markup import minutes
from cogs.ui.screen import Button, Screen, Style
from cogs.ui.text import Text
from engine.combat.kernel import Battle
from engine.game.clockwork import contained
from engine.game.game import Game
from engine.game.live import Bout, Live

PAINTERS: dict[str, Callable[[Scene, Battle], Screen]] = {
    "tempo": tempo.paint,
    "formation": formation.paint,
    "mercy": mercy.paint,
}
"""A painter gives the body, and two rows of controls for each steered seat; a lone one may have three."""
PRESENTERS: dict[str, Presenter] = {
    "wild": wild,
    "duel": duel,
    "practice": duel,
    "ghost": duel,
    "lesson": lesson,
    "tower": floor,
    "delve": floor,
}


def frame(t: Text, live: Live) -> Screen:
    bout, battle = live.bout, live.battle
    if not live.over:
        with contained(live):
            scene = Scene(t, bout)
            screen = PAINTERS[bout.setup.ruleset](scene, battle)
            PRESENTERS[bout.kind].dress(scene, battle, screen)
            screen.footer = t("frame.time_left", time=minutes(battle.time_left))
            screen.rows.append([Button(f"forfeit:{bout.id}", t("button.forfeit"), "🏳️", Style.RED)])
            return screen
    return Screen(body=t("frame.recording"))


async def ending(game: Game, t: Text, bout: Bout) -> Screen:
    assert bout.report
    return await PRESENTERS[bout.kind].ending(game, Scene(t, bout), bout.report)
