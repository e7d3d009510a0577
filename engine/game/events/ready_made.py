"""The events that take one tap. Each is an ordinary event once made."""

from engine.game.core.context import Game, Who
from engine.game.core.local_time import WEEKDAYS, next_weekly
from engine.game.core.messages import Refusal
from engine.game.core.stored_events import HOUR_MS
from engine.game.events import planning
from engine.game.events.planning import Plan

HOURS = 48
WEEKEND_FROM, WEEKEND_HOURS = 18, 54
"""From Friday evening to the end of Sunday."""


async def radiant_weekend(game: Game, admin: Who, name: str, channel_id: int) -> int:
    """This weekend, if it has begun, or else the next."""
    zone, begun_after = (await game.server(admin.server_id)).time_zone, game.clock.now() - WEEKEND_HOURS * HOUR_MS
    plan = Plan(name, WEEKEND_HOURS, next_weekly(zone, WEEKDAYS.index("friday"), WEEKEND_FROM, begun_after))
    return await planning.create(game, admin, plan, channel_id, doubled=["capture.radiant_chance"])


async def double_xp(game: Game, admin: Who, name: str, channel_id: int) -> int:
    return await planning.create(game, admin, Plan(name, HOURS), channel_id, doubled=["rewards.xp_factor"])


async def featured_element(game: Game, admin: Who, name: str, channel_id: int, element: str) -> int:
    banned = (await game.server(admin.server_id)).rules.battle.banned_species
    if not any(element in each.elements and each.id not in banned for each in game.pack.species.values()):
        raise Refusal("event.none_to_feature")
    featured = {"capture.featured_element": element}
    return await planning.create(game, admin, Plan(name, HOURS), channel_id, lambda _: featured)


async def featured_species(game: Game, admin: Who, name: str, channel_id: int, species: str) -> int:
    if species in (await game.server(admin.server_id)).rules.battle.banned_species:
        raise Refusal("event.featured_banned", species=species)
    featured = {"capture.featured_species": (species,)}
    return await planning.create(game, admin, Plan(name, HOURS), channel_id, lambda _: featured)
