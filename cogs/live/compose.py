"""A battle's message: its ruleset paints the ring, and its kind adds the rest."""

from collections.abc import Callable

from cogs.live.kinds import duel, floor, tutorial, wild
from cogs.live.kinds.presenter import Presenter
from cogs.live.painters import formation, mercy, tempo
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import minutes
from cogs.ui.screen import Button, Screen, Style
from cogs.ui.text import Text
from engine.combat.kernel import Battle
from engine.game.battles.advance import contained
from engine.game.core.context import Game
from engine.game.core.live_battles import BattleRecord, LiveBattle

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
    "lesson": tutorial,
    "tower": floor,
    "delve": floor,
}


def frame(t: Text, live: LiveBattle) -> Screen:
    record, battle = live.record, live.battle
    if not live.over:
        with contained(live):
            scene = Scene(t, record)
            screen = PAINTERS[record.setup.ruleset](scene, battle)
            PRESENTERS[record.kind].dress(scene, battle, screen)
            screen.footer = t("frame.time_left", time=minutes(battle.time_left))
            screen.rows.append([Button(f"forfeit:{record.id}", t("button.forfeit"), "🏳️", Style.RED)])
            return screen
    return Screen(body=t("frame.recording"))


async def ending(game: Game, t: Text, record: BattleRecord) -> Screen:
    assert record.report
    return await PRESENTERS[record.kind].ending(game, Scene(t, record), record.report)
