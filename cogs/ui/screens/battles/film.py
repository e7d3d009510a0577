"""A battle's film."""

from typing import NamedTuple

from cogs.ui.battle.result import replay_button
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import plain
from cogs.ui.navigation import share_button
from cogs.ui.screen import Picture, Screen
from cogs.ui.text import Text
from engine.game.core.live_battles import BattleRecord


class Film(NamedTuple):
    gif: bytes
    alt: str


def film_screen(t: Text, record: BattleRecord, film: Film, *, public: bool = False) -> Screen:
    """It does not give the ending away."""
    scene = Scene(t, record)
    first, second = (scene.trainer(side) for side in (0, 1))
    buttons = [replay_button(scene), *([] if public else [share_button(t, "film", record.id)])]
    return Screen(
        t("watch.title", first=first, second=second),
        rows=[buttons],
        footer=t("watch.footer", number=record.id),
        picture=Picture(f"wildring-{record.id}.gif", film.alt, lambda: film.gif, made=True),
    )


def final_screen(t: Text, record: BattleRecord, film: Film, cup: str) -> Screen:
    screen = film_screen(t, record, film, public=True)
    screen.body = t("watch.final", name=plain(cup))
    return screen
