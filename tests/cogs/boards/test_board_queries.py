import csv
import io

from engine.game.admin import members
from engine.game.core.context import Who
from engine.game.rankings import best_scores, board_files, species_boards
from engine.game.rankings.boards import tower_board
from engine.storage.tables.battles import battles, seats
from tests.support.invariants import headcounts_match_the_scores
from tests.support.playing import duel, enrol, give_up, join, stored
from tests.support.tour.boards import pick


async def beat(world, winner, loser, **options):
    await give_up(loser, await duel(loser, winner, **options))
    await world.wait(3)


async def rows_of(shown):
    return list(csv.DictReader(io.StringIO((await shown.message.attachments[0].read()).decode("utf-8-sig"))))


async def crowd(world, names):
    """Floors 1, 1, 1, 2, 2, 2…"""
    for number, name in enumerate(names):
        who = await enrol(world.game, 100 + number, server=world.guild.id)
        async with world.game.player_scope(who._replace(name=name), write=True) as scope:
            await best_scores.record_best(scope, tower_board("tempo"), 1, 1 + number // 3)


async def test_wins_streaks_species_and_the_record_follow_the_duels(world, ana, monkeypatch):
    monkeypatch.setattr(species_boards, "FEWEST_TEAMS", 3)
    cy = await join(world, "Cy", starter=1)
    assert "have not finished" in (await ana.slash("leaderboard", versus=cy)).text
    for winner, loser in ((ana, cy), (ana, cy)):
        await beat(world, winner, loser)
    assert "won 2 of 2" not in (await ana.slash("leaderboard", board="winning")).text
    await beat(world, cy, ana)
    await beat(world, ana, cy, rated=False)
    wins = (await ana.slash("leaderboard", board="wins")).text
    assert wins.index("**Ana** 2 wins") < wins.index("**Cy** 1 win")
    streaks = (await ana.slash("leaderboard", board="streak")).text
    assert "**Ana** 2 in a row\n" in streaks and "**Cy** 1 in a row 🔥1" in streaks
    used = (await ana.slash("leaderboard", board="used")).text
    assert f"**{world.game.pack.starters[0].name}** 50% (3)" in used and "From 3 rated duels" in used
    winning = (await ana.slash("leaderboard", board="winning")).text
    assert winning.index("67% of 3") < winning.index("33% of 3")
    assert "No rated duel" in (await ana.slash("leaderboard", board="used", format="rental")).text
    record = await ana.slash("leaderboard", member=cy, versus=ana)
    assert "**Cy** 1 \N{EN DASH} 3 **Ana**" in record.text and len(record.controls("replay:")) == 4
    assert "#4" in (await ana.press(record, "replay:")).text
    kept = {each["board"]: each["score"] for each in (await stored(world, ana))["wins_and_streaks"]}
    assert kept == {"wins:tempo": 2, "streak:tempo": 2}
    shown = await (await world.member("Root", admin=True)).slash("leaderboard", csv=True)
    assert [(row["wins"], row["losses"]) for row in await rows_of(shown) if row["name"] == "Ana"] == [("2", "1")]
    await headcounts_match_the_scores(world.game)


async def test_around_me_centres_on_the_member_among_ties_and_bans(world, ana, bo):
    await crowd(world, [f"P{number}" for number in range(36)])
    async with world.game.player_scope(world.who(ana), write=True) as scope:
        await best_scores.record_best(scope, tower_board("tempo"), 1, 5)
    await members.set_banned(world.game, world.who(ana), Who(world.guild.id, 115), True)
    shown = await ana.press(await ana.slash("leaderboard", board="tower"), "board_around:")
    listed = [line for line in shown.text.splitlines() if "floor" in line]
    assert len(listed) == 10 and "`21`" in listed[4] and "👉 **Ana** floor 5" in listed[4] and "P15" not in shown.text
    assert "👉 **Ana** floor 5" in (await bo.slash("leaderboard", board="tower", member=ana)).text
    assert "**Bo** has no rank" in (await ana.slash("leaderboard", board="tower", member=bo)).text


async def test_a_file_is_for_admins_bounded_and_holds_no_formula(world, ana, monkeypatch):
    root = await world.member("Root", admin=True)
    await crowd(world, ["Cut", "Água", "=1+1", " +1", "-1", "@SUM(A1)", "a;=1", 'b,"c"'])
    monkeypatch.setattr(board_files, "MOST_ROWS", 7)
    assert not (await ana.slash("leaderboard", board="tower", csv=True)).message.attachments
    assert not (await ana.press(await ana.slash("leaderboard"), "board_more:")).controls("board_csv:")
    shown = await root.slash("leaderboard", board="tower", csv=True)
    rows = await rows_of(shown)
    assert [row["name"] for row in rows] == ["a;'=1", 'b,"c"', "' +1", "'-1", "'@SUM(A1)", "Cut", "Água"]
    assert [row["rank"] for row in rows] == list("1133366") and "first 7 of 8" in shown.text


async def test_options_that_make_no_sense_together_say_why(world, ana, bo):
    assert "two different" in (await ana.slash("leaderboard", versus=ana)).text
    assert "ranks species" in (await ana.slash("leaderboard", board="used", member=bo)).text
    assert "whole board" in (await ana.slash("leaderboard", csv=True, member=bo)).text
    assert "Cy" in (await ana.slash("leaderboard", versus=await world.member("Cy"))).text


async def test_a_game_of_a_series_counts_and_a_ghost_duel_does_not(world, ana, bo):
    for winner, loser in ((ana, bo), (ana, bo), (bo, ana), (bo, ana)):
        await beat(world, winner, loser, rated=False)
    async with world.game.database.write(world.guild.id) as tx:
        for table, number in ((battles, battles.c.id), (seats, seats.c.battle_id)):
            await tx.update(table, number < 4, kind="match")
            await tx.update(table, number == 4, kind="ghost")
    more = await ana.press(await ana.slash("leaderboard"), "board_more:")
    assert "**Ana** 2 \N{EN DASH} 1 **Bo**" in (await pick(ana, more, "board_versus", bo)).text
