"""A replay's log, with each stretch of routine folded into one line."""

from collections.abc import Sequence
from itertools import groupby

from cogs.ui.battle.log import event_line
from cogs.ui.battle.scene import SIDE_ICONS, Scene
from cogs.ui.markup import minutes
from engine.combat.advice import BLOWS, total
from engine.combat.events import Event, Kind
from engine.combat.setup import SIDES
from engine.game.battles.replays import Replay

NEWS = (
    *(Kind.ENTER, Kind.FAINT, Kind.BLOCK, Kind.FEINT, Kind.BREAK, Kind.INTERRUPT),
    *(Kind.ACT, Kind.CALM, Kind.ITEM, Kind.SPARE, Kind.REFUSE, Kind.BROKEN),
)


def full_line(scene: Scene, replay: Replay, index: int) -> str:
    """A deciding moment has its number."""
    event = replay.events[index]
    marks = [f" ◂ **{number}**" for number, each in enumerate(replay.moments, 1) if each.event == index]
    return f"`{minutes(event.at)}` {event_line(scene, event)}{''.join(marks)}"


def folded_lines(scene: Scene, replay: Replay, indexes: Sequence[int]) -> list[str]:
    events, deciding = replay.events, {each.event for each in replay.moments}

    def is_news(index: int) -> bool:
        return index in deciding or events[index].kind in NEWS or events[index].hp == 0

    shown = []
    for news, stretch in groupby(indexes, is_news):
        kept = [index for index in stretch if news or events[index].kind in BLOWS]
        if news or len(kept) < 2:
            shown += [full_line(scene, replay, index) for index in kept]
        else:
            shown.append(_summary(scene, [events[index] for index in kept]))
    return shown or [full_line(scene, replay, index) for index in indexes]


def _summary(scene: Scene, blows: Sequence[Event]) -> str:
    dealt = (
        f"{SIDE_ICONS[side]} {scene.t('replay.hits', count=len(own), amount=scene.t.whole(total(own)))}"
        for side in SIDES
        if (own := [each for each in blows if each.side != side])
    )
    return f"-# `{minutes(blows[0].at)}` {' · '.join(dealt)}"
