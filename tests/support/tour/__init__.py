"""A walk through the game's screens, by commands and buttons alone."""

from typing import NamedTuple

import discord

from cli.demo.members import Member, Shown
from cogs.ui.text import language_of
from engine.combat.registry import RULESETS
from tests.support.admin import set_language
from tests.support.tour.admin import admin_leg, rules_leg, standings_leg
from tests.support.tour.battles import capture_leg, duels_leg, first_steps_leg
from tests.support.tour.boards import boards_leg
from tests.support.tour.building import building_leg
from tests.support.tour.creatures import codex_leg, collection_leg, team_leg
from tests.support.tour.cups import cups_leg
from tests.support.tour.dealings import account_leg, challenges_leg, shop_leg, trade_leg
from tests.support.tour.drafts import drafts_leg
from tests.support.tour.events import events_leg
from tests.support.tour.formats import formats_leg
from tests.support.tour.goals import goals_leg
from tests.support.tour.habitats import habitats_leg
from tests.support.tour.home import home_leg
from tests.support.tour.leagues import leagues_leg
from tests.support.tour.lessons import lessons_leg
from tests.support.tour.market import market_leg
from tests.support.tour.moderation import moderation_leg
from tests.support.tour.opponents import opponents_leg
from tests.support.tour.raids import raids_leg
from tests.support.tour.ratings import ratings_leg
from tests.support.tour.record import record_leg
from tests.support.tour.seasons import seasons_leg
from tests.support.tour.steps import NAMES
from tests.support.tour.tower import climb_leg, delve_leg, route_leg, saves_leg


class Stop(NamedTuple):
    name: str
    viewer: Member
    shown: Shown


async def tour(world, locale="en-US"):
    """Yields a Stop for each screen, on a fresh world. Read it before asking for the next: messages are redrawn.

    Each name comes once. The rules preview takes real seconds unless `cogs.admin.preview.PAIRS` is lowered.
    """
    ana, bo, cy = [await world.member(name, admin=name == NAMES[0], locale=locale) for name in NAMES]
    await set_language(ana, language_of(discord.Locale(locale)))  # spawns follow the server's
    legs = (
        *(
            first_steps_leg(world, ana, bo, cy),
            capture_leg(world, ana),
            shop_leg(ana),
            collection_leg(ana, bo),
            team_leg(world, ana),
        ),
        *(codex_leg(ana), *(duels_leg(world, ana, bo, each) for each in RULESETS), challenges_leg(ana, bo)),
        *(
            *(climb_leg(world, ana, each) for each in RULESETS),
            route_leg(world, ana),
            saves_leg(ana),
            delve_leg(world, ana),
        ),
        *(
            trade_leg(ana, bo),
            drafts_leg(world, ana, bo),
            building_leg(world, ana, bo),
            cups_leg(world, ana, bo),
            leagues_leg(world, ana, bo),
            home_leg(world, ana, bo),
            opponents_leg(world, ana, bo),
            standings_leg(ana, bo),
            boards_leg(world, ana, bo),
            ratings_leg(ana),
            habitats_leg(bo),
            raids_leg(world, ana, bo),
            goals_leg(world, ana, cy),
            rules_leg(ana),
            formats_leg(ana, bo),
            events_leg(world, ana, bo),
            admin_leg(world, ana, bo),
            seasons_leg(world, ana, bo),
            market_leg(world, ana, bo),
            moderation_leg(world, ana, bo),
            record_leg(world, ana, bo, cy),
            account_leg(bo),
        ),
        lessons_leg(world, ana, cy),
    )
    for leg in legs:
        async for stop in leg:
            yield Stop(*stop)
