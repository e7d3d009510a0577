from engine.combat.kernel import FORFEIT
from engine.content.rules.model import Rules
from engine.game import battle_loop
from engine.game.creatures import teams
from engine.game.duels import challenges, starting
from engine.game.players import deletion
from tests.support.playing import enrol, message_ref, play_out

LIMIT = Rules().rewards.xp_duels_a_day


async def growth(game, who):
    return [(each.level, each.xp) for each in (await teams.show(game, who)).members]


async def practise(game, who):
    report = await play_out(game, await starting.practise(game, who, message_ref()))
    return report.notes[0].key


async def duel(game, first, second):
    offer = await challenges.challenge(game, first, second, rated=False)
    return await challenges.accept(game, second, offer.id, message_ref())


async def test_both_teams_earn_and_the_winner_more(game):
    pair = await enrol(game, 1), await enrol(game, 2, starter=1)
    before = [await growth(game, each) for each in pair]
    report = await play_out(game, await duel(game, *pair))
    earned = {each.values["earner"]: each.values["xp"] for each in report.notes if each.key == "duel.xp.earned"}
    assert earned[report.outcome.winner] == 2 * earned[1 - report.outcome.winner] > 0
    assert all([await growth(game, each) > was for each, was in zip(pair, before, strict=True)])


async def test_a_duel_given_up_at_once_and_a_ghost_earn_nothing(game):
    first, second = await enrol(game, 1), await enrol(game, 2)
    before, live = await growth(game, first), await duel(game, first, second)
    battle_loop.press(game, live, second.user_id, 1, FORFEIT)
    assert not (await play_out(game, live)).notes
    await play_out(game, await starting.ghost(game, second, first, message_ref()))
    assert await growth(game, first) == before < await growth(game, second)


async def test_the_limit_outlasts_an_account_and_ends_with_the_day(game):
    who = await enrol(game, 1)
    assert [await practise(game, who) for _ in range(LIMIT)] == ["duel.xp.earned"] * LIMIT
    before = await growth(game, who)
    assert await practise(game, who) == "duel.xp.spent" and await growth(game, who) == before
    await deletion.delete(game, who, (await deletion.preview(game, who)).player_id)
    who = await enrol(game, 1)
    assert await practise(game, who) == "duel.xp.spent"
    game.clock.skip(24 * 3600)
    assert await practise(game, who) == "duel.xp.earned"
