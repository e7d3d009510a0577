import pytest

from engine.game.core.messages import Refusal
from engine.game.creatures import teams
from tests.support.playing import enrol


async def test_a_mark_that_makes_another_letter_makes_another_lineup(game):
    who = await enrol(game, 1)
    await teams.save_lineup(game, who, "カキ")
    with pytest.raises(Refusal, match="did_you_mean"):
        await teams.delete_lineup(game, who, "カギ")
    team, replaced = await teams.save_lineup(game, who, "カギ")
    assert (set(team.lineups), replaced) == ({"カキ", "カギ"}, False)
    await teams.save_lineup(game, who, "Água")
    assert (await teams.save_lineup(game, who, "agua"))[1]
