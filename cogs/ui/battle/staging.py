"""Where a battle is fought, and how its fighters look, from its record alone."""

from cogs.ui.pictures.portraits import Look, look_of
from cogs.ui.pictures.stage.backdrops import ARENA, RAID, TOURNAMENT, VOLLEY
from engine.combat.interface import RunStyle
from engine.combat.registry import RULESETS
from engine.combat.setup import Fighter
from engine.content.pack.model import Pack
from engine.game.core.live_battles import BattleRecord
from engine.game.duels.match_games import MatchGame
from engine.game.raids.kind import Raid
from engine.game.tower.progress import DelveRoom, TowerFloor
from engine.game.tower.zones import zone_at
from engine.game.wild.captures import Encounter
from engine.game.wild.habitats import HABITAT_OF, HABITATS, homes_of

DELVE = "cellar"


def backdrop_of(record: BattleRecord, pack: Pack) -> str:
    ruleset = record.setup.ruleset
    match record.kind:
        case Encounter(aim=aim) if aim and aim.habitat in HABITATS:
            return aim.habitat
        case Encounter():
            wild = record.setup.sides[1].fighters[0]
            species = pack.species.get(wild.species)  # an old battle's may have left the pack
            return homes_of(pack, species)[0] if species else HABITAT_OF[wild.elements[0]]
        case TowerFloor(floor=floor):
            return zone_at(ruleset, floor)
        case DelveRoom():
            return DELVE
        case Raid():
            return RAID
        case MatchGame(tournament_id=int()):
            return TOURNAMENT
    return VOLLEY if RULESETS[ruleset].run_style is RunStyle.WANDERER else ARENA


def look_in_battle(pack: Pack, fighter: Fighter) -> Look:
    """In the form that it fights in, if the pack still has that."""
    species = fighter.form if fighter.form in pack.species else fighter.species
    return look_of(pack, species, fighter.radiant)._replace(elements=fighter.elements)
