import pytest

from engine.game.coaching import newcomers
from engine.game.creatures.ownership import grant, lineup
from engine.game.creatures.verdicts import percentile
from tests.support.coaching import PERFECT, roll_wilds
from tests.support.playing import answer_to, at_once, join, stock, stored


@pytest.fixture
async def veteran(world, ana):
    """A grown team of repeats, and three perfect cubs outside it."""
    await stock(world, ana, "galopoca", level=45, count=4)
    async with world.game.player_scope(world.who(ana), write=True) as scope:
        for species in scope.pack.starters:
            await grant(scope, species, 3, PERFECT)
    return ana


async def test_one_tap_says_why_warns_of_the_tower_and_is_undone_by_another(world, veteran):
    shown = await veteran.press(await veteran.slash("team show"), "best")
    assert "for Tempo duels" in shown.text and "typical rivals" in shown.text and "weaker in the tower" in shown.text
    assert len(set((await stored(world, veteran))["team"][:3]) & {6, 7, 8}) >= 2
    world.skip(1)
    await veteran.press(shown, "best:tower")
    assert "weaker" not in shown.text and set((await stored(world, veteran))["team"][:3]) < {2, 3, 4, 5}
    world.skip(1)
    await veteran.press(shown, "unbest:")
    assert "as it was" in shown.text and (await stored(world, veteran))["team"] == [1, 2, 3, 4, 5]


async def test_a_double_tap_keeps_the_way_back(world, veteran):
    shown = await veteran.slash("team show")
    world.bot.command_tree.limits_rates = True
    await at_once(world, (veteran, shown, "best"), (veteran, shown, "best"))
    assert shown.controls("unbest:")


async def test_a_catch_that_would_help_goes_in_at_a_tap(world, ana, bo, monkeypatch):
    roll_wilds(monkeypatch, PERFECT)
    await stock(world, ana, "guarito", count=4)
    caught = await ana.press(await ana.slash("capture"), "throw:")
    assert "would improve" in caught.text and "of its kind" in caught.text and "IVs" not in caught.text
    assert "does better against" in caught.text or "adds more" in caught.text or "is stronger" in caught.text
    world.skip(3)
    assert "someone else's" in await answer_to(bo, caught, "promote:")
    await ana.press(caught, "promote:")
    kept = await stored(world, ana)
    assert kept["team"][:2] == [1, kept["creatures"][-1]["id"]] and caught.controls("unbest:")


async def test_the_page_and_the_tidy_agree_on_the_best_copy(veteran):
    page = await veteran.slash("creature info", creature="#6")
    assert "Your best Guarito" in page.text and "Better than **99%**" in page.text and "IVs 100%" in page.text
    assert "Your best" not in (await veteran.slash("creature info", creature="#1")).text
    await veteran.press(await veteran.slash("team show"), "best")
    assert "Kept instead: `#2`, better than" in (await veteran.slash("creature tidy")).text


async def test_a_first_catch_is_decent_and_joins_the_team(world):
    for number in range(6):
        member = await join(world, f"New{number}", starter=number % 3)
        await member.press(await member.slash("capture"), "throw:")
        async with world.game.player_scope(world.who(member)) as scope:
            _, catch = await lineup(scope)
        assert percentile(catch.rolls) >= 60


async def test_the_duel_screen_shows_who_fights_and_offers_a_stronger_team(world, veteran):
    shown = await veteran.slash("team show")
    await veteran.press_stale(shown, "duel")
    assert "Your team in a rated duel" in shown.text and "Galopoca" in shown.text and "stronger duel team" in shown.text
    world.skip(1)
    await veteran.press(shown, "best")
    world.skip(1)
    await veteran.press_stale(shown, "duel")
    assert "Your team in a rated duel" in shown.text and not shown.controls("best")


async def test_the_best_team_names_its_loans(ana):
    shown = await ana.press(await ana.slash("team show"), "best")
    assert "** are lent free for 2 empty places" in shown.text


async def test_a_repeat_from_another_member_leaves_the_loan_its_place(world, ana):
    await stock(world, ana, "guarito")
    kept = await stored(world, ana)
    assert kept["team"] == [1, 2]
    await newcomers.settle_in(world.game, world.who(ana), [kept["creatures"][-1]["id"]])
    assert (await stored(world, ana))["team"] == [1]
