"""A raid, from the home screen to the board."""

from engine.game.raids import rewards
from engine.storage.tables.raids import raid_catches
from tests.support.playing import finish, panel_of
from tests.support.raids import PUSHOVER
from tests.support.tour.home import from_home
from tests.support.tour.steps import REFUSAL, battle_stops, give_up


async def raids_leg(world, ana, bo):
    for key, value in PUSHOVER.items():
        await ana.slash("ruleset set", key=key, value=value)
    yield "raid week", ana, (shown := await from_home(ana, "raid"))
    yield "raid help", ana, await ana.press(shown, "raid:help")
    public = await ana.press(shown, "raid:start")
    yield "raid left", ana, await ana.press(public, "raid:leave:")
    await world.wait(2)
    yield "raid closed", ana, public

    yield "raid lobby", ana, (public := await ana.slash("raid start"))
    yield f"{REFUSAL} raid too few", ana, await ana.press(public, "begin:")
    yield "raid place", bo, await bo.press(await bo.press(public, "join:"), "raid:bring:")
    await ana.press(public, "begin:")
    async for stop in battle_stops(world, "raid", ana, panel := panel_of(ana), overlays=True):
        yield stop
    yield "raid watched", bo, public
    yield "raid given up", bo, await give_up(bo, panel_of(bo))
    yield "raid cleared", ana, await finish(world, panel)
    await world.wait(6)
    yield "raid cleared in public", bo, public
    yield "raid board", ana, await ana.press(panel, "board:")

    async with world.game.player_scope(world.who(ana), write=True) as scope:
        kept = rewards.RaidCatchRow(scope.player.id, 1, scope.pack.final_forms[0].id, 5, 1, False, False)
        await scope.tx.insert_all(raid_catches, [kept._asdict()])
    yield "raid catch waiting", ana, (shown := await ana.slash("raid show"))
    yield "raid catch collected", ana, await ana.press(shown, "raid:collect:")
