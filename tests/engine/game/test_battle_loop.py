from engine.game import battle_loop
from engine.game.duels import challenges
from tests.support.playing import enrol, message_ref


async def test_a_slow_save_does_not_keep_a_result_waiting_behind_a_running_battle(game, monkeypatch):
    async def duel(*user_ids):
        first, second = [await enrol(game, each) for each in user_ids]
        return await challenges.accept(
            game, second, (await challenges.challenge(game, first, second)).id, message_ref()
        )

    async def slow_save(*arguments):
        await save(*arguments)
        game.clock.skip(2 * battle_loop.TICK_SECONDS)

    running, ended, save = await duel(1, 2), await duel(3, 4), battle_loop.save
    ended.battle.submit(1, "forfeit")
    monkeypatch.setattr(battle_loop, "save", slow_save)
    await battle_loop.tick(game)
    assert ended.record.report and not running.over
