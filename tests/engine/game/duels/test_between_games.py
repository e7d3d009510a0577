"""Between two games of a match, a member is busy."""

from dataclasses import replace

import pytest

from engine.game import alarm_loop
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.duels import challenges, matches, queue, starting
from engine.game.tournaments import entering, finding, hosting
from engine.game.tower import climbing
from tests.support.playing import SERVER, enrol, message_ref, play_out


async def after_one_game(game, ana, bo):
    offer = await challenges.challenge(game, ana, bo, rated=False, best_of=3)
    await play_out(game, await challenges.accept(game, bo, offer.id, message_ref()))


@pytest.fixture
async def trio(game):
    return [await enrol(game, number) for number in (1, 2, 3)]


async def test_they_can_begin_nothing_and_the_next_game_seats_them(game, trio):
    ana, bo, cy = trio
    await after_one_game(game, ana, bo)
    for begin in (
        lambda: starting.practise(game, ana, message_ref()),
        lambda: starting.ghost(game, ana, cy, message_ref()),
        lambda: queue.join(game, ana, message_ref(), None),
        lambda: challenges.challenge(game, ana, cy),
        lambda: climbing.climb(game, ana),
    ):
        with pytest.raises(Refusal, match="between_games"):
            await begin()
    with pytest.raises(Refusal, match="rival_busy"):
        await challenges.challenge(game, cy, ana)
    game.clock.skip(21)
    await alarm_loop.ring_due(game)
    (live,) = game.live.values()
    assert live.record.steered == [0, 1]


async def test_an_older_challenge_of_theirs_cannot_be_accepted(game, trio):
    ana, bo, cy = trio
    offer = await challenges.challenge(game, ana, bo, rated=False, best_of=3)
    older = await challenges.challenge(game, ana, cy)
    live = await challenges.accept(game, bo, offer.id, message_ref())
    began = game.clock.ms
    await play_out(game, live)
    game.clock.ms = began + 1000
    with pytest.raises(Refusal, match="rival_busy"):
        await challenges.accept(game, cy, older.id, message_ref())


async def test_the_queue_does_not_call_them(game, trio):
    ana, bo, cy = trio
    for each in (ana, cy):
        place = await queue.join(game, each, message_ref(), None)
        await queue.present(game, SERVER, place.row.id, replace(message_ref(), message_id=each.user_id))
        if each is ana:
            await after_one_game(game, ana, bo)
            own = place.row.id
    assert not game.live and not await queue.call(game, SERVER, own)


async def test_a_cup_match_that_falls_due_does_not_take_them_from_their_series(game, trio):
    admin, (_, bo, cy) = Who(SERVER, 9, "Admin"), trio
    cup = await hosting.create(game, admin, hosting.Wishes("Cup", round_hours=1), 1, "en")
    for each in trio:
        await entering.join(game, each, cup.id)
    await hosting.start(game, admin, cup.id)
    due = game.clock.ms + cup.plan.wait_ms
    game.clock.ms = due - 305_000
    await matches.check_in(game, cy, tournament_id=cup.id)
    await after_one_game(game, trio[0], bo)
    for seconds in (6, 15):
        game.clock.skip(seconds)
        await alarm_loop.ring_due(game)
    assert {live.record.kind.label: live.record.steered for live in game.live.values()} == {"series": [0, 1]}
    theirs = (await finding.look(game, SERVER, cup.id)).in_round(1)[1].state
    assert (theirs.ending, theirs.winner) == ("walkover", 1)
