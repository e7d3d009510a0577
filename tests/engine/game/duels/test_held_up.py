"""Neither a crash nor a rival's presses may keep a member from their duel."""

from dataclasses import replace

from engine.game import alarm_loop
from engine.game.core.context import Who
from engine.game.duels import matches, queue
from engine.game.tournaments import entering, hosting
from tests.support.playing import SERVER, enrol, message_ref


async def test_checking_in_again_and_again_does_not_put_off_the_deadline(game):
    admin, field = Who(SERVER, 9, "Admin"), [await enrol(game, number) for number in (1, 2, 3)]
    cup = await hosting.create(game, admin, hosting.Wishes("Cup"), 1, "en")
    for each in field:
        await entering.join(game, each, cup.id)
    await hosting.start(game, admin, cup.id)
    game.clock.skip(cup.plan.wait_ms / 1000 - 1)
    for _ in range(2):
        await matches.check_in(game, field[2], tournament_id=cup.id)
        game.clock.skip(0.6)
        await alarm_loop.ring_due(game)
    assert len(game.live) == 1


async def test_a_place_whose_screen_was_sent_just_before_a_crash_is_kept_and_called(game):
    ana, bo = await enrol(game, 1), await enrol(game, 2)
    first = await queue.join(game, ana, message_ref(), None)
    game.clock.skip(90)
    game.presence.connected.add(0)
    await alarm_loop.ring_due(game)
    second = await queue.join(game, bo, message_ref(), None)
    await queue.present(game, SERVER, second.row.id, replace(message_ref(), message_id=1))
    assert await queue.call(game, SERVER, first.row.id)
    await queue.present(game, SERVER, first.row.id, replace(message_ref(), message_id=2))
    assert len(game.live) == 1
