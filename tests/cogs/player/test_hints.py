from engine.game.economy.wallet import move_coins
from engine.game.players import hints
from engine.storage.tables.players import players
from tests.support.climbing import alter
from tests.support.playing import give_up, stock


async def hint_of(member):
    told = [line for line in (await member.slash("start")).text.splitlines() if line.startswith("💡")]
    assert len(told) <= 1
    return "".join(told)


async def follow(member, route):
    return await member.press(await member.slash("start"), route)


async def prosper(world, member, coins=0, captures=0):
    async with world.game.player_scope(world.who(member), write=True) as scope:
        await move_coins(scope, coins, "grant", f"test:{scope.player.coins}:{coins}")
        await scope.tx.update(players, players.c.id == scope.player.id, captures=captures)


async def test_hints_come_one_at_a_time_and_go_once_followed(world, ana):
    await ana.slash("shop")  # with nothing to spend, which finds nothing
    await prosper(world, ana, coins=1, captures=hints.CAPTURES - 1)
    await stock(world, ana, "pirua", count=20)
    assert not await hint_of(ana)
    await stock(world, ana, "pirua")
    await prosper(world, ana, hints.COINS, hints.CAPTURES)
    for word, route, arrival in (
        ("Tidying", "tidy", "confirm:tidy"),
        ("shop", "shop", "buy"),
        ("hunt", "habitats", "habitat"),
    ):
        assert word in await hint_of(ana)
        assert (await follow(ana, route)).controls(arrival)
    assert not await hint_of(ana)


async def test_what_was_used_before_it_was_due_is_not_pointed_to(world, ana):
    await prosper(world, ana, coins=100)
    await ana.press(await ana.slash("shop"), "buy")
    await give_up(ana, await ana.slash("capture", habitat="lakes"))
    await prosper(world, ana, 1000, hints.CAPTURES)
    assert not await hint_of(ana)


async def test_the_mercy_hint_starts_the_route_and_asks_before_it_ends_a_climb(world, ana, monkeypatch):
    monkeypatch.setattr(hints, "BATTLES", 1)
    await prosper(world, ana, captures=1)
    await alter(world.game, world.who(ana), floor=3)
    assert not await hint_of(ana)
    await give_up(ana, await ana.slash("duel practice"))
    world.skip(3)
    assert "mercy route" in await hint_of(ana)
    question = await follow(ana, "climb:mercy")
    assert "Leave on floor 3?" in question.text and "Last climb left" in question.text and not await hint_of(ana)
    assert "Floor 1 · Mercy" in (await ana.press(question, "confirm:afresh")).text


async def test_the_tower_offers_its_rulesets_and_swaps_an_unplayed_climb_at_once(world, ana):
    choice = await ana.press(await follow(ana, "climb"), "tower_rulesets")
    assert "Floor 1 · Formation" in (await ana.press(choice, "climb:formation")).text


async def test_each_new_attack_on_a_ladder_team_is_pointed_to_until_it_is_seen(world, ana, bo):
    await prosper(world, bo, captures=1)
    for _ in range(2):
        await give_up(ana, await ana.press(await ana.slash("duel ladder"), "ladder:attack:"))
        assert "attacked" in await hint_of(bo)
        assert "Ana" in (await follow(bo, "ladder:defence:")).text
        assert not await hint_of(bo) and not await hint_of(ana)
        world.skip(3)
