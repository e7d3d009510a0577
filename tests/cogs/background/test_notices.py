import pytest

from cogs.runtime.notice_drawing import draws_notice
from cogs.ui.screen import Screen
from engine.game.core import notices
from engine.storage.tables import timers as timer_tables
from tests.support.invariants import rows


class Board:
    """A kind of notice that shows its subject and `words`."""

    def __init__(self, world):
        self.world, self.words, self.while_drawing = world, "one", []

    @draws_notice("test")
    async def draw(self, t, notice):
        screen = Screen(body=f"notice {notice.subject}: {self.words}")
        if self.while_drawing:
            await self.while_drawing.pop()()
        return screen

    async def post(self, subject="a", **options):
        async with self.world.game.scope(self.world.guild.id, write=True) as scope:
            await notices.post(scope, "test", subject, self.world.channel.id, **options)

    async def change(self, words="two", how=notices.touch):
        self.words = words
        async with self.world.game.scope(self.world.guild.id, write=True) as scope:
            await how(scope, "test", "a")

    async def stored(self):
        return (await rows(self.world.game, timer_tables.notices))[0]


@pytest.fixture
def board(world, ana):
    world.bot.get_cog("Timers")._drawers["test"] = (board := Board(world)).draw
    return board


def seen(member):
    return [each.text.strip() for each in member.inbox if "notice " in each.text]


async def test_a_failed_post_is_tried_again_and_arrives_once(world, ana, board):
    world.env.inject_error("POST", "/channels/*", status=403, code=50013, times=1)
    await board.post()
    await world.wait(2)
    assert (seen(ana), [each.tries for each in await board.stored()]) == ([], [1])
    world.skip(notices.FIRST_RETRY_MS / 1000)
    await world.wait(3)
    assert seen(ana) == ["notice a: one"]
    assert [(each.tries, each.due_at) for each in await board.stored()] == [(0, None)]


async def test_a_last_word_that_is_always_refused_is_given_up(world, ana, board):
    world.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    await board.post(final=True)
    for tries in range(notices.MAX_TRIES):
        assert [each.tries for each in await board.stored()] == [tries]
        world.skip((notices.FIRST_RETRY_MS << tries) / 1000)
        await world.wait(2)
    assert not await board.stored()


@pytest.mark.parametrize(("how", "kept"), [(notices.touch, 1), (notices.close, 0)])
async def test_a_change_during_an_edit_is_not_lost(world, ana, board, how, kept):
    await board.post()
    await world.wait(2)
    board.while_drawing.append(lambda: board.change("three", how))
    await board.change("two")
    await world.wait(4)
    assert (seen(ana), len(await board.stored())) == (["notice a: three"], kept)


async def test_one_that_cannot_be_drawn_holds_up_no_other(world, ana, board, surprises):
    async def fail():
        raise ValueError

    board.while_drawing.append(fail)
    await board.post("a")
    await board.post("b")
    await world.wait(3)
    assert seen(ana) == ["notice b: one"]
    assert "cannot be drawn" in surprises.pop().getMessage()


async def test_one_left_in_the_future_by_a_clock_set_back_is_shown(world, ana, board):
    await board.post("soon", delay_ms=600_000)
    await board.post("lost", delay_ms=2 * notices.LONGEST_MS)
    world.skip(60)
    await world.wait(3)
    assert seen(ana) == ["notice lost: one"]
