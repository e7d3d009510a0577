import pytest

from cogs.live.shown_battles import ShownBattles
from engine.game.admin import format_list, members
from engine.game.duels import queue, queue_pairing
from engine.game.players import deletion
from engine.game.rankings.score_counts import BoardKey, put_score
from tests.support.playing import at_once, give_up, join, message_ref, newest, panel_of, stock, stored
from tests.support.tour.drafts import field


async def rate(world, member, score):
    async with world.game.player_scope(world.who(member), write=True) as scope:
        key = BoardKey(scope.server.id, "duel:tempo", scope.server.season)
        await put_score(scope.tx, key, scope.player.id, None, score, mu=25, sigma=3)


def fighting(world):
    return [[each.name for each in live.record.participants] for live in world.game.live.values()]


def public_call(member):
    return next(each for each in reversed(member.inbox) if each.controls("ready:queue:") and not each.private)


@pytest.fixture
async def call(world, ana, bo):
    await ana.slash("duel queue")
    world.skip(20 * 60)
    await bo.slash("duel queue")
    await world.wait(3)
    return public_call(ana)


async def test_two_equals_get_a_rated_duel_at_once(world, ana, bo):
    waiting = await ana.slash("duel queue")
    invitation = newest(bo, "queue:take:")
    assert waiting.private and not invitation.private and "Ana" in invitation.text
    await bo.slash("duel queue")
    (live,) = world.game.live.values()
    await world.wait(2)
    assert live.record.kind.rated and newest(ana, "controls:")
    assert panel_of(ana).controls(f"move:{live.record.id}:0") and panel_of(bo).controls(f"move:{live.record.id}:1")
    assert "is over" in invitation.text and "rated duel has begun" in waiting.text
    assert not invitation.controls() and not waiting.controls("queue:")


async def test_rental_begins_with_a_draft(world, ana, bo):
    for member in (ana, bo):
        await member.slash("duel queue", format="rental")
    await world.wait(2)
    for member in (ana, bo):
        await member.press(newest(member, "ready:draft:"), "ready:")
    await world.wait(2)
    assert panel_of(ana).private and panel_of(bo).private and fighting(world) == [["Ana", "Bo"]]


async def test_the_window_widens_across_a_restart(world, ana, bo):
    await rate(world, ana, 1300)
    for member in (ana, bo):
        await member.slash("duel queue")
    await world.restart()
    await world.wait(20)
    assert not fighting(world) and sum(bool(each.controls("queue:take:")) for each in ana.inbox) == 1
    await world.wait(18)
    assert fighting(world) == [["Ana", "Bo"]] and panel_of(ana).private and panel_of(bo).private


async def test_the_nearest_rating_is_chosen(world, ana, bo):
    cy = await join(world, "Cy")
    for member, score in ((ana, 1000), (bo, 1500), (cy, 1450)):
        await rate(world, member, score)
        await member.slash("duel queue")
    assert fighting(world) == [["Bo", "Cy"]]


async def test_of_two_who_take_the_invitation_at_once_one_gets_it(world, ana, bo):
    cy = await join(world, "Cy")
    await rate(world, ana, 2000)
    await ana.slash("duel queue")
    invitation = newest(bo, "queue:take:")
    await at_once(world, (bo, invitation, "queue:take:"), (cy, invitation, "queue:take:"))
    await world.wait(2)
    (pair,) = fighting(world)
    assert "Ana" in pair


async def test_a_long_wait_is_asked_and_gets_a_panel_by_its_answer(world, ana, bo, call):
    assert f"<@{ana.id}>" in call.text and not fighting(world)
    assert any("being asked" in each.text for each in bo.inbox)
    assert "another member's" in (await bo.press(call, "ready:")).text
    await ana.press(call, "ready:")
    await world.wait(3)
    assert panel_of(ana).private and panel_of(bo).private and "was answered" in call.text


async def test_no_answer_drops_one_and_keeps_the_other(world, ana, bo, call):
    world.skip(60)
    await world.wait(8)
    assert "no answer" in call.text and not call.controls()
    assert not (await stored(world, ana))["queue"] and (await stored(world, bo))["queue"]
    assert "Bo" in (invitation := newest(ana, "queue:take:")).text and "Ana" not in invitation.text


async def test_an_outage_does_not_use_up_the_time_to_answer(world, ana, bo, call):
    await world.restart(downtime=90)
    await world.wait(8)
    await ana.press(call, "ready:")
    assert fighting(world) == [["Ana", "Bo"]]


async def test_a_busy_member_is_passed_over_and_asked_afterwards(world, ana, bo):
    await ana.slash("duel queue")
    panel = await ana.slash("duel practice")
    await bo.slash("duel queue")
    assert fighting(world) == [["Ana", ""]]
    await give_up(ana, panel)
    await world.wait(9)
    assert public_call(ana) and not fighting(world)


@pytest.mark.parametrize("way", ["leave", "expire", "ban", "delete", "format"])
async def test_every_way_out_closes_the_invitation(world, ana, bo, way):
    game, who, admin = world.game, world.who(ana), world.who(bo)
    key = await format_list.create(game, admin, "Cup", {"ruleset": "tempo"})
    waiting = await ana.slash("duel queue", format="Cup")
    invitation = newest(bo, "queue:take:")
    if way == "leave":
        await ana.press(waiting, "queue:leave:")
    elif way == "expire":
        world.skip(30 * 60)
    elif way == "ban":
        await world.as_bot(members.set_banned(game, admin, who, True))
    elif way == "delete":
        await world.as_bot(deletion.delete(game, who, (await deletion.preview(game, who)).player_id))
    else:
        await world.as_bot(format_list.delete(game, admin, key))
    await world.wait(3)
    assert "is over" in invitation.text and "Ana" not in invitation.text
    assert way == "expire" or not waiting.controls("queue:")
    assert way == "delete" or not (await stored(world, ana))["queue"]


async def test_entry_rules_are_told(world, ana):
    await field(world, ana, [each.id for each in await stock(world, ana, world.game.pack.starters[1].id, count=2)])
    assert "sits out: one of each evolution line" in (await ana.slash("duel queue")).text


async def test_a_place_shown_just_before_a_crash_outlives_a_look_before_the_bot_is_ready(world, ana, monkeypatch):
    await queue.join(world.game, world.who(ana), message_ref(), "tempo")
    recall = ShownBattles.recall

    async def look_early(broadcasts):
        await recall(broadcasts)
        async with world.game.scope(world.guild.id, write=True) as scope:
            await queue_pairing.look(scope)

    monkeypatch.setattr(ShownBattles, "recall", look_early)
    await world.restart(downtime=90)
    assert len((await stored(world, ana))["queue"]) == 1


async def test_an_invitation_closes_in_the_language_it_was_posted_in(world):
    beto = await join(world, "Beto", locale="pt-BR")
    await beto.slash("duel queue")
    invitation = newest(beto, "queue:take:")
    await beto.press(newest(beto, "queue:leave:"), "queue:leave:")
    await world.wait(5)
    assert "Este convite" in invitation.text
