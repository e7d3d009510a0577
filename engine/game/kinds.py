"""Every kind of battle, by the id that is stored with it."""

from engine.game.core.live_battles import BattleKind
from engine.game.duels.kinds import Duel, Ghost, Practice
from engine.game.duels.ladder_points import LadderDuel
from engine.game.duels.match_games import MatchGame
from engine.game.duels.tutorial import Tutorial
from engine.game.raids.kind import Raid
from engine.game.tower.progress import DelveRoom, TowerFloor
from engine.game.wild.captures import Encounter

_ALL: tuple[type[BattleKind], ...] = (
    Duel,
    Practice,
    Ghost,
    LadderDuel,
    MatchGame,
    Tutorial,
    Encounter,
    TowerFloor,
    DelveRoom,
    Raid,
)
KINDS = {kind.id: kind for kind in _ALL}
