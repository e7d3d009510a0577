from engine.game.economy import releasing
from engine.game.rankings import best_scores
from engine.game.rankings.boards import (
    delve_board,
    tower_board,
)
from tests.support.playing import duel, give_up, join, stock


async def test_both_players_are_listed_with_the_callers_own_rank(world, ana):
    assert "Nobody is ranked" in (await ana.slash("leaderboard", board="duel")).text
    loud = await join(world, "**@everyone**")
    ending = await give_up(ana, await duel(ana, loud))
    listed = (await ana.press(ending, "board:")).text
    (own,) = (line for line in listed.splitlines() if "Ana" in line)
    assert listed.index("everyone") < listed.index("Ana")
    assert "👉" in own and "⏳3" in own and "992" in own
    assert "@everyone" not in listed + ending.text and r"\*\*" in listed


async def test_the_menu_reaches_every_board_and_the_delve_is_todays(world, ana):
    async with world.game.player_scope(world.who(ana), write=True) as scope:
        await best_scores.record_best(scope, tower_board("tempo"), scope.server.season, 12)
        await best_scores.record_best(scope, tower_board("tempo", no_loads=True), scope.server.season, 7)
        await best_scores.record_best(scope, delve_board("tempo"), scope.day, 4620)
    assert "Nobody is ranked" in (await ana.press(await ana.slash("season"), "board")).text, "it is the duel board"
    board = await ana.slash("leaderboard")
    assert board.text.count("Ana") == 1 and "👉🥇" in board.text
    for kind, score in [("tower", "floor 12"), ("ascent", "floor 7"), ("delve", "4 rooms · 62% HP")]:
        assert score in (await ana.press(board, "boards:", kind)).text
    assert "Nobody is ranked" in (await ana.press(board, "ladders:", "mercy")).text
    world.skip(86_400)
    assert "Nobody is ranked" in (await ana.slash("leaderboard", board="delve")).text


async def test_the_collection_board_counts_species_ever_owned(world, ana, bo):
    for creature in await stock(world, bo, "guarazar", count=2):
        await releasing.release(world.game, world.who(bo), creature.number)
    listed = (await ana.slash("leaderboard", board="collection")).text
    assert listed.index("**Bo** 2 species") < listed.index("**Ana** 1 species")


async def test_a_board_names_its_season_and_buttons_reach_the_others(world, ana, bo):
    admin = await world.member("Root", admin=True)
    await give_up(ana, await duel(ana, bo))
    assert "Season 1" in (await ana.slash("leaderboard")).text
    for _ in range(2):
        await admin.press(await admin.slash("arena season"), "confirm:")
    board = await ana.slash("leaderboard", board="duel")
    assert "Season 3" in board.text
    empty = (await ana.press(board, "board:tempo:duel:2")).text
    assert "Season 2" in empty and "Be the first" not in empty and "/duel" not in empty
    assert "**Bo**" in (await ana.press(board, "board:tempo:duel:1")).text
    assert "Season 2" in (await ana.press(board, "board:tempo:duel:2")).text
