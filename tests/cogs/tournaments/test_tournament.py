from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest

from engine.combat.interface import Outcome
from engine.game import battle_loop
from engine.game.tournaments import store
from engine.storage.tables.timers import alarms, notices
from tests.support import invariants
from tests.support.admin import ban, choose
from tests.support.cups import all_turn_up, bracket_of, check_in, left_alone, meet, miss_deadline, signed_up
from tests.support.menus import manage
from tests.support.playing import at_once, duel, finish, give_up, join, newest, panel_of, stock, stored
from tests.support.schema import tables

DAY = 86_400


@pytest.fixture
async def admin(world):
    return await world.member("Mod", admin=True)


@pytest.fixture
async def cup(world, admin):
    """Four entrants, and the first round called: 1 meets 4, and 2 meets 3."""
    public, members = await signed_up(world, admin, 4)
    await admin.slash("tournament start")
    await world.wait(4)
    return public, members


async def confirmed(admin, command, **options):
    return await admin.press(await manage(admin, command, **options), "confirm:")


async def places(world, members):
    return [(await stored(world, each))["tournaments"][0]["place"] for each in members]


async def prizes_paid(world):
    (ledger,) = await invariants.rows(world.game, tables.ledger)
    return sorted((each.amount for each in ledger if each.reason == "tournament"), reverse=True)


def mentions(member):
    return [each for each in member.inbox if f"<@{member.id}>" in each.text]


async def test_sixteen_members_never_online_together_finish_a_weekly_cup_across_restarts(world, admin):
    public = await admin.slash("tournament create", name="Weekly", weekly=True, day="friday", hour=20, prize=1000)
    await admin.slash("arena timezone", zone="sao paulo")
    await world.wait(3)
    members = []
    for number in range(16):
        members.append(await join(world, f"P{number:02}", starter=number % 3))
        await members[-1].press(public, "join:")
        world.skip(3600)
    starts_at = (await bracket_of(world)).tournament.starts_at
    assert datetime.fromtimestamp(starts_at / 1000, ZoneInfo("America/Sao_Paulo")).strftime("%a %H:%M") == "Fri 20:00"
    world.skip((starts_at - world.clock.now()) / 1000 - 60)
    await world.restart(downtime=120)
    await miss_deadline(world, 60)
    for number in range(1, 5):
        bracket = await bracket_of(world)
        assert (bracket.tournament.round, len(bracket.in_round(number))) == (number, 16 >> number)
        playing = [members[seed - 1] for each in bracket.in_round(number) for seed in each.state.seeds]
        call = newest(admin, "ready:tournament:")
        assert [each for each in members if f"<@{each.id}>" in call.text] == sorted(playing, key=members.index)
        for member in playing[:-1]:
            assert "If they come later, I ping you" in (await check_in(member)).text
            world.skip(1200)
        await world.restart()
        world.skip((bracket.in_round(number)[0].state.deadline - world.clock.now()) / 1000 - 60)
        await check_in(playing[-1])  # alone at the deadline, and the rival has walked away
        await miss_deadline(world, 60)
        assert not [each for each in playing[-1].inbox if each.controls("move:")]
        await world.wait(5)
    await world.restart()
    await world.wait(5)
    final = await places(world, members)
    assert sorted(final) == [1, 2, 3, 3, *[5] * 4, *[9] * 8]
    assert await prizes_paid(world) == [500, 300, 100, 100]
    winner = members[final.index(1)]
    assert f"🥇 **{winner.actor.name}** · 🪙 500" in public.text and not public.controls("ready:")
    assert [each["score"] for each in (await stored(world, winner))["scores"] if each["board"] == "cups"] == [1]
    assert "1 tournament won" in (await winner.slash("profile")).text
    assert not [each for each in admin.inbox if each.controls("ready:tournament:")]
    assert (await bracket_of(world, 2)).tournament.starts_at == starts_at + 7 * 1000 * DAY
    assert newest(admin, "join:").id != public.id
    await invariants.everyone_is_free(world.game)


async def test_two_who_check_in_play_at_once_and_each_is_pinged_once(world, cup):
    public, (first, second, _, fourth) = cup
    assert public.message.attachments and "`1` P01 v `4` P04" in public.text
    assert [len(mentions(each)) for each in (first, second)] == [1, 1]
    call = mentions(first)[0]
    assert "when **P04** checks in" in (await check_in(first)).text
    await world.wait(3)
    assert not world.game.live
    await meet(world, fourth)
    assert panel_of(first).private and panel_of(fourth).private and newest(second, "controls:")
    assert "P04** wins the match" in (await give_up(first, panel_of(first))).text
    await world.wait(6)
    assert "**P04** · gave up" in public.text
    assert "no match to play" in (await check_in(fourth)).text
    assert [each.id for each in first.inbox if each.controls("ready:")] == [public.id, call.id]
    await all_turn_up(world, cup[1])
    await left_alone(world)
    assert (await places(world, cup[1]))[0] == 3


async def test_a_latecomer_takes_the_controls_and_a_busy_player_is_not_pulled_out(world, cup):
    _, (first, second, third, fourth) = cup
    await check_in(first)
    await check_in(second)
    world.skip(170)
    practice = await third.slash("duel practice")
    await world.wait(12)
    game = next(each for each in fourth.inbox if each.controls("controls:") and "P04" in each.text)
    assert (await fourth.press(game, "controls:")).controls("move:")
    assert panel_of(third).id == practice.id and panel_of(second).private
    await give_up(third, practice)
    assert "standing orders" in (await check_in(third)).text
    await left_alone(world)


@pytest.mark.parametrize(
    ("system", "count", "options"), [("swiss", 5, {"best_of": 3}), ("elimination", 3, {"format": "rental"})]
)
async def test_it_finishes_with_nobody_steering(world, admin, system, count, options):
    public, members = await signed_up(world, admin, count, system=system, **options)
    await admin.press(public, "begin:")
    await all_turn_up(world, members)
    bracket = await left_alone(world)
    await world.wait(4)
    assert sorted(await places(world, members)) == list(range(1, count + 1))
    assert await prizes_paid(world) == [250, 150, 100]
    assert all(
        max(each.state.wins) == options.get("best_of", 1) // 2 + 1 for each in bracket.matches if all(each.state.seeds)
    )
    assert "tournament" in (await members[0].slash("duel history")).text
    details = await members[0].slash("tournament show")
    assert "Replay #" in (await members[0].press(details, "replay_pick")).text
    waiting = await invariants.rows(world.game, alarms, notices)
    assert not [each for rows in waiting for each in rows if each.kind in ("match", "tournament", "round", "podium")]


async def test_seeds_go_by_rating(world, admin):
    _, (first, second, third) = await signed_up(world, admin, 3)
    panel = await duel(third, second)
    await finish(world, panel)
    won = (await stored(world, third))["duels"][0]["result"] == "win"
    await admin.slash("tournament start")
    bracket = await bracket_of(world)
    assert [each.name for each in bracket.entrants] == (["P03", "P01", "P02"] if won else ["P02", "P01", "P03"])
    assert bracket.matches[0].state.ending == "bye"
    assert "straight through" in (await (third if won else second).slash("tournament show")).text
    assert "You meet" in (await first.slash("tournament show")).text


async def test_sign_up_has_limits_and_counts_each_member_once(world, admin, monkeypatch):
    monkeypatch.setattr(store, "MOST", 3)
    public, (first, second) = await signed_up(world, admin, 2)
    assert "has 2" in (await admin.slash("tournament start")).text
    third, fourth = await join(world, "Cy"), await join(world, "Di")
    await at_once(world, (third, public, "join:"), (third, public, "join:"), (fourth, public, "join:"))
    assert len((await bracket_of(world)).entrants) == 3
    assert "left" in (await second.press(public, "tournament_leave:")).text
    await world.wait(4)
    assert "P02" not in public.text and "2/3" in public.text
    assert "Only an admin" in (await first.press(public, "begin:")).text
    assert "Only admins" in (await first.slash("tournament create", name="Mine", weekly=True)).text
    assert "already open" in (await admin.slash("tournament create", name="cup")).text
    await admin.slash("tournament create", name="@everyone **Other**")
    assert "several" in (await admin.slash("tournament start")).text
    assert "**Other**" not in (await first.slash("tournament show")).text


async def test_starting_twice_at_once_pairs_once(world, admin):
    public, (first, *_) = await signed_up(world, admin, 4)
    await at_once(world, (admin, public, "begin:"), (admin, public, "begin:"))
    assert len((await bracket_of(world)).matches) == 2
    assert "closed" in (await first.press(public, "join:")).text


@pytest.mark.parametrize("how", ["disqualified", "banned", "gone", "left"])
async def test_whoever_is_out_gives_a_walkover_and_gets_nothing(world, admin, cup, how):
    public, (first, *others) = cup
    await all_turn_up(world, cup[1])
    if how == "disqualified":
        await confirmed(admin, "disqualify", member=first)
    elif how == "banned":
        await ban(admin, first)
    else:
        asked = await (
            first.slash("account delete")
            if how == "gone"
            else first.press(await first.slash("tournament show"), "tournament_leave:")
        )
        await first.press(asked, "confirm:")
    await world.wait(6)
    assert "**P04** · walkover" in public.text and ("P01" in public.text) == (how != "gone")
    bracket = await left_alone(world)
    entrant = bracket.entrants[0]
    assert (entrant.out, entrant.place, entrant.prize) == (how, None, 0)
    assert sorted(await places(world, others)) == [1, 2, 3]


async def test_everyone_dropping_out_ends_it(world, admin, cup):
    for member in cup[1]:
        await ban(admin, member)
    await world.wait(8)
    assert "nobody won" in cup[0].text and not await prizes_paid(world)


async def test_cancelling_pays_nothing_and_stops_a_running_game(world, admin, cup):
    public, (first, _, _, fourth) = cup
    await meet(world, first, fourth)
    panel = panel_of(first)
    await confirmed(admin, "cancel")
    await world.wait(3)
    assert "was stopped" in panel.text and "cancelled" in panel.text
    await miss_deadline(world)
    assert "cancelled" in public.text and not [each for each in admin.inbox if each.controls("ready:")]
    assert await places(world, cup[1]) == [None] * 4 and not await prizes_paid(world)


@pytest.mark.parametrize("count", [3, 6])
async def test_one_that_is_cancelled_halfway_through_a_round_can_still_be_shown(world, admin, count):
    _, (first, *_) = await signed_up(world, admin, count)
    await admin.slash("tournament start")
    for shown in (await confirmed(admin, "cancel"), await first.slash("tournament show")):
        assert "An admin cancelled it" in shown.text and not shown.message.attachments


async def test_a_restarted_match_leaves_the_head_to_head_record(world, admin, cup):
    _, (first, _, _, fourth) = cup
    await meet(world, first, fourth)
    await give_up(first, panel_of(first))
    assert "**P01** 0 \N{EN DASH} 1 **P04**" in (await first.slash("leaderboard", versus=fourth)).text
    await confirmed(admin, "replay", member=first)
    assert "have not finished" in (await first.slash("leaderboard", versus=fourth)).text
    await left_alone(world)
    assert len((await first.slash("leaderboard", versus=fourth)).controls("replay:")) == 1


async def test_a_name_finds_its_own_tournament(world, admin):
    await signed_up(world, admin, 3, name="COPA")
    await admin.slash("tournament create", name="#1 Fans")
    assert "has 0" in (await admin.slash("tournament start", tournament="#1 Fans")).text
    assert "number" in (await admin.slash("tournament create", name="#1")).text
    assert "COPA?" in (await admin.slash("tournament start", tournament="Copa2")).text


async def test_a_name_used_again_in_another_case_means_the_newest(world, admin):
    await admin.slash("tournament create", name="COPA")
    await confirmed(admin, "cancel")
    await admin.slash("tournament create", name="Copa")
    assert "Sign up now" in (await admin.slash("tournament show", tournament="Copa")).text


async def test_a_call_that_is_deleted_pings_nobody_again(world, cup):
    _, (first, second, _, fourth) = cup
    world.env.backend.delete_message(world.channel.id, mentions(second)[0].id)
    await meet(world, first, fourth)
    await world.wait(6)
    assert not mentions(second)


async def test_admins_learn_that_nobody_can_be_called_and_moving_it_calls_them(world, admin):
    silent = {world.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    members = [await join(world, name) for name in ("Ana", "Bo", "Cy")]
    quiet = world.guild.create_text_channel("quiet", overwrites=silent)
    for member in (admin, *members):
        member.channel = quiet
    public = await admin.slash("tournament create", name="Cup")
    assert newest(admin, "tournament:").private and "Send Messages" in newest(admin, "tournament:").text
    for member in members:
        await member.press(public, "join:")
    assert "Send Messages" in (await admin.slash("tournament start")).text
    await world.wait(4)
    assert not mentions(members[1])
    admin.channel = members[1].channel = world.channel
    await admin.press(await admin.slash("tournament show"), "tournament_here:")
    await world.wait(4)
    assert len(mentions(members[1])) == 1


async def test_a_match_is_replayed_until_a_later_round_has_begun(world, admin, cup):
    _, members = cup
    assert not (await manage(admin)).controls("tournament_replay:")
    await miss_deadline(world)
    before = await bracket_of(world)
    assert before.tournament.round == 2
    question = await manage(admin, "replay", members[0])
    await at_once(world, (admin, question, "confirm:"), (admin, question, "confirm:"))
    await world.wait(4)
    again = await bracket_of(world)
    assert [(each.state.seeds, each.state.begun) for each in again.matches] == [((1, 4), 0), ((2, 3), 1)]
    assert f"<@{members[3].id}>" in (call := newest(admin, "ready:")).text and f"<@{members[1].id}>" not in call.text
    assert "An admin" in call.text and f"<t:{again.matches[0].state.deadline // 1000}:R>" in call.text
    await meet(world, members[0], members[3])
    await give_up(members[0], panel_of(members[0]))
    await world.wait(5)
    await meet(world, *(members[seed - 1] for seed in (await bracket_of(world)).matches[-1].state.seeds))
    replayable = (await manage(admin)).control("tournament_replay:")["options"]
    assert [each["description"] for each in replayable] == ["Final"]
    await admin.press_stale(question, f"confirm:match_replay:{before.tournament.id}:{before.matches[1].id}")
    assert "stands" in admin.inbox[-1].text


async def test_only_who_runs_a_tournament_manages_it_and_every_entrant_is_in_reach(world, admin):
    _, members = await signed_up(world, admin, 26)
    own, shown = await members[0].slash("tournament show"), await manage(admin)
    assert not own.controls("tournament_manage:")
    for control in ("tournament_manage:", "tournament_cancel:"):
        await members[0].press_stale(own, f"{control}{(await bracket_of(world)).tournament.id}")
        assert "admin" in members[0].inbox[-1].text and not members[0].inbox[-1].controls("confirm:")
    await admin.press(shown, shown.controls("tournament_manage:")[-1]["custom_id"])
    await admin.press(await admin.press(shown, "tournament_disqualify:"), "confirm:")
    assert {each.user_id for each in (await bracket_of(world)).entrants} == {each.id for each in members[:25]}


async def test_voided_games_are_played_again_and_then_the_better_seed_goes_on(world, cup):
    public, (first, _, _, fourth) = cup
    await meet(world, first, fourth)
    for _ in range(3):
        (live,) = (each for each in world.game.live.values() if not each.over)
        live.broken = True
        await battle_loop.settle(world.game, live)
        for _ in range(2):
            await miss_deadline(world, 15)
    assert "**P01** 0–0 P04 · on seed" in public.text
    await left_alone(world)


async def test_a_draw_is_played_again_and_in_a_swiss_finally_stands(world, admin, monkeypatch):
    monkeypatch.setattr("engine.combat.kernel.Battle.finish", lambda self: Outcome(0, None, "time"))
    await signed_up(world, admin, 3, system="swiss")
    await admin.slash("tournament start")
    await miss_deadline(world)
    state = (await bracket_of(world)).matches[0].state
    assert (state.ending, len(state.games)) == ("drawn", 3)


async def test_the_registered_team_and_the_rules_of_the_start_hold(world, admin):
    public, (first, _, _, fourth) = await signed_up(world, admin, 4)
    kept, traded = (await stock(world, first, "guarito"))[0], (await stock(world, first, "tamandim"))[0]
    assert "Tamandim" in (await first.press(public, "join:")).text
    await admin.slash("tournament start")
    await admin.slash("ruleset set", key="tempo.team_size", value="5")
    await stock(world, first, "guarazar")
    offer = await first.slash("trade", member=fourth, creature=f"#{traded.number}")
    for member in (first, fourth):
        await member.press(offer, "confirm:trade:")
    await world.wait(3)
    await meet(world, first, fourth)
    (live,) = world.game.live.values()
    assert [len(side.fighters) for side in live.record.setup.sides] == [3, 3]
    assert [each.creature_ids[1:] for each in live.record.participants] == [(kept.id,), ()]


async def test_an_outage_over_the_deadline_is_not_held_against_anyone(world, cup):
    public, (first, _, _, fourth) = cup
    await world.restart(downtime=3600)
    await world.wait(6)
    waiting = (await bracket_of(world)).matches[0].state
    assert not waiting.begun and f"<t:{waiting.deadline // 1000}:R>" in public.text
    await meet(world, first, fourth)
    assert panel_of(first)


async def test_a_deleted_message_is_posted_again_and_a_deleted_channel_stops_nothing(world, admin):
    public, members = await signed_up(world, admin, 3, weekly=True)
    world.env.backend.delete_message(world.channel.id, public.id)
    await admin.slash("tournament start")
    await world.wait(6)
    assert [each for each in admin.inbox if not each.private and each.message.attachments]
    await all_turn_up(world, members)
    other = world.guild.create_text_channel("other")
    world.env.backend.delete_channel(world.channel.id)
    for member in (admin, *members):
        member.channel = other
    await left_alone(world, DAY)
    assert await prizes_paid(world) == [250, 150, 100]
    assert "stopped repeating" in (await admin.slash("arena audit")).text


async def test_an_admin_moves_it_to_another_channel(world, admin, cup):
    admin.channel = world.guild.create_text_channel("other")
    moved = await admin.press(await admin.slash("tournament show"), "tournament_here:")
    await world.wait(3)
    assert not moved.private and moved.controls("ready:") and "moved" in cup[0].text
    await all_turn_up(world, cup[1])
    await left_alone(world)
    await world.wait(4)
    assert "🥇" in moved.text


@pytest.mark.parametrize("weekly", [True, False])
async def test_too_few_put_a_weekly_cup_off_and_call_another_off(world, admin, weekly):
    public, _ = await signed_up(world, admin, 2, day="monday", weekly=weekly)
    due = (await bracket_of(world)).tournament.starts_at
    await miss_deadline(world, (due - world.clock.now()) / 1000)
    after = await bracket_of(world)
    assert after.tournament.status == (store.OPEN if weekly else store.TOO_FEW)
    assert bool(public.controls("join:")) == weekly == (f"<t:{due // 1000 + 7 * DAY}:" in public.text)
    assert ("is put off" if weekly else "is called off") in admin.inbox[-1].text


async def test_set_up_gives_no_start_for_a_cup_that_has_begun(world, admin):
    await signed_up(world, admin, 3, weekly=True)
    assert "<t:" in (await admin.slash("arena setup")).text
    await admin.slash("tournament start")
    assert "<t:" not in (await admin.slash("arena setup")).text


async def test_a_member_can_leave_wherever_they_could_join(world, admin):
    public, (first, _) = await signed_up(world, admin, 2)
    await choose(admin, "channel", world.guild.create_text_channel("ring"))
    await first.press(public, "tournament_leave:")
    assert len((await bracket_of(world)).entrants) == 1
