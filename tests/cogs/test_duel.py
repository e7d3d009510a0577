import pytest

from tests.support.playing import at_once, duel, finish, give_up, join, panel_of, spectated, stock, stored


async def test_a_duel_plays_out_is_recorded_and_offers_a_rematch(world, ana, bo):
    shown = await duel(ana, bo)
    assert shown.private and "Lv 50" in shown.text
    assert "Rated duel" in spectated(ana).text and "Lv 50" in spectated(ana).text
    assert {each.level for side in world.game.live[1].record.setup.sides for each in side.fighters} == {50}
    await finish(world, shown)
    await world.wait(3)
    shown = spectated(ana)
    results = {name: (await stored(world, each))["duels"][0]["result"] for name, each in (("Ana", ana), ("Bo", bo))}
    assert sorted(results.values()) == ["loss", "win"]
    assert f"**{max(results, key=results.get)}** wins" in shown.text
    await ana.press(await bo.press(shown, "rematch:"), "accept:")
    assert panel_of(ana).controls("move:2:") and panel_of(bo).controls("move:2:")


async def test_a_duel_that_cannot_start_locks_nobody(world, ana):
    robot, stranger = await world.member("Robot", bot=True), await world.member("Cy")
    for opponent, reason in ((ana, "yourself"), (robot, "Bots keep no"), (stranger, "Cy has no creature")):
        refusal = await ana.slash("duel challenge", opponent=opponent)
        assert refusal.private and reason in refusal.text
    assert (await ana.press(await ana.press(refusal, "sparring"), "practice")).controls("move:")


@pytest.mark.parametrize("race", ["twice", "each other", "two challengers"])
async def test_a_race_at_the_start_makes_one_battle(world, ana, bo, race):
    first = second = (bo, await ana.slash("duel challenge", opponent=bo), "accept:")
    if race == "each other":
        second = (ana, await bo.slash("duel challenge", opponent=ana), "accept:")
    elif race == "two challengers":
        second = (bo, await (await join(world, "Cy")).slash("duel challenge", opponent=bo), "accept:")
    await at_once(world, first, second)
    assert len(world.game.live) == 1
    assert sum(bool(each.controls("move:")) for each in bo.inbox) == 1


async def test_only_the_challenged_accepts_and_refusals_are_in_the_pressers_language(world, ana):
    bia = await join(world, "Bia", locale="pt-BR")
    offer = await bia.slash("duel challenge", opponent=ana)
    assert "desafio" in (await bia.press(offer, "accept:")).text
    assert "not yours" in (await (await join(world, "Cy")).press(offer, "accept:")).text
    assert "Rated duel" in (await ana.press(offer, "accept:")).text  # the invited member's language


async def test_a_challenge_is_declined_or_withdrawn(ana, bo):
    for member, said in ((bo, "Bo declined"), (ana, "Ana withdrew")):
        offer = await member.press(await ana.slash("duel challenge", opponent=bo), "decline:")
        assert said in offer.text and not offer.controls()


async def test_a_challenge_expires_with_or_without_a_restart(world, ana, bo):
    offer = await ana.slash("duel challenge", opponent=bo)
    await world.wait(121)
    assert "ran out of time" in offer.text and not offer.controls()
    offer = await ana.slash("duel challenge", opponent=bo)
    accept = offer.control("accept:")["custom_id"]
    await world.restart(downtime=121)
    await bo.press_stale(offer, accept)
    await world.wait(2)
    assert "ran out of time" in offer.text and not offer.controls()
    assert not world.game.live


async def test_practice_and_friendly_duels_are_not_rated(world, ana, bo):
    await stock(world, ana, "botiri")
    await give_up(ana, await duel(ana, bo, rated=False))
    shown = await finish(world, await ana.slash("duel practice", difficulty="hard"))
    assert "the computer wins" in shown.text
    assert [each["board"] for each in (await stored(world, ana))["scores"]] == ["collection"]
    assert (await ana.press(shown, "rematch:")).controls("move:")
