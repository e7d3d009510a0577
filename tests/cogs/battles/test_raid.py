"""Raids, as their members meet them. The fight itself is in tests/engine/combat/formation/test_raid.py."""

import pytest

from cogs.ui.screens.battles.replay import log_page
from engine.game.battles import replays
from engine.game.core.weeks import week_of, week_start
from engine.game.creatures import ownership
from engine.game.economy import releasing, trading, wallet
from engine.game.market import selling
from engine.game.raids import rewards
from engine.storage.tables.raids import raid_lobbies
from tests.support import invariants
from tests.support.playing import at_once, finish, give_up, join, newest, panel_of, stock, stored
from tests.support.raids import PUSHOVER, gathered, raiding, set_rules
from tests.support.schema import tables


@pytest.fixture(autouse=True)
async def pushover(world, ana, monkeypatch):
    """Early in a week, with a boss that is always beaten and caught."""
    monkeypatch.setattr(rewards, "CATCHABILITY", dict.fromkeys(rewards.CATCHABILITY, 1))
    await set_rules(world.game, world.guild.id, PUSHOVER | {"raid.capture_chance": "1"})
    await skip_to_new_week(world, 60)


async def skip_to_new_week(world, seconds):
    async with world.game.scope(world.guild.id) as scope:
        world.skip((week_start(week_of(scope) + 1) - scope.now) / 1000 + seconds)


def under_way(world):
    (live,) = (each for each in world.game.live.values() if not each.over)
    return live


async def ended(world, member):
    panel = panel_of(member)
    world.skip(300)
    await finish(world, panel)
    await world.wait(6)
    return panel.text


async def paid(world, member):
    return [each["amount"] for each in (await stored(world, member))["ledger"] if each["reason"] == "raid"]


async def test_two_members_and_three_loans_clear_it_and_are_paid_once_a_week(world, ana, bo):
    await stock(world, bo, "lumim", level=90)
    public = await gathered(ana)
    place = await bo.press(public, "join:")
    await bo.press(place, "raid:bring:", place.control("raid:bring:")["options"][1]["value"])
    await world.wait(2)
    assert "Party 2/5" in public.text
    assert "**Bo** · Lumim" in public.text
    await at_once(world, (ana, public, "begin:"), (bo, public, "begin:"))
    live = under_way(world)
    team = live.record.setup.sides[0].fighters
    assert ([each.level for each in team], team[1].species) == ([50] * 5, "lumim")
    for seat, member in enumerate((ana, bo)):
        assert panel_of(member).private
        await member.press(panel_of(member), f"move:{live.record.id}:{seat}:")
    assert {each.seat for each in live.battle.commands} == {0, 1}
    assert public.controls("controls:")

    result, data = await ended(world, ana), await stored(world, ana)
    boss = live.record.setup.sides[1].fighters[0].species
    assert [(each["number"], each["species"]) for each in data["creatures"]][1:] == [(2, boss)]
    assert (
        f"You caught {world.game.pack.species[boss].name}!** It is #2, at Lv {data['creatures'][1]['level']}" in result
    )
    assert "150 coins" in result
    assert "+150` Raid" in (await ana.slash("profile")).text
    assert [(each["kind"], each["result"]) for each in data["other_battles"]] == [("raid", "win")]
    assert public.text.count("rewarded, and caught it") == 2
    tenths = live.record.report.outcome.at // 100
    time = f"{tenths // 600}:{tenths % 600 / 10:04.1f}"
    assert f"Cleared in {time[:-2]}!" in result
    assert f"**Bo** {time}" in (await ana.slash("leaderboard", board="raid")).text

    await raiding(ana, bo)
    assert "had this boss's reward already" in await ended(world, ana)
    assert (await paid(world, ana), len((await stored(world, ana))["creatures"])) == ([150], 2)
    await skip_to_new_week(world, 1)
    assert "Nobody is ranked" in (await ana.slash("leaderboard", board="raid")).text
    await raiding(ana, bo)
    await ended(world, ana)
    assert await paid(world, ana) == await paid(world, bo) == [150, 150]


async def test_the_board_keeps_the_fastest_clear_first(world, ana, bo):
    cy = await join(world, "Cy")
    await raiding(bo, cy)
    await ended(world, bo)
    await set_rules(world.game, world.guild.id, {"raid.boss_health": "0.4"})
    await raiding(ana, bo)
    await ended(world, ana)
    board = (await ana.slash("leaderboard", board="raid")).text
    assert all(each in board for each in ("🥇 **Bo**", "🥇 **Cy**", "🥉 **Ana**"))


async def test_a_lost_raid_pays_nothing(world, ana, bo):
    await set_rules(world.game, world.guild.id, {"raid.boss_health": "5", "raid.boss_power": "5"})
    await raiding(ana, bo)
    assert "The party fell" in await ended(world, ana)
    data = await stored(world, ana)
    assert (data["other_battles"][0]["result"], data["raid_catches"], await paid(world, ana)) == ("loss", [], [])
    assert "A clear will pay you" in (await ana.slash("raid show")).text


async def test_a_raid_survives_a_crash_and_its_leaver_stays_free_and_unpaid(world, ana, bo):
    await set_rules(world.game, world.guild.id, {"raid.boss_health": "0.3"})
    public = await gathered(ana, bo)
    await world.restart()
    await ana.press(public, "begin:")
    await ana.press(panel_of(ana), "move:")
    await world.wait(3)
    left = await give_up(bo, panel_of(bo))
    assert not left.controls("forfeit:")
    before = under_way(world).battle
    await world.restart(downtime=60)
    after = under_way(world).battle
    assert (after.now, after.commands, after.left) == (before.now, before.commands, (1,))
    assert (await bo.slash("capture")).controls("throw:")
    assert "Cleared" in await ended(world, ana)
    assert "pays you nothing" in left.text
    assert "**Bo**: gave up" in public.text
    assert (await paid(world, ana), await paid(world, bo)) == ([150], [])


async def test_it_ends_when_every_member_has_given_up(world, ana, bo):
    await raiding(ana, bo)
    await give_up(bo, panel_of(bo))
    assert "Every member gave up" in (await give_up(ana, panel_of(ana))).text
    await invariants.everyone_is_free(world.game)


async def test_it_takes_two_to_five_and_only_they_can_begin(world, ana):
    public = await gathered(ana)
    assert "needs 2 members" in (await ana.press(public, "begin:")).text
    *others, last = [await join(world, f"P{number}") for number in range(5)]
    await at_once(world, *((each, public, "join:") for each in others * 2))
    assert "has its 5 members" in (await last.press(public, "join:")).text
    assert "not in that raid" in (await last.press(public, "begin:")).text
    await others[0].slash("capture")
    await ana.press(public, "begin:")
    await world.wait(3)
    assert any("began without P0" in each.text for each in ana.inbox)
    raid = next(each.record for each in world.game.live.values() if each.record.kind.id == "raid")
    assert {each.name for each in raid.participants} == {"Ana", "P1", "P2", "P3", ""}


async def test_an_admin_can_let_one_member_raid_with_loans(world, ana):
    await set_rules(world.game, world.guild.id, {"raid.fewest_members": "1"})
    await raiding(ana)
    assert "Cleared" in await ended(world, ana)


async def test_a_lobby_expires_and_says_so(world, ana, bo):
    public = await gathered(ana, bo)
    begin = public.control("begin:")["custom_id"]
    world.skip(600)
    await world.wait(3)
    assert "not begun in time" in public.text
    await ana.press_stale(public, begin)
    assert "begun or closed" in ana.inbox[-1].text
    assert await invariants.rows(world.game, raid_lobbies) == [[]]


async def test_a_ban_and_a_deletion_take_members_out_of_a_lobby(world, ana, bo):
    admin, public = await world.member("Mod", admin=True), await gathered(ana, bo)
    await admin.slash("arena ban", member=ana)
    await world.wait(3)
    assert "Party 1/5" in public.text
    assert "Ana" not in public.text
    await bo.press(await bo.slash("account delete"), "confirm:")
    await world.wait(3)
    assert "nobody is left" in public.text


async def test_a_new_account_does_not_bring_a_second_reward(world, ana, bo):
    await raiding(ana, bo)
    await ended(world, bo)
    await bo.press(await bo.slash("account delete"), "confirm:")
    await bo.press(await bo.slash("start"), "starter:")
    await raiding(ana, bo)
    assert "reward already" in await ended(world, bo)
    assert await paid(world, bo) == []


async def traded(game, owner, other, creature):
    trade = await trading.open_trade(game, owner, other, f"#{creature.number}", 0)
    for each in (owner, other):
        await trading.confirm(game, each, trade.id, trade.version)


async def released(game, owner, _, creature):
    await releasing.release(game, owner, creature.number)


async def listed(game, owner, _, creature):
    async with game.player_scope(owner, write=True) as scope:
        await wallet.move_coins(scope, 100, "gift", "fee")
    await selling.sell(game, owner, creature.number, 100, (await selling.quote(game, owner, "lumim", 100)).fee)


@pytest.mark.parametrize("part_with", [traded, released, listed])
async def test_a_pick_that_has_gone_gives_way_to_the_lead(world, ana, bo, part_with):
    (pick,) = await stock(world, bo, "lumim")
    async with world.game.player_scope(world.who(bo), write=True) as scope:
        lead = (await ownership.lineup(scope))[0]
        await ownership.set_lineup(scope, [lead.id])
    public = await gathered(ana)
    place = await bo.press(await bo.press(public, "join:"), "raid:bring:", str(pick.id))
    await part_with(world.game, world.who(bo), world.who(ana), pick)
    assert "cannot bring that creature" in (await bo.press(place, "raid:bring:", str(pick.id))).text
    await ana.press(public, "begin:")
    assert under_way(world).record.participants[1].creature_ids == (lead.id,)


async def test_a_banned_species_is_replaced_by_a_loan(world, ana, bo):
    species = (await stored(world, bo))["creatures"][0]["species"]
    await set_rules(world.game, world.guild.id, {"battle.banned_species": species})
    public = await gathered(ana)
    assert "you steer a loan" in (await bo.press(public, "join:")).text
    await ana.press(public, "begin:")
    assert species not in {each.species for each in under_way(world).record.setup.sides[0].fighters}


async def test_a_raid_counts_for_the_week_in_which_it_gathered(world, ana, bo):
    await skip_to_new_week(world, -30)
    await raiding(ana, bo)
    assert "counted for last week's boss" in await ended(world, ana)
    assert await paid(world, ana) == [150]
    week = (await ana.slash("raid show")).text
    assert "A clear will pay you" in week
    assert "No time is on this week's board" in week


async def test_a_catch_waits_for_room_in_a_full_collection(world, ana, bo):
    await set_rules(world.game, world.guild.id, {"capture.collection_limit": "6"})
    spare = (await stock(world, ana, "lumim", count=5))[-1]
    await raiding(ana, bo)
    assert "collection was full" in await ended(world, ana)
    await ana.press(await ana.slash("raid show"), "raid:collect:")
    assert len((await stored(world, ana))["creatures"]) == 6
    await releasing.release(world.game, world.who(ana), spare.number)
    await ana.slash("raid show")
    await at_once(world, *[(ana, newest(ana, "raid:collect:"), "raid:collect:")] * 2)
    (creatures,) = await invariants.rows(world.game, tables.creatures)
    assert [each.number for each in creatures if each.number > 6] == [7]


async def test_a_member_whose_creature_is_out_keeps_a_live_panel(world, ana, bo):
    await set_rules(world.game, world.guild.id, {"raid.boss_health": "5"})
    await raiding(ana, bo)
    battle = under_way(world).battle
    battle._ring.teams[0].creatures[0].hp = 1  # so that no one blow fells both
    while not (out := [seat for seat in (0, 1) if not battle.vitals(0)[seat].hp]):
        battle.advance(battle.now + 100)
    assert not battle.outcome
    member = (ana, bo)[out[0]]
    panel = await member.press(panel_of(member), "explain:")
    watching = await member.press(panel, "watch:")
    assert watching.controls("explain:") and not watching.controls("move:")
    assert "Your creature is out" in panel.text


async def test_the_menu_offers_the_best_of_a_species_that_is_not_for_sale(world, ana):
    game, who = world.game, world.who(ana)
    await stock(world, ana, "botiri", count=4)  # fills the team
    kin = await stock(world, ana, "lumim", count=3)
    async with game.player_scope(who, write=True) as scope:
        for each, (iv_total, quality) in zip(kin, ((150, 1200), (100, 1200), (101, 900)), strict=True):
            await scope.tx.update(
                tables.creatures, tables.creatures.c.id == each.id, iv_total=iv_total, quality=quality
            )
    await selling.sell(game, who, kin[0].number, 100, 10)
    options = (await ana.press(await gathered(ana), "join:")).control("raid:bring:")["options"]
    assert [each["value"] for each in options if "Lumim" in each["label"]] == [str(kin[1].id)]


async def test_a_result_tells_apart_two_of_a_species_that_grow_together(world, ana, bo):
    await stock(world, ana, "pirua", count=2)
    await ana.slash("creature rename", creature="#3", name="Rex")
    await raiding(ana, bo)
    grown = [line for line in (await ended(world, ana)).splitlines() if "reaches Lv" in line]
    assert [line.split(" reaches")[0] for line in grown] == ["⬆️ Guarito", "⬆️ #2 Piruá", "⬆️ #3 Piruá"]


async def test_a_replay_ends_as_the_raid_did(world, ana, bo):
    await raiding(ana, bo)
    cleared = next(each for each in (await ended(world, ana)).splitlines() if "Cleared in" in each)
    t = world.bot.texts["en"]
    assert cleared in log_page(t, await replays.open_replay(world.game, world.guild.id, 1), 999).body


async def test_a_lost_raid_credits_each_member_by_name(world, ana, bo):
    await set_rules(world.game, world.guild.id, {"raid.boss_health": "5", "raid.boss_power": "5"})
    await raiding(ana, bo)
    assert "**Even**" in panel_of(ana).text
    told = await ended(world, ana)
    dealt = next(each for each in told.splitlines() if "The party dealt" in each)
    assert "Ana" in dealt and "Bo" in dealt and "You dealt" not in told and "Turning point" not in told
