import pytest

from benchmarks.ceiling import attempt, themed_teams, wanderers
from tests.support.playing import enrol


@pytest.mark.parametrize("name", ["Most immune", "Healers and drainers"])
@pytest.mark.parametrize("ruleset", ["tempo", "formation"])
async def test_a_perfect_team_with_every_boon_wins_a_middling_floor_and_loses_a_deep_one(game, ruleset, name):
    async with game.player_scope(await enrol(game, 1)) as scope:
        team = themed_teams(game.pack, scope.rules.team_size(ruleset))[name]
        assert attempt(scope, ruleset, team, 41).winner == 0
        assert {attempt(scope, ruleset, team, 400, seed).winner for seed in range(4)} == {1}


async def test_under_mercy_no_gear_or_stance_wins_a_deep_floor(game):
    async with game.player_scope(await enrol(game, 1)) as scope:
        teams = wanderers(game.pack).values()
        assert any(attempt(scope, "mercy", team, 21).winner == 0 for team in teams)
        assert {attempt(scope, "mercy", team, 400, seed).winner for team in teams for seed in range(2)} == {1}
