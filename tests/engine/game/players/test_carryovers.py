"""A new account goes on where its member's deleted one left off, in every limit."""

import pytest

from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.core.weeks import week_of
from engine.game.duels import ladder
from engine.game.economy import daily, energy, releasing, shop
from engine.game.goals import quests
from engine.game.players import overview
from engine.game.raids import rewards
from engine.game.tower import climbing
from tests.engine.game.players.test_deletion import DAY, everything, forget, sweep
from tests.support.climbing import fight, lose
from tests.support.playing import SERVER, enrol, export
from tests.support.quests import deal
from tests.support.seasons import end_season


@pytest.fixture
async def ana(game):
    return await enrol(game, 1)


async def begin_again(game, who, times=2):
    for _ in range(times):
        await forget(game, who)
        await sweep(game, SERVER)
        await enrol(game, who.user_id)


async def coins_for_floors(game, who, count):
    lobby = await climbing.climb(game, who)
    for _ in range(count):
        lobby = await fight(game, who, lobby)
    assert lobby.run.state.floor == count + 1
    return (await shop.browse(game, who)).coins


async def test_a_floor_pays_a_member_once_a_season(game, ana):
    assert await coins_for_floors(game, ana, 1) == 16
    await begin_again(game, ana)
    game.clock.skip(34 * DAY)
    await sweep(game, SERVER)
    assert await coins_for_floors(game, ana, 2) == 18
    await begin_again(game, ana)
    assert await coins_for_floors(game, ana, 2) == 0
    assert await coins_for_floors(game, await enrol(game, 2), 1) == 16
    await begin_again(game, ana)
    await end_season(game, Who(SERVER, 9))
    assert await coins_for_floors(game, ana, 1) == 16


async def test_the_daily_reward_stays_claimed(game, ana):
    await daily.claim(game, ana)
    await begin_again(game, ana)
    with pytest.raises(Refusal, match="daily_claimed"):
        await daily.claim(game, ana)
    assert (await overview.read(game, ana)).next_daily_at
    game.clock.skip(DAY)
    assert (await daily.claim(game, ana)).streak == 1


async def test_the_delve_stays_tried(game, ana):
    await lose(game, ana, await climbing.delve(game, ana))
    await begin_again(game, ana)
    with pytest.raises(Refusal, match="delve_spent"):
        await climbing.delve(game, ana)
    assert (await overview.read(game, ana)).next_delve_at
    game.clock.skip(DAY)
    assert not (await climbing.delve(game, ana)).run.state.over


async def test_the_cap_on_coins_for_releases_adds_up_over_accounts(game, ana):
    paid = []
    for _ in range(4):
        async with game.player_scope(ana, write=True) as scope:
            paid.append((await releasing.pay(scope, 100, "tidy")).coins)
        await begin_again(game, ana, 1)
    assert paid == [200, 200, 100, 0]


async def test_a_paid_quest_is_not_dealt_again_that_week(game, ana):
    await deal(game, ana, "tower")
    await coins_for_floors(game, ana, 1)
    await quests.collect(game, ana)
    await begin_again(game, ana)
    assert [each.slot for each in (await quests.read(game, ana)).quests] == [1, 2]
    game.clock.skip(7 * DAY)
    assert len((await quests.read(game, ana)).quests) == 3


async def test_a_raid_pays_once_a_week(game, ana):
    for expected in ("raid.result.coins", "raid.result.repeat"):
        async with game.player_scope(ana, write=True) as scope:
            terms = rewards.Terms.of(scope.rules.raid, game.pack.starters[0])
            assert (await rewards.pay(scope, week_of(scope), terms))[0].key == expected
            assert await rewards.is_claimed(scope, week_of(scope))
        await begin_again(game, ana)


async def test_energy_and_ladder_tries_are_not_renewed(game, ana):
    async with game.player_scope(ana, write=True) as scope:
        left = (await energy.spend_energy(scope)).amount
    await begin_again(game, ana)
    assert (await overview.read(game, ana)).energy.amount == left
    with pytest.raises(Refusal, match="ladder_on_probation"):
        await ladder.show(game, ana)


@pytest.mark.parametrize("season_ends", [False, True])
async def test_what_is_kept_is_exported_and_goes_when_its_limit_does(game, ana, season_ends):
    await daily.claim(game, ana)
    await coins_for_floors(game, ana, 1)
    await begin_again(game, ana, 1)
    kept = (await export(game, ana))["carried_over"]
    assert [each["key"].partition(":")[0] for each in kept] == [*["activity"] * 3, "daily", "floor"]
    assert [each["amount"] for each in kept[3:]] == [1, 1]
    await forget(game, ana)
    game.clock.skip(DAY)
    await sweep(game, SERVER)
    assert not any(each.key.startswith("daily") for each in (await everything(game))["carryovers"])
    game.clock.skip(55 * DAY)
    await sweep(game, SERVER)
    assert [each.key for each in (await everything(game))["carryovers"]] == ["floor:1:tempo"]
    if season_ends:
        await end_season(game, Who(SERVER, 9))
    else:
        game.clock.skip(89 * DAY)
    await sweep(game, SERVER)
    assert not {"carryovers", "farewells"} & (await everything(game)).keys()
