"""The messages of one channel share its edits."""

import itertools
from collections import defaultdict
from types import SimpleNamespace

import pytest

from cogs.live import edit_budget
from cogs.ui import delivery
from cogs.ui.rate_limits import RateLimited
from engine.combat.kernel import FORFEIT
from engine.game import battle_loop
from engine.game.core.live_battles import MessageRef
from engine.game.duels import challenges, starting
from tests.support.playing import duel, enrol, join, panel_of


@pytest.fixture
def wire(world, monkeypatch):
    """Takes every edit in Discord's place, and refuses those beyond a limit, which is (edits, seconds)."""
    wire = SimpleNamespace(limit=None, taken=[], refused=0, frames=defaultdict(list))

    def take(message):
        now = world.clock.now() / 1000
        if wire.limit and len(recent := [at for at in wire.taken if at > now - wire.limit[1]]) >= wire.limit[0]:
            wire.refused += 1
            raise RateLimited(recent[-wire.limit[0]] + wire.limit[1] - now)
        wire.taken.append(now)
        wire.frames[message].append(now)
        return 1

    real = delivery.edit_by_token

    async def by_token(client, token, parcel, follow_up_id=None):
        if parcel.screen.pings:  # a challenge
            return await real(client, token, parcel, follow_up_id)
        return take(follow_up_id or token)

    async def in_channel(client, channel_id, message_id, parcel):
        take(message_id)

    monkeypatch.setattr(delivery, "edit_by_token", by_token)
    monkeypatch.setattr(delivery, "edit_in_channel", in_channel)
    return wire


class Claimant(int):
    def urgency(self, now):
        return int(self)


def gaps(times):
    return [later - earlier for earlier, later in itertools.pairwise(times)]


def let_nobody_fall(world):
    for live in world.game.live.values():
        live.battle.advance = lambda to: None


async def duels(world, count):
    members = [await join(world, f"Member{number}") for number in range(2 * count)]
    for pair in zip(members[::2], members[1::2], strict=True):
        await duel(*pair)
    let_nobody_fall(world)
    return members


async def test_thirty_battles_on_the_channel_route_take_turns(world, wire):
    game, server, channel, wire.limit = world.game, world.guild.id, world.channel.id, (5, 5)
    panels, spectated, lives = range(1, 11), range(11, 31), {}

    async def begin():
        for number in (*panels, *spectated):
            who, ref = await enrol(game, number, server=server), MessageRef(channel, number)
            if number in panels:
                lives[number] = await starting.practise(game, who, ref)
            else:
                rival = await enrol(game, 100 + number, server=server)
                offer = await challenges.challenge(game, who, rival)
                lives[number] = await challenges.accept(game, rival, offer.id, ref)

    await world.as_bot(begin())
    let_nobody_fall(world)
    await world.wait(130)
    assert not wire.refused and len(wire.taken) >= 110
    of_panels, of_spectators = ([len(wire.frames[each]) for each in group] for group in (panels, spectated))
    assert max(of_panels) - min(of_panels) <= 1 and max(of_spectators) - min(of_spectators) <= 1
    assert min(of_panels) >= 2 * max(of_spectators) > 0
    assert max(gap for each in panels for gap in gaps(wire.frames[each])) < 30
    assert max(gap for each in spectated for gap in gaps(wire.frames[each])) < 65

    latest = max(spectated, key=lambda each: wire.frames[each][-1])  # so it is at the back of the queue
    ended, drawn = lives[latest], len(wire.frames[latest])
    del ended.battle.advance
    battle_loop.press(game, ended, latest, 0, FORFEIT)
    await world.wait(8)
    assert len(wire.frames[latest]) == drawn + 1 and ended.record.id not in game.live


async def test_three_duels_slow_down_evenly_where_edits_by_token_are_limited(world, wire):
    world.bot.shown_battles.budget.token_pace, wire.limit = edit_budget.PROBING, (30, 60)
    members = await duels(world, 3)
    await world.wait(70)
    assert world.bot.shown_battles.budget.token_pace == edit_budget.LIMITED
    wire.frames.clear()
    await world.wait(120)
    panels = [wire.frames.pop(panel_of(each).id) for each in members]
    assert max(map(len, panels)) - min(map(len, panels)) <= 1
    assert max(gap for each in panels for gap in gaps(each)) < 21
    assert len(wire.frames) == 3 and all(2 <= len(each) <= 3 for each in wire.frames.values())
    assert 0 < wire.refused < 0.05 * len(wire.taken)

    now = world.clock.now()
    for member in members:
        assert "Give up?" in (await member.press(panel_of(member), "forfeit:")).text
    assert world.clock.now() - now < 1000


async def test_without_that_limit_the_probe_ends_and_a_restart_remembers(world, wire, monkeypatch):
    world.bot.shown_battles.budget.token_pace = edit_budget.PROBING
    members = await duels(world, 3)
    await world.wait(50)
    wire.frames.clear()
    await world.wait(10)
    assert [len(wire.frames[panel_of(each).id]) for each in members] == [5] * 6

    fresh = edit_budget.EditBudget(world.game)
    assert fresh.token_pace == edit_budget.PROBING
    await fresh.recall()
    assert fresh.token_pace is None


async def test_a_limit_that_appears_later_is_found_and_not_remembered_as_absent(world, wire):
    await world.bot.shown_battles.budget.found_unlimited()
    wire.limit = (30, 60)
    await duels(world, 1)
    await world.wait(100)
    fresh = edit_budget.EditBudget(world.game)
    await fresh.recall()
    assert (world.bot.shown_battles.budget.token_pace, fresh.token_pace) == (edit_budget.LIMITED, edit_budget.PROBING)
    assert wire.refused <= 3


async def test_a_claimant_that_changes_route_does_not_block_the_one_it_left(game):
    budget = edit_budget.EditBudget(game)
    for by_token in (True, False):
        await budget.refused(1, by_token, 5 if by_token else 50)
        assert budget.claim(Claimant(9), 1, by_token)
    game.clock.skip(5)
    assert budget.claim(Claimant(1), 1, True) == 0


@pytest.mark.parametrize(("edits", "seconds"), [(0, 2.5), (3, 50), (25, 2.5)])
@pytest.mark.parametrize("pace", [None, edit_budget.PROBING])
async def test_a_429_unlike_a_limit_by_the_minute_holds_only_its_channel(game, pace, edits, seconds):
    budget, claimant = edit_budget.EditBudget(game), Claimant(1)
    budget.token_pace = pace
    for _ in range(edits):
        await budget.accepted(1)
    await budget.refused(1, True, seconds)
    assert budget.token_pace == pace
    assert (budget.claim(claimant, 1, True), budget.claim(claimant, 2, True)) == (1000 * seconds, 0)
    game.clock.skip(seconds)
    assert budget.claim(claimant, 1, True) == 0
