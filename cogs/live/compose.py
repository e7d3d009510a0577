"""A battle's message: its ruleset paints the ring, and its kind adds the rest."""

from cogs.live.kinds import default
from cogs.live.painters import paint
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import minutes
from cogs.ui.screen import Button, Screen, Style
from cogs.ui.text import Text
from engine.game.battles.advance import contained
from engine.game.core.context import Game
from engine.game.core.live_battles import BattleRecord, LiveBattle


def frame(t: Text, live: LiveBattle) -> Screen:
    if not live.over:
        record, battle = live.record, live.battle
        with contained(live):
            scene = Scene(t, record)
            screen = paint(battle.view(scene.viewer), scene, battle)
            default.dress(record.kind, scene, battle, screen)
            screen.footer = t("frame.time_left", time=minutes(battle.time_left))
            screen.rows.append([Button(f"forfeit:{record.id}", t("button.forfeit"), "🏳️", Style.RED)])
            return screen
    return Screen(body=t("frame.recording"))


async def ending(game: Game, t: Text, record: BattleRecord) -> Screen:
    assert record.report
    return await default.ending(record.kind, game, Scene(t, record), record.report)
