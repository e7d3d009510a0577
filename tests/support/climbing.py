"""Steps of a climb, through the use cases."""

from engine.combat.dice import dice_from
from engine.combat.simulation import presses
from engine.game import battle_loop
from engine.game.tower import between_floors, climbing, runs
from engine.game.tower.climbing import Spot
from tests.support.playing import give, give_up, message_ref, play_out


def spot(lobby):
    return Spot(lobby.run.id, lobby.run.step)


async def fight(game, who, lobby, *, stray=False, steer=False):
    """One floor, on standing orders or played well. Returns the next lobby, with any boon taken."""
    live = await climbing.enter(game, who, spot(lobby), message_ref(), stray=stray)
    while steer and not live.over:
        game.clock.skip(1)
        for action in presses(live.battle, 0, "skilled", dice_from(0)):
            battle_loop.press(game, live, who.user_id, 0, action)
    await play_out(game, live)
    lobby = await climbing.status(game, who, lobby.run.state.kind)
    return await between_floors.choose_boon(game, who, spot(lobby), lobby.boons[0]) if lobby.boons else lobby


async def lose(game, who, lobby):
    live = await climbing.enter(game, who, spot(lobby), message_ref())
    battle_loop.press(game, live, who.user_id, 0, "forfeit")
    await play_out(game, live)
    return await climbing.status(game, who, lobby.run.state.kind)


async def alter(game, who, kind="tower", **changes):
    """Put a run in the state that a test needs. Returns its lobby."""
    if kind == "tower":
        await climbing.climb(game, who)
    async with game.player_scope(who, write=True) as scope:
        run = await runs.current_run(scope, kind)
        run.state = run.state.model_copy(update=changes)
        await runs.store(scope, run)
    return await climbing.status(game, who, kind)


async def fall(member, command="tower climb"):
    """Lose the next floor, through the cogs."""
    return await give_up(member, await member.press(await member.slash(command), "enter:"))


async def twisted_lobby(world, member):
    """The first floor from 51 on, where twists come in pairs, for which the collection has a squad."""
    game, who = world.game, world.who(member)
    for species in game.pack.first_forms[::4]:
        await give(game, who, species.id, 3)
    for floor in range(51, 150, 5):
        if (await alter(game, who, floor=floor)).choice.squad:
            break
    return await member.slash("tower climb")
