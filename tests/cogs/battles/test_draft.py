import dataclasses
from unittest import mock

import pytest

from cogs.ui import delivery
from engine.combat.registry import RULESETS
from engine.game.duels import drafts
from tests.support import invariants
from tests.support.playing import accepted, at_once, finish, give_up, join, newest, panel_of, stored
from tests.support.schema import tables


@pytest.fixture
async def public(world, ana, bo):
    return await accepted(ana, bo, format="rental")


async def the_draft(world):
    ((row,),) = await invariants.rows(world.game, tables.drafts)
    return await drafts.look(world.game, row.server_id, row.id)


def fielded(world, side):
    (live,) = world.game.live.values()
    return list(live.record.setup.sides[side].fighters)


async def pick(member, panel, draft, *indexes):
    for index in indexes:
        await member.press(panel, f"pick:{draft.id}:{index}:")


async def test_two_newcomers_draft_and_finish_a_rated_duel(world, ana, bo, public):
    draft, own, other = await the_draft(world), newest(ana, "ready:"), newest(bo, "ready:")
    assert own.private and other.private and not public.controls("ready:")
    for shown in (public, own, other):
        assert all(
            world.game.pack.species[each.species].name in shown.text for side in (0, 1) for each in draft.hand(side)
        )
    await pick(ana, own, draft, 4, 0, 2)
    assert "empty places" in other.text and "empty places" not in own.text
    await pick(bo, other, draft, 5, 3, 1)
    assert "Locked in" in (await ana.press(own, "ready:")).text
    assert not own.controls("ready:") and not own.controls("pick:") and not world.game.live
    await bo.press(other, "ready:")
    await world.wait(2)
    assert fielded(world, 0) == [draft.hand(0)[each] for each in (4, 0, 2)]
    assert fielded(world, 1) == [draft.hand(1)[each] for each in (5, 3, 1)]
    assert (panel_of(ana).id, panel_of(bo).id) == (own.id, other.id)
    assert public.controls("controls:")
    await finish(world, own)
    for member in (ana, bo):
        account = await stored(world, member)
        assert [each["board"] for each in account["scores"] if each["board"].startswith("duel")] == ["duel:rental"]
        assert len(account["creatures"]) == len(account["duels"]) == len(account["codex"]) == 1
    assert "Rated duel · Rental" in own.text
    assert "Rental" in (await ana.slash("duel history")).text


async def test_a_pick_is_secret(world, ana, bo, public):
    before = public.text, newest(bo, "ready:").text
    await pick(ana, newest(ana, "ready:"), await the_draft(world), 1, 2)
    assert (public.text, (await bo.press(public, "draft:")).text) == before
    assert "someone else's" in (await (await join(world, "Cy")).press(public, "draft:")).text


async def test_time_completes_the_picks_as_they_stand(world, ana, bo, public):
    draft, own = await the_draft(world), newest(ana, "ready:")
    await pick(ana, own, draft, 3, 5, 3)
    await world.wait(29)
    assert not world.game.live
    await world.wait(3)
    assert fielded(world, 0)[0] == draft.hand(0)[5]
    assert [len(set(fielded(world, side))) for side in (0, 1)] == [3, 3]
    assert own.controls("move:")


async def test_presses_at_once_have_one_effect(world, ana, bo, public):
    own, other = newest(ana, "ready:"), newest(bo, "ready:")
    await at_once(world, (ana, own, "pick:"), (ana, own, "pick:"))
    assert (await the_draft(world)).state.places[0].picks == [0]
    await at_once(world, (ana, own, "ready:"), (bo, other, "ready:"), (ana, own, "ready:"), (bo, other, "ready:"))
    await world.wait(40)
    assert len((await invariants.rows(world.game, tables.battles))[0]) == 1
    assert own.controls("move:") and other.controls("move:")


async def test_no_more_than_the_team_can_be_picked(world, ana, public):
    draft, own = await the_draft(world), newest(ana, "ready:")
    await pick(ana, own, draft, 0, 1, 2)
    assert len(own.controls("pick:")) == 3
    for index in (3, 99, -1):
        await ana.press_stale(own, f"pick:{draft.id}:{index}:1")
    assert (await the_draft(world)).state.places[0].picks == [0, 1, 2]


async def test_a_drafting_player_can_begin_nothing_else(world, ana, bo):
    cy = await join(world, "Cy")
    earlier = await ana.slash("duel challenge", opponent=cy)
    await accepted(ana, bo, format="rental")
    for command in ("capture", "duel practice", "account delete"):
        assert (await ana.slash(command)).controls("draft:")
    assert "Ana" in (await cy.press(earlier, "accept:")).text
    assert not world.game.live


async def test_a_dismissed_panel_comes_back_and_the_old_one_says_so(world, ana, public):
    old, new = newest(ana, "ready:"), await ana.press(public, "draft:")
    assert new.private and new.controls("ready:") and [each["custom_id"] for each in old.controls()] == ["home"]
    await world.wait(32)
    assert panel_of(ana).id == new.id


async def test_a_restart_keeps_the_picks_and_charges_no_time(world, ana, bo, public):
    draft, own = await the_draft(world), newest(ana, "ready:")
    await pick(ana, own, draft, 4)
    await world.wait(20)
    await world.restart(downtime=300)
    await world.wait(25)
    assert not world.game.live
    assert f"<t:{(await the_draft(world)).state.ends_at // 1000}:R>" in own.text
    await world.wait(8)
    assert fielded(world, 0)[0] == draft.hand(0)[4]
    assert own.controls("move:")


async def called_off(world, public, *panels):
    await world.wait(35)
    assert all("called off" in each.text and not each.controls("ready:") for each in (public, *panels))
    assert all(each.controls("home") for each in panels) and not public.controls()
    battles, locks, claims = await invariants.rows(world.game, tables.battles, tables.drafters, tables.claims)
    return not battles and not locks and not [each for each in claims if each.key.startswith("rated:")]


async def test_a_ban_calls_it_off_and_frees_both(world, ana, bo, public):
    own = newest(ana, "ready:")
    await (await world.member("Mod", admin=True)).slash("arena ban", member=bo)
    assert await called_off(world, public, own)


async def test_a_call_off_that_is_not_delivered_is_told_after_a_restart(world, ana, public):
    own, draft = newest(ana, "ready:"), await the_draft(world)
    with mock.patch.object(delivery, "edit_by_token", side_effect=ConnectionResetError):
        async with world.game.scope(world.guild.id, write=True) as scope:
            await drafts.call_off(scope, draft.id)
        await world.wait(4)
    assert own.controls("ready:")
    await world.restart()
    assert await called_off(world, public, own)


async def test_a_new_version_of_the_ruleset_calls_it_off(world, ana, public, monkeypatch):
    monkeypatch.setitem(RULESETS, "tempo", dataclasses.replace(RULESETS["tempo"], version=99))
    assert await called_off(world, public, newest(ana, "ready:"))


@pytest.mark.parametrize("broken", [(drafts.deals, "sensible_pick"), (drafts.store, "LiveBattle")])
async def test_a_fault_as_it_ends_calls_it_off_and_frees_both(world, ana, public, monkeypatch, surprises, broken):
    monkeypatch.setattr(*broken, lambda *_, **__: 1 / 0)
    assert await called_off(world, public, newest(ana, "ready:"))
    assert surprises.pop().exc_info[0] is ZeroDivisionError


async def test_a_rule_change_does_not_reach_an_open_draft(world, ana, public):
    admin = await world.member("Mod", admin=True)
    before = (await the_draft(world)).record.setup.parameters
    await admin.slash("ruleset set", key="tempo.stab", value="3")
    await world.wait(32)
    assert world.game.servers[world.guild.id].rules.tempo.stab == 3
    assert [each.record.setup.parameters for each in world.game.live.values()] == [before]


async def test_a_late_press_gets_the_battle_and_a_later_one_a_refusal(world, ana, public):
    own = newest(ana, "ready:")
    ready = own.control("ready:")["custom_id"]
    await world.wait(31)
    await ana.press_stale(own, ready)
    assert own.controls("move:")
    await give_up(ana, own)
    await ana.press_stale(own, ready)
    assert "draft is over" in ana.inbox[-1].text


@pytest.mark.parametrize("command", ["practice", "ghost"])
async def test_one_player_drafts_and_fights_in_one_private_message(world, ana, bo, command):
    shown = await ana.slash("duel practice", format="rental", **({"opponent": bo} if command == "ghost" else {}))
    assert shown.private
    assert (await bo.slash("duel practice")).controls("move:")
    await ana.press(shown, "ready:")
    assert shown.controls("move:")
    assert (await ana.press(await give_up(ana, shown), "rematch:")).controls("pick:")


async def test_the_traits_of_both_hands_are_a_tap_away(world, ana, public):
    draft = await the_draft(world)
    shown = await ana.press(newest(ana, "ready:"), f"draft:{draft.id}:2")
    assert shown.text.count("🧬") == len(draft.hand(0)) + len(draft.hand(1))
    assert (await ana.press(shown, f"draft:{draft.id}:0")).controls("ready:")
