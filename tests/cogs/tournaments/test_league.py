"""A league that is played in any order, as its entrants see it."""

import pytest

from config.catalogue import catalogue
from engine.game.players import deletion
from tests.support.admin import ban
from tests.support.cups import bracket_of, miss_deadline, signed_up
from tests.support.playing import give_up, join, panel_of

DAY = 86_400


@pytest.fixture
async def league(world):
    admin = await world.member("Root", admin=True)
    return admin, *await signed_up(world, admin, 4, system="round_robin", round_hours=24, prize=0)


async def come_for(member, rival):
    shown = await member.press(await member.slash("tournament show"), "rivals:")
    assert "starts within seconds" in shown.text
    (button,) = (each for each in shown.controls("ready:match:") if each["label"] == rival.actor.name)
    return await member.press(shown, button["custom_id"])


def table(shown):
    return [each.replace("\xa0", " ") for each in shown.text.splitlines() if each.startswith("`")][1:]


async def test_from_the_sign_up_to_a_wait_that_is_stopped(world, league):
    admin, public, (first, second, *_) = league
    joined = await first.press(public, "join:")
    assert joined.control("join:")["label"] == "Update team" and "Update team registers" in joined.text
    assert "2 free loans, drawn" in joined.text and "*loan*" not in joined.text and "fights as the form" in joined.text
    card = (await first.slash("tournament show")).text
    assert "With 4 entrants it lasts 3 days in all" in card and "prize" not in card

    await admin.slash("tournament start")
    assert {each.state.wait_ms for each in (await bracket_of(world)).matches} == {3000 * DAY}
    shown = await second.slash("tournament show")
    assert table(shown)[:2] == ["`-  0  0  0   0` P01", "`-  0  0  0   0` P02 👈"] and shown.text.count("P03") == 1
    assert "Matches of P02 · 2/4" in (await second.press(shown, "tournament:1:2")).text and not table(shown)

    await first.press(await come_for(first, second), "stop_waiting:")
    waiting = await come_for(second, first)
    await world.wait(3)
    assert not world.game.live and "If you never meet" in waiting.text, "the first check-in still counts"
    await come_for(first, second)
    await world.wait(3)
    assert panel_of(first) and "already begun" in (await second.press(waiting, "stop_waiting:")).text


async def test_a_ban_and_a_deletion_leave_a_sound_table(world, league, undrawn_films):
    admin, public, (first, second, banned, deleted) = league
    await admin.slash("tournament start")
    for winner, loser in ((banned, first), (second, deleted)):
        await come_for(winner, loser)
        await come_for(loser, winner)
        await world.wait(3)
        await give_up(loser, panel_of(loser))
    await world.wait(6)
    await ban(admin, banned)
    who = world.who(deleted)
    await deletion.delete(world.game, who, (await deletion.preview(world.game, who)).player_id)
    await world.wait(5)
    shown = await first.slash("tournament show")
    assert table(shown) == ["`-  0  0  0   0` P01 👈", "`-  0  0  0   0` P02"]
    assert "1 match is left" in shown.text and "You have 1 match to play" in shown.text and "P04" not in public.text
    await come_for(first, second)
    await miss_deadline(world, 3 * DAY)
    await world.wait(6)
    assert [each.place for each in (await bracket_of(world)).entrants] == [1, 2, None, None]
    assert table(public) == ["`1  1  1  0   1` **P01**", "`2  1  0  1   0` P02"]


async def test_a_league_waits_out_a_short_ban_but_not_one_that_is_made_longer(world, league, undrawn_films):
    admin, _, (first, second, banned, _) = league
    await admin.slash("tournament start")
    await come_for(banned, first)
    await come_for(first, banned)
    await world.wait(3)
    await give_up(banned, panel_of(banned))
    await world.wait(6)
    asked = await admin.press(await admin.slash("arena member", member=banned), "member_ban:")
    assert "takes them out of" in asked.text and "if the ban ends before its deadline" in asked.text
    await come_for(banned, second)
    assert "Still in" in (await admin.slash("arena ban", member=banned, days=1)).text
    assert "Your check-in counts" in (await come_for(second, banned)).text
    await world.wait(5)
    assert not world.game.live and "Still in" in (await banned.slash("daily")).text
    shown = await first.slash("tournament show")
    assert table(shown)[0] == "`1  1  1  0   1` **P01** 👈" and "5 matches are left" in shown.text
    assert "is above" not in shown.text, "not of those who have yet to play"

    assert "Out for good" in (await ban(admin, banned, days=3)).text
    await world.wait(3)
    assert "Out for good" in (await banned.slash("daily")).text and (await bracket_of(world)).out == {3}
    assert (
        "P02 v ~~P03~~ · does not count"
        in (await second.press(await second.slash("tournament show"), "tournament:1:2")).text
    )


async def test_a_member_plays_on_after_a_short_ban(world, league):
    admin, _, (first, banned, *_) = league
    await admin.slash("tournament start")
    await admin.slash("arena ban", member=banned, days=1)
    await world.wait(2)
    world.skip(DAY)
    await world.wait(2)
    await come_for(banned, first)
    await come_for(first, banned)
    await world.wait(3)
    assert panel_of(banned) and not (await bracket_of(world)).out


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_one_thing_has_one_name(language):
    words = catalogue(language)
    assert words["tournament.system.round_robin"] == words["round.any_order"]
    assert words["friendly.pace"] != words["ruleset.tempo"]
    assert all(words["tournament.button.update"] in words[key] for key in ("tournament.team_rules", "build.registered"))


async def test_a_large_league_keeps_its_table_from_burying_the_check_in(world):
    admin = await world.member("Root", admin=True)
    public, _ = await signed_up(world, admin, 0, system="round_robin")
    assert "Cup needs" in (await admin.slash("tournament start")).text
    members = [await join(world, f"P0{number}") for number in range(6)]
    for member in members:
        await member.press(public, "join:")
    await admin.slash("tournament start")
    shown = await members[0].slash("tournament show")
    assert shown.controls("ready:tournament:") and not table(shown) and shown.text.count("P0") == 1
    await members[0].press(shown, "tournament:1:1")
    assert len(table(shown)) == 6 and "Left for you to play" in shown.text and shown.controls("ready:tournament:")
