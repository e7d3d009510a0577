from engine.game.creatures import editing, growth, teams
from engine.game.duels import challenges
from tests.support.playing import enrol, give


async def entered(game, who, rival):
    return (await challenges.challenge(game, who, rival)).teams[0]


async def test_two_forms_of_a_line_are_a_repeat(game):
    who, rival = await enrol(game, 1), await enrol(game, 2)
    [second] = await give(game, who, game.pack.starters[0].evolves_to, level=20)
    if second not in (await teams.show(game, who)).members:
        await teams.add(game, who, f"#{second.number}")
    assert (await entered(game, who, rival)).barred == ((second, "repeat"),)


async def test_moves_chosen_at_the_start_cost_nothing_then_or_after_growing(game):
    who, rival = await enrol(game, 1), await enrol(game, 2)
    usual = (await entered(game, who, rival)).side.fighters[0]
    starter = (await teams.show(game, who)).members[0]
    await editing.set_moves(game, who, "#1", starter.moves)
    for xp in (1, 100_000):
        async with game.player_scope(who, write=True) as scope:
            await growth.train(scope, [starter.id], xp)
        fighter = (await entered(game, who, rival)).side.fighters[0]
        later = {each.id for each in usual.moves} - set(starter.species.known_at(starter.level))
        assert later and later <= {each.id for each in fighter.moves}
    assert fighter.species == usual.form and sum(fighter.stats) >= sum(usual.stats)
