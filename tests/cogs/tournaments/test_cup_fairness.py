"""Who may win a tournament, and what becomes of a game that no longer counts."""

import pytest

from tests.support import invariants
from tests.support.cups import bracket_of, check_in, left_alone, meet, miss_deadline, signed_up
from tests.support.menus import manage
from tests.support.playing import duel, finish, newest, panel_of
from tests.support.raids import gathered


@pytest.fixture
async def admin(world):
    return await world.member("Mod", admin=True)


async def started(world, admin, count, **options):
    public, members = await signed_up(world, admin, count, **options)
    await admin.slash("tournament start")
    await world.wait(4)
    return public, members


async def test_those_who_have_left_the_server_are_out_before_they_beat_anyone(world, admin):
    _, (*gone, last) = await signed_up(world, admin, 4)
    for member in gone[:2]:
        world.guild.remove_member(member.actor)
    await admin.slash("tournament start")
    await world.wait(8)
    bracket = await bracket_of(world)
    assert [each.out for each in bracket.entrants] == ["left", "left", "", ""]
    assert bracket.matches[-1].state.seeds == (4, 3) and f"<@{last.id}>" in newest(last, "ready:").text


async def test_only_those_who_turned_up_and_are_still_here_at_the_end_are_placed(world, admin):
    public, (first, second, _, _) = await started(world, admin, 4, system="swiss", round_hours=1)
    for member in (first, second):
        await check_in(member)
    for _ in range(2):
        await miss_deadline(world, 3601)
    assert (await bracket_of(world)).tournament.round == 3
    world.guild.remove_member(first.actor)
    bracket = await left_alone(world, 3601)
    assert [(each.out, each.place, each.prize) for each in bracket.entrants] == [
        ("left", None, 0),
        ("", 1, 250),
        *[("absent", None, 0)] * 2,
    ]
    await world.wait(4)
    assert "🥇 **P02**" in public.text and "`1` P02" in public.text


async def test_a_latecomer_who_takes_the_controls_has_turned_up(world, admin):
    _, (_, second, third) = await started(world, admin, 3)
    await check_in(second)
    await miss_deadline(world)
    panel = await third.press(next(each for each in third.inbox if each.controls("controls:")), "controls:")
    await third.press(await third.press(panel, "forfeit:"), "confirm:forfeit:")
    assert [each.out for each in (await left_alone(world)).entrants] == ["absent", "", ""]


@pytest.mark.parametrize("how", ["disqualify", "arena ban"])
async def test_a_player_whose_rival_is_taken_out_mid_game_is_told_and_freed(world, admin, how):
    _, (first, _, _, fourth) = await started(world, admin, 4)
    await meet(world, first, fourth)
    panel, asked = (
        panel_of(fourth),
        await (admin.slash(how, member=first) if how == "arena ban" else manage(admin, how, first)),
    )
    await admin.press(asked, "confirm:")
    await world.wait(4)
    assert "**P04** wins the match" in panel.text and not panel.controls("move:") and not panel.controls("ready:")
    await invariants.everyone_is_free(world.game)


async def test_a_draft_ends_too_when_one_of_its_players_is_disqualified(world, admin):
    _, (first, _, _, fourth) = await started(world, admin, 4, format="rental")
    await meet(world, first, fourth)
    panel = newest(fourth, "pick:")
    await admin.press(await manage(admin, "disqualify", first), "confirm:")
    await world.wait(4)
    assert "called off" in panel.text and not panel.controls("pick:")
    await invariants.everyone_is_free(world.game)


async def test_a_raid_does_not_take_a_member_between_two_games(world, ana, bo):
    cy = await world.member("Cy")
    await cy.press(await cy.slash("start"), "starter:")
    await gathered(cy)
    await ana.press(lobby := newest(ana, "join:"), "join:")
    await finish(world, await duel(ana, bo, best_of=3, rated=False))
    await cy.press(lobby, "begin:")
    async with world.game.player_scope(world.who(ana)) as scope:
        assert not await scope.battle_id()
    refused = await ana.slash("duel practice")
    assert "between two games" in refused.text
    assert "checked in" in (await ana.press(refused, "ready:match:")).text
