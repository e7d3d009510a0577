"""A battle's film."""

from typing import NamedTuple

from cogs.ui.battle.result import replay_button
from cogs.ui.battle.scene import Scene
from cogs.ui.battle.titles import duel_title
from cogs.ui.markup import inert, plain
from cogs.ui.navigation import share_button
from cogs.ui.screen import Picture, Screen
from cogs.ui.text import Text
from engine.game.core.live_battles import BattleRecord
from engine.game.duels.match_games import MatchGame


class Film(NamedTuple):
    gif: bytes
    alt: str


def _side(scene: Scene, side: int) -> str:
    """A party goes by its first member and a count, since a list of names would be cut."""
    members = [each.name for each in scene.record.on_side(side) if each.name]
    if len(members) < 2:
        return scene.trainer(side)
    return scene.t("film.party", name=inert(members[0], 24), count=len(members) - 1)


def film_screen(t: Text, record: BattleRecord, film: Film, *, public: bool = False) -> Screen:
    """It does not give the ending away."""
    scene = Scene(t, record)
    first, second = (_side(scene, side) for side in (0, 1))
    buttons = [replay_button(scene), *([] if public else [share_button(t, "film", record.id)])]
    return Screen(
        t("watch.title", first=first, second=second),
        duel_title(t, record) if isinstance(record.kind, MatchGame) and record.kind.tournament_id else "",
        rows=[buttons],
        footer=t("watch.footer", number=record.id),
        picture=Picture(f"wildring-{record.id}.gif", film.alt, lambda: film.gif, made=True),
    )


def final_screen(t: Text, record: BattleRecord, film: Film, cup: str, *, league: bool) -> Screen:
    screen = film_screen(t, record, film, public=True)
    screen.body = t("league.film" if league else "watch.final", name=plain(cup))
    return screen
