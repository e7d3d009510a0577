import pytest

from engine.errors import Unavailable
from engine.game.market import selling
from engine.storage.tables.market import listings
from engine.storage.tables.raids import raid_lobbies
from tests.support.cups import bracket_of, check_in, meet, miss_deadline, signed_up
from tests.support.invariants import rows
from tests.support.playing import duel, finish, give, newest, panel_of

HOUR, DAY = 3600, 86_400


@pytest.fixture
async def admin(world):
    return await world.member("Mod", admin=True)


@pytest.fixture
async def cup(world, admin):
    """Rounds of a day, with ten hours of the first one left."""
    public, members = await signed_up(world, admin, 4, round_hours=24)
    await admin.slash("tournament start")
    await world.wait(4)
    world.skip(14 * HOUR)
    await world.wait(2)
    return public, members


async def killed(world, seconds):
    await world.restart(downtime=seconds)


async def suspended(world, seconds):
    world.env.backend.advance_clock(seconds)


async def cut_off(world, seconds):
    await world.as_bot(world.bot.shards[0].disconnect())
    world.skip(seconds)
    await world.wait(3)

    async def resume():  # simcord can only begin a new session, in which the bot seems to have left its servers
        world.bot.shards[0]._parent.ws.open = True
        world.bot.dispatch("shard_resumed", 0)

    await world.as_bot(resume())


async def unwritable(world, seconds):
    def refuse(server_id=0):
        raise Unavailable("the disk is full")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(world.game.database, "write", refuse)
        world.skip(60)
        await world.wait(2)
        await suspended(world, seconds - 62)
        await world.wait(2)


def calls(member):
    return [each for each in member.inbox if each.controls("ready:") and f"<@{member.id}>" in each.text]


def seconds_until(world, moment):
    return (moment - world.clock.now()) / 1000


@pytest.mark.parametrize("away", [killed, suspended, cut_off, unwritable])
async def test_a_round_gets_back_the_time_that_was_left_and_is_called_again(world, cup, away):
    public, members = cup
    first_call = newest(members[0], "ready:")
    await away(world, 3 * DAY)
    await world.wait(6)
    await miss_deadline(world, 200)
    waiting = [each.state for each in (await bracket_of(world)).matches]
    assert [each.begun for each in waiting] == [0, 0]
    assert seconds_until(world, waiting[0].deadline) == pytest.approx(10 * HOUR - 200, abs=90)
    call, shown = newest(members[0], "ready:"), f"<t:{waiting[0].deadline // 1000}:R>"
    assert call.id != first_call.id and "closed" in first_call.text
    assert "offline" in call.text and shown in call.text and shown in public.text
    assert all(f"<@{each.id}>" in call.text for each in members)
    await meet(world, members[0], members[3])
    assert panel_of(members[0])
    await miss_deadline(world, 10 * HOUR)
    assert (await bracket_of(world)).matches[1].state.ending


async def test_a_quick_restart_pings_nobody_and_a_check_in_still_counts(world, cup):
    _, (first, *_) = cup
    call = newest(first, "ready:")
    await world.restart(downtime=60)
    await world.wait(6)
    deadline = (await bracket_of(world)).matches[0].state.deadline
    assert newest(first, "ready:").id == call.id and f"<t:{deadline // 1000}:R>" in call.text
    world.skip(seconds_until(world, deadline) - 540)
    await check_in(first)
    await world.restart(downtime=120)
    await world.wait(4)
    assert newest(first, "ready:tournament:").id == call.id
    await miss_deadline(world, 600)
    state = (await bracket_of(world)).matches[0].state
    assert (state.ending, state.winner) == ("walkover", 0)


async def test_a_sign_up_gets_back_its_time(world, admin):
    public, _ = await signed_up(world, admin, 2, weekly=True)
    world.skip(seconds_until(world, (await bracket_of(world)).tournament.starts_at) - 2 * HOUR)
    await world.restart(downtime=DAY)
    await world.wait(5)
    tournament = (await bracket_of(world)).tournament
    assert seconds_until(world, tournament.starts_at) == pytest.approx(2 * HOUR, abs=40)
    assert f"<t:{tournament.starts_at // 1000}:" in public.text


async def test_a_series_calls_its_players_back_before_the_next_game(world, ana, bo):
    await finish(world, await duel(ana, bo, best_of=3))
    await world.restart(downtime=DAY)
    await miss_deadline(world, 60)
    (call,) = calls(ana)
    assert "Game 2" in call.text and f"<@{bo.id}>" in call.text
    assert all(each.over for each in world.game.live.values())
    for member in (ana, bo):
        await member.press(call, "ready:")
    await world.wait(3)
    assert "Game 2" in panel_of(bo).text


async def test_a_listing_outlasts_an_outage_and_then_runs_out(world, ana):
    who = world.who(ana)
    await give(world.game, who, world.game.pack.starters[0].id)
    await selling.sell(world.game, who, 2, 100, (await selling.quote(world.game, who, "#2", 100)).fee)
    world.skip(71 * HOUR)
    await world.restart(downtime=3 * DAY)
    await world.wait(3)
    ((listing,),) = await rows(world.game, listings)
    assert seconds_until(world, listing.expires_at) == pytest.approx(HOUR, abs=40)
    await miss_deadline(world, HOUR + 40)
    assert await rows(world.game, listings) == [[]]


async def test_a_lobby_gets_back_its_time(world, ana):
    shown = await ana.slash("raid start")
    ((before,),) = await rows(world.game, raid_lobbies)
    left = seconds_until(world, before.expires_at)
    await world.restart(downtime=HOUR)
    await world.wait(3)
    ((lobby,),) = await rows(world.game, raid_lobbies)
    assert seconds_until(world, lobby.expires_at) == pytest.approx(left, abs=10)
    assert f"<t:{lobby.expires_at // 1000}:R>" in shown.text


async def test_an_outage_keeps_a_streak_and_two_missed_days_still_end_it(world, ana):
    async def streak():
        await ana.slash("daily")
        async with world.game.player_scope(world.who(ana)) as scope:
            return scope.player.streak

    world.skip(DAY - world.clock.now() / 1000 % DAY + 12 * HOUR)
    seen = [await streak()]
    world.skip(DAY)
    seen.append(await streak())
    await world.restart(downtime=3 * DAY)
    seen.append(await streak())
    await world.restart(downtime=2 * DAY)
    world.skip(2 * DAY)  # a day missed, besides those of the outage
    seen.append(await streak())
    world.skip(DAY)
    await world.restart(downtime=20)
    world.skip(2 * DAY)
    assert [*seen, await streak()] == [1, 2, 3, 4, 1]
