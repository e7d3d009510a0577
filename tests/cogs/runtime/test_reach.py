"""What is under way can be seen through, wherever the game has moved meanwhile."""

import pytest

from tests.support.admin import choose
from tests.support.playing import accepted, duel, newest


@pytest.fixture
async def move_the_game(world):
    admin, games = await world.member("Root", admin=True), world.guild.create_text_channel("games")
    return lambda: choose(admin, "channel", games)


async def test_a_player_can_open_help_stay_and_give_up(world, ana, bo, move_the_game):
    panel = await duel(ana, bo)
    await move_the_game()
    assert "The game is played in" in (await ana.slash("capture")).text
    for prefix in ("explain:", "watch:", "forfeit:", "watch:", "forfeit:", "confirm:forfeit:"):
        assert (await ana.press(panel, prefix)).id == panel.id, prefix
    assert not panel.controls("move:")
    assert "The game is played in" in (await ana.press(panel, "rematch:")).text


async def test_a_draft_can_be_finished(world, ana, bo, move_the_game):
    await accepted(ana, bo, format="rental")
    await move_the_game()
    panel = newest(ana, "pick:")
    assert (await ana.press(panel, "pick:")).id == panel.id


async def test_a_challenge_can_be_declined_but_not_accepted(world, ana, bo, move_the_game):
    offer = await ana.slash("duel challenge", opponent=bo)
    await move_the_game()
    assert "The game is played in" in (await bo.press(offer, "accept:")).text
    await bo.press(offer, "decline:")
    assert not offer.controls("accept:")
