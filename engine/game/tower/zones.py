"""The parts of the tower, by name."""

from engine.combat.interface import RunStyle
from engine.combat.registry import RULESETS
from engine.game.tower.floors import ROUTE_FLOORS
from engine.game.tower.mercy_route import SITES

ROUTE_ZONES = ("cellar", "fair", "library", "loft")
TOWER_ZONES = ("gatehouse", "halls", "gardens", "belfry", "clouds", "stars")
ZONE_FLOORS = 20


def zone_at(ruleset: str, floor: int) -> str:
    """The last zone has no end."""
    if RULESETS[ruleset].run_style is RunStyle.WANDERER:
        if floor <= ROUTE_FLOORS:
            return ROUTE_ZONES[SITES[floor - 1][0]]
        floor = max(floor, ZONE_FLOORS + 1)  # the route took the gatehouse's place
    return TOWER_ZONES[min((floor - 1) // ZONE_FLOORS, len(TOWER_ZONES) - 1)]
