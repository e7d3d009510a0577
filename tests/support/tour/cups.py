"""A series, and a tournament from its sign-up to its podium."""

import discord

from tests.support.cups import bracket_of, check_in, meet, miss_deadline, weekly_form
from tests.support.menus import manage
from tests.support.playing import finish, join, newest, panel_of
from tests.support.tour.home import from_home
from tests.support.tour.steps import NAMES, REFUSAL, give_up


async def cups_leg(world, ana, bo):
    cy = await join(world, NAMES[2])
    yield "series offered", bo, (shown := await ana.slash("duel challenge", opponent=bo, best_of=3, rated=False))
    await bo.press(shown, "accept:")
    yield "series game over", ana, (shown := await finish(world, panel_of(ana)))
    yield "series checked in", ana, await ana.press(shown, "ready:")
    await bo.press(newest(bo, "ready:"), "ready:")
    await world.wait(3)
    yield "series over", bo, await give_up(bo, panel_of(bo))
    await world.wait(6)

    yield "cup sign-up", ana, (public := await ana.slash("tournament create", name="Ana"))
    for member in (ana, bo, cy):
        joined = await member.press(public, "join:")
    yield "cup joined", cy, joined
    yield "cup left", cy, await cy.press(joined, "tournament_leave:")
    yield f"{REFUSAL} too few", ana, await ana.slash("tournament start")
    await cy.press(public, "join:")
    yield "cup started", ana, await ana.press(public, "begin:")
    await world.wait(4)
    yield "cup bracket", bo, public
    yield "cup call", bo, newest(bo, "ready:")
    await miss_deadline(world)
    details = await bo.press(public, "tournament:")
    yield "cup details", bo, details
    bottom_seed = (await bracket_of(world)).entrants[-1]
    fought = next(each for each in (ana, bo, cy) if each.id == bottom_seed.user_id)
    yield "cup managed", ana, await manage(ana)
    yield "cup replay question", ana, (shown := await manage(ana, "replay", fought))
    yield "cup replayed", ana, await ana.press(shown, "confirm:")
    await world.wait(4)
    yield "cup checked in", fought, await check_in(fought)
    await meet(world)
    yield "cup leave question", cy, (shown := await cy.press(await cy.slash("tournament show"), "tournament_leave:"))
    await cy.press(shown, "confirm:")
    yield "cup disqualify question", ana, (shown := await manage(ana, "disqualify", bo))
    yield "cup disqualified", ana, await ana.press(shown, "confirm:")
    await world.wait(8)
    yield "cup podium", ana, ana.inbox[-1]

    yield "cups listed", ana, (shown := await from_home(ana, "tournaments"))
    yield "cup finished", ana, await ana.press(shown, "tournament_pick")
    club = world.guild.create_role("2")
    overwrites = {
        world.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        club: discord.PermissionOverwrite(view_channel=True),
    }
    private = world.guild.create_text_channel("1", overwrites=overwrites)
    world.env.backend.add_member_role(world.guild.id, ana.id, club.id)
    guild = world.bot.get_guild(world.guild.id)
    guild.me._roles.add(club.id)  # simcord does not tell a bot of its own new role
    await world.wait(0)
    await weekly_form(ana, await ana.press(shown, "tournaments"), private)
    yield "cup in a channel that few see", ana, shown
    await ana.open_form(shown, "cup_form")
    shown = await ana.submit(await weekly_form(ana, shown, ana.channel), {"name": "Bo"})
    yield "weekly cup", ana, shown
    await ana.press_stale(shown, shown.control("tournament:")["custom_id"].replace(":", "_here:"))
    yield "weekly cup moved", ana, ana.inbox[-1]
    public = ana.inbox[-1]
    yield "weekly cup joined", bo, (joined := await bo.press(public, "join:"))
    yield "weekly cup kept", bo, await bo.press(joined, "cup_stay:")
    yield "cup cancel question", ana, (shown := await manage(ana, "cancel"))
    yield "cup cancelled", ana, await ana.press(shown, "confirm:")
    await world.wait(4)
