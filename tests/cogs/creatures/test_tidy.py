import dataclasses

import pytest
from sqlalchemy import select

from engine.combat.stats import Rolls, Stats
from engine.game.core.messages import Refusal
from engine.game.creatures import editing, ownership, teams
from engine.game.creatures.filters import Filter
from engine.game.duels import challenges, ladder_defence
from engine.game.economy import releasing, trading
from engine.game.market import selling
from engine.game.players import tidying
from engine.game.raids import lobbies
from engine.game.tournaments import entering, hosting
from engine.game.tower import climbing, party, runs, saving
from engine.game.wild import captures
from engine.storage.tables.creatures import creatures
from tests.support.playing import SERVER, at_once, enrol, export, give, message_ref, stock, stored
from tests.support.rules import changed


async def benched(game, who, count, species="botiri", iv=16, quality=1000, level=5, radiant=False):
    async with game.player_scope(who, write=True) as scope:
        team = [each.id for each in await ownership.lineup(scope)]
        rolls = Rolls(Stats(*[iv] * 6), quality, "steady")
        kind = game.pack.species[species]
        made = [await ownership.grant(scope, kind, level, rolls, radiant=radiant) for _ in range(count)]
        await ownership.set_lineup(scope, team)
        return made


async def numbers(game, who):
    return {each["number"] for each in (await export(game, who))["creatures"]}


async def field(game, who, *wanted):
    async with game.player_scope(who, write=True) as scope:
        await ownership.set_lineup(
            scope, [each.id for each in await ownership.owned(scope, creatures.c.number.in_(wanted))]
        )


async def test_197_duplicates_go_in_two_interactions_and_pay_once(world, ana):
    others = [each for each in world.game.pack.species if each != "guarito"][:79]
    async with world.game.database.write() as tx:
        row = (await tx.mappings(select(creatures)))[0]
        copies = [row | {"id": n, "number": n, "species": others[n % 79]} for n in range(2, 278)]
        await tx.insert_all(creatures, copies)
    coins = (await stored(world, ana))["coins"]
    shown = await ana.slash("creature tidy")
    assert "Release 197 duplicates?" in shown.text and "**394** coins" in shown.text and "Page 1 of 20" in shown.text
    await at_once(world, *[(ana, shown, "confirm:tidy")] * 3)
    after = await stored(world, ana)
    assert len(after["creatures"]) == len({each["species"] for each in after["creatures"]}) == 80
    assert after["coins"] == coins + 394 and [each["reason"] for each in after["ledger"]].count("release") == 1
    assert "197 creatures trot off" in shown.text and "You got **394** coins" in shown.text
    assert "Nothing to tidy" in (await ana.slash("creature tidy")).text


async def test_the_collections_button_carries_its_filter_and_the_list_outlives_a_restart(world, ana):
    await benched(world.game, world.who(ana), 14)
    await benched(world.game, world.who(ana), 2, "guaralume")
    shown = await ana.press(await ana.slash("collection", species="botiri"), "tidy:")
    assert "Release 13 duplicates?" in shown.text
    await world.restart()
    assert "`#15`" in (await ana.press(shown, "tidying:")).text
    assert "Release 12 duplicates?" in (await ana.press(shown, "spare:", "15")).text
    await ana.press(shown, "confirm:tidy")
    assert await numbers(world.game, world.who(ana)) == {1, 2, 15, 16, 17}


async def test_a_single_release_says_and_pays_the_same(world, ana):
    await stock(world, ana, "botiri")
    coins, shown = (await stored(world, ana))["coins"], await ana.slash("creature release", creature="#2")
    assert "Pays **2** coins" in shown.text
    await at_once(world, *[(ana, shown, "confirm:release")] * 2)
    assert "You got **2** coins" in shown.text and (await stored(world, ana))["coins"] == coins + 2


async def favourite(game, who):
    await editing.set_favourite(game, who, "#3")


async def nickname(game, who):
    await editing.rename(game, who, "#3", "Pip")


async def team(game, who):
    await teams.add(game, who, "#3")


def while_fielded(action):
    async def protect(game, who):
        await field(game, who, 1, 3)
        await action(game, who)
        await field(game, who, 1)

    return protect


async def register(game, who):
    cup = await hosting.create(game, who, hosting.Wishes("Cup"), 1, "en")
    await entering.join(game, who, cup.id)


async def climb(game, who):
    await climbing.climb(game, who)
    async with game.player_scope(who, write=True) as scope:  # as a floor does, but with no autosave to protect it too
        run = await runs.current_run(scope, "tower")
        party.muster(run.state, await ownership.lineup(scope))
        await runs.store(scope, run)


async def challenged(game, who):
    await challenges.challenge(game, await enrol(game, 2), who, rated=False)


async def trade(game, who):
    await trading.open_trade(game, who, await enrol(game, 2), "#3")


async def sell(game, who, number=3):
    await selling.sell(game, who, number, 50, (await selling.quote(game, who, f"#{number}", 50)).fee)


async def raid(game, who):
    async with game.player_scope(who) as scope:
        pick = await ownership.find(scope, "#3")
    await lobbies.bring(game, who, await lobbies.start(game, who, 1, "en"), pick.id)


PROTECTIONS = {
    "favourite": favourite,
    "nickname": nickname,
    "team": team,
    "line-up": while_fielded(lambda game, who: teams.save_lineup(game, who, "Spare")),
    "defence": while_fielded(lambda game, who: ladder_defence.set_defence(game, who, "tempo", keep=True)),
    "tournament": while_fielded(register),
    "tower party": while_fielded(climb),
    "save": while_fielded(lambda game, who: saving.create(game, who, 1)),
    "challenge": while_fielded(challenged),
    "trade": trade,
    "market": sell,
    "raid": raid,
}


@pytest.mark.parametrize("protection", PROTECTIONS)
async def test_one_protected_after_the_question_stays_and_is_not_listed_again(game, protection):
    who = await enrol(game, 1)
    await benched(game, who, 3)
    proposal = await tidying.propose(game, who)
    assert [each.number for each in proposal.page.items] == [3, 4]
    await PROTECTIONS[protection](game, who)
    assert await tidying.confirm(game, who, proposal.id) == tidying.Tidied(1, 1, releasing.Pay(2, None))
    assert await numbers(game, who) == {1, 2, 3}
    assert not (await tidying.propose(game, who)).page.total


async def test_the_best_goes_by_ivs_and_quality_together_and_radiants_stay(game):
    who = await enrol(game, 1)
    for rolls in ({"iv": 20, "quality": 950, "level": 40}, {"iv": 15, "quality": 1080}, {"iv": 0, "radiant": True}):
        await benched(game, who, 1, **rolls)
    await benched(game, who, 1, iv=15, quality=1080, level=6)
    assert [each.number for each in (await tidying.propose(game, who)).page.items] == [2, 3]
    assert [each.number for each in (await tidying.propose(game, who, Filter(max_quality="rough"))).page.items] == [2]
    await sell(game, who, 5)  # the best that is not about to leave stays too
    assert [each.number for each in (await tidying.propose(game, who)).page.items] == [2]


async def test_nothing_goes_that_was_not_shown(game):
    who = await enrol(game, 1)
    await benched(game, who, 2)
    proposal = await tidying.propose(game, who)
    await benched(game, who, 2, iv=31)  # which makes a duplicate of #2, the best when the list was made
    assert (await tidying.review(game, who, proposal.id, 1)).page.total == 1
    await tidying.confirm(game, who, proposal.id)
    assert await numbers(game, who) == {1, 2, 4, 5}


async def test_the_last_of_a_species_stays_when_the_best_has_gone_since(game):
    who = await enrol(game, 1)
    await benched(game, who, 2)
    proposal = await tidying.propose(game, who)
    await releasing.release(game, who, 2)
    assert (await tidying.confirm(game, who, proposal.id)).released == 0


async def test_a_replaced_list_anothers_list_and_a_battle_refuse(game):
    who, other = await enrol(game, 1), await enrol(game, 2)
    await benched(game, who, 2)
    old = await tidying.propose(game, who)
    assert (await tidying.propose(game, who)).id == old.id
    await benched(game, who, 1)
    new = await tidying.propose(game, who)
    await captures.begin(game, who, message_ref())
    for member, list_id, closed in ((who, old.id, True), (other, new.id, True), (who, new.id, False)):
        with pytest.raises(Refusal) as refused:
            await tidying.confirm(game, member, list_id)
        assert (refused.value.reason == "tidy_closed") == closed
    assert await numbers(game, who) == {1, 2, 3, 4}


async def test_tidies_and_single_releases_share_one_daily_limit(game):
    who = await enrol(game, 1)
    rules = changed(game.servers[SERVER].rules, {"rewards.release_coins_a_day": 7}, game.pack)
    game.servers[SERVER] = dataclasses.replace(game.servers[SERVER], rules=rules)
    await benched(game, who, 6)
    await give(game, who, "guaralume", count=2)
    assert (await releasing.release(game, who, 7))[1] == (2, None)
    proposal = await tidying.propose(game, who)
    assert proposal.pay == (await tidying.confirm(game, who, proposal.id)).pay == (5, 7)
    assert (await releasing.release(game, who, 8))[1] == (0, 7)
    game.clock.skip(86_400)
    assert (await releasing.release(game, who, 9))[1] == (2, None)
