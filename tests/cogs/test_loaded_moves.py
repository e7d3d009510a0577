"""Loading a save whose orders name a move that the creature has since put down."""

from engine.game.creatures import editing, growth, teams
from engine.game.tower import saving
from engine.storage.tables.creatures import creatures


async def lead(world, member):
    return (await teams.show(world.game, world.who(member))).members[0]


async def saved_then_grown(world, member):
    who, young = world.who(member), await lead(world, member)
    await editing.set_orders(world.game, who, "1", young.moves)
    await saving.create(world.game, who, 1)
    async with world.game.player_scope(who, write=True) as scope:
        await growth.train(scope, [young.id], 200_000)
    grown = await lead(world, member)
    assert set(young.moves) - set(grown.moves)
    return young, grown


async def test_a_creature_that_picks_its_own_moves_goes_on_picking_them(world, ana):
    _, grown = await saved_then_grown(world, ana)
    await saving.load(world.game, world.who(ana), 1, nonce=1)
    assert await lead(world, ana) == grown


async def test_the_preview_says_that_chosen_moves_will_change(world, ana):
    young, grown = await saved_then_grown(world, ana)
    async with world.game.player_scope(world.who(ana), write=True) as scope:
        await scope.tx.update(creatures, creatures.c.id == grown.id, moves=" ".join(grown.moves))
    assert "**Moves** change" in (await ana.slash("save load", slot=1)).text
    await saving.load(world.game, world.who(ana), 1, nonce=1)
    assert (await lead(world, ana)).orders == young.moves
