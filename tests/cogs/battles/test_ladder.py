import pytest

from engine.combat.kernel import FORFEIT
from engine.game.admin import format_list, members
from engine.game.battles import store
from engine.game.core.messages import Refusal
from engine.game.duels import ladder
from engine.game.players import deletion
from engine.game.rankings.rating_math import START
from tests.support.playing import at_once, enrol, export, give_up, message_ref, play_out, stock, stored
from tests.support.tour.drafts import field


async def attack(game, who, key="tempo"):
    return await ladder.attack(
        game, who, key, (await ladder.show(game, who, key)).defenders[0].player_id, message_ref()
    )


async def offered(game, who):
    return {each.name for each in (await ladder.show(game, who)).defenders}


async def test_a_loss_pays_the_defender_who_finds_it_in_their_log(world, ana, bo):
    shown = await ana.slash("duel ladder")
    assert "5 tries" in shown.text and "loss **-8**" in shown.text
    await at_once(world, (ana, shown, "ladder:attack:"), (ana, shown, "ladder:attack:"))
    await world.restart()
    shown = await give_up(ana, shown)
    assert "**992** ladder points (-8)" in shown.text
    assert "4 tries" in (await ana.press(shown, "ladder:show:")).text
    account = await stored(world, bo)
    assert [each["score"] for each in account["scores"] if each["board"] == "ladder:tempo"] == [1008]
    assert [each["points"] for each in account["ladder"]["defences"]] == [-8]
    log = await bo.press(await bo.slash("duel ladder"), "ladder:defence:")
    assert "You held off **Ana** (+8)" in log.text and "Replay #" in (await bo.press(log, "replay_pick")).text


async def test_a_lone_member_is_given_a_way_on(world, ana):
    shown = await ana.slash("duel ladder")
    assert "Nobody can defend" in shown.text and (await ana.press(shown, "practice:")).controls("move:")


async def test_a_set_defence_fights_whatever_team_is_in_use(world, ana, bo):
    (kept,) = (await stored(world, bo))["team"]
    await bo.press(await bo.press(await bo.slash("duel ladder"), "ladder:defence:"), "ladder:keep:")
    await field(world, bo, [each.id for each in await stock(world, bo, world.game.pack.starters[2].id)])
    await ana.press(await ana.slash("duel ladder"), "ladder:attack:")
    (live,) = world.game.live.values()
    while not (live.battle.commands or live.over):
        await world.wait(2)
    assert live.record.participants[1].creature_ids == (kept,)
    assert {each.seat for each in live.battle.commands} == {1}


async def test_the_button_that_replaces_a_set_defence_does_not_claim_to_keep_the_team_shown(world, bo):
    shown = await bo.press(await bo.slash("duel ladder"), "ladder:defence:")
    assert shown.control("ladder:keep:tempo:1")["label"] == "Lock this team"
    await bo.press(shown, "ladder:keep:")
    assert shown.control("ladder:keep:tempo:1")["label"] == "Replace with team in use"


async def test_rental_drafts_against_the_defender(world, ana, bo):
    draft = await ana.press(await ana.slash("duel ladder", format="rental"), "ladder:attack:")
    assert "ladder points" in (await give_up(ana, await ana.press(draft, "ready:"))).text


async def test_the_three_stay_and_a_banned_one_is_replaced(game):
    ana, *others = [await enrol(game, number) for number in range(1, 10)]
    first = await offered(game, ana)
    assert len(first) == 3 and [await offered(game, ana) for _ in range(4)] == [first] * 4
    unoffered = next(each for each in others if each.name not in first)
    with pytest.raises(Refusal, match="ladder_not_offered"):
        await ladder.attack(game, ana, "tempo", (await deletion.preview(game, unoffered)).player_id, message_ref())
    banned = next(each for each in others if each.name in first)
    await members.set_banned(game, ana, banned, True)
    assert len(now := await offered(game, ana)) == 3 and first - now == {banned.name}


async def test_tries_run_out_and_return_the_next_day(game):
    ana, _ = await enrol(game, 1), await enrol(game, 2)
    for _ in range(5):
        await play_out(game, live := await attack(game, ana))
    with pytest.raises(Refusal, match="ladder_no_tries"):
        await ladder.attack(game, ana, "tempo", live.record.participants[1].player_id, message_ref())
    game.clock.skip(86_400)
    assert (await ladder.show(game, ana)).tries_left == 5


@pytest.mark.parametrize("called_off", [True, False])
async def test_a_battle_that_does_not_count_uses_no_try(game, called_off):
    ana, _ = await enrol(game, 1), await enrol(game, 2)
    live = await attack(game, ana)
    assert (await ladder.show(game, ana)).tries_left == 4
    async with game.scope(ana.server_id, write=True) as scope:
        await store.conclude(scope, live.record, None, called_off=called_off)
    assert (await ladder.show(game, ana)).tries_left == 5


async def throw_attacks(game, attacker, defender, times):
    defender_id = (await deletion.preview(game, defender)).player_id
    for _ in range(times):
        await ladder.show(game, attacker)
        live = await ladder.attack(game, attacker, "tempo", defender_id, message_ref())
        live.battle.submit(0, FORFEIT)
        await play_out(game, live)


async def test_friends_who_throw_their_attacks_give_as_much_as_one(game):
    ana, *friends = [await enrol(game, each) for each in range(1, 5)]
    await throw_attacks(game, friends[0], ana, 5)
    from_one = (await ladder.show(game, ana)).score
    for friend in friends[1:]:
        await throw_attacks(game, friend, ana, 2)
    shown = await ladder.show(game, ana)
    assert START < shown.score == from_one < START + 40
    assert [each.stakes.gain for each in shown.defenders] == [0, 0, 0]


async def test_an_account_deleted_daily_is_no_new_opponent(game):
    ana = await enrol(game, 1)
    for _ in range(3):
        friend = await enrol(game, 2)
        game.clock.skip(86_400 + 1)
        await throw_attacks(game, friend, ana, 3)
        await deletion.delete(game, friend, (await deletion.preview(game, friend)).player_id)
    assert START < (await ladder.show(game, ana)).score < START + 40


async def test_deleting_a_format_drops_its_ladder_even_mid_battle(game):
    ana, _ = await enrol(game, 1), await enrol(game, 2)
    key = await format_list.create(game, ana, "Cup", {"ruleset": "tempo"})
    await play_out(game, await attack(game, ana, key))
    assert (await format_list.losses(game, ana.server_id, key)).rated_members == 2
    live = await attack(game, ana, key)
    await format_list.delete(game, ana, key)
    assert [each.key for each in (await play_out(game, live)).notes][:2] == [
        "format.deleted_meanwhile",
        "duel.xp.earned",
    ]
    account = await export(game, ana)
    assert not account["ladder"]["attacks"] and not any("ladder" in each["board"] for each in account["scores"])


async def test_a_defender_who_deletes_mid_battle_leaves_the_result_and_cannot_come_straight_back(game):
    ana, bo = await enrol(game, 1), await enrol(game, 2)
    live = await attack(game, ana)
    await deletion.delete(game, bo, (await deletion.preview(game, bo)).player_id)
    assert [each.key for each in (await play_out(game, live)).notes].count("ladder.result") == 1
    await enrol(game, 2)
    shown = await ladder.show(game, ana)
    assert (shown.tries_left, shown.defenders) == (4, [])
    with pytest.raises(Refusal, match="ladder_on_probation"):
        await ladder.show(game, bo)
