"""A member's round robin of five, played over days in any order and across a restart."""

from engine.game.tournaments import finding
from tests.support.playing import give_up, panel_of

DAY = 86_400


async def play(world, members):
    ana, beto, caio, dani, eli = members
    public = await beto.slash("tournament create", name="Liga", system="round_robin", round_hours=24)
    number = int(public.control("join:")["custom_id"].split(":")[2])
    for member in members:
        await member.press(public, "join:")
    await beto.slash("tournament start")
    await world.wait(4)
    assert "10 matches are left" in public.text

    async def rivals(member):
        return await member.press(await member.slash("tournament show", tournament="Liga"), "rivals:")

    async def beats(winner, loser):
        for member, rival in ((winner, loser), (loser, winner)):
            shown = await rivals(member)
            (button,) = (each for each in shown.controls("ready:match:") if each["label"] == rival.actor.name)
            await member.press(shown, button["custom_id"])
        await world.wait(3)
        assert "🏆 Liga" in (await give_up(loser, panel_of(loser))).text
        await world.wait(4)

    await beats(eli, ana)
    await beats(eli, beto)
    world.skip(DAY)
    await world.restart(downtime=600)
    assert [each["label"] for each in (await rivals(eli)).controls("ready:match:")] in (
        ["Caio", "Dani"],
        ["Dani", "Caio"],
    )
    await beats(dani, caio)
    await beats(eli, dani)
    await beats(eli, caio)
    assert (
        "played everyone" in (await eli.slash("tournament show", tournament="Liga")).text
        and "5 matches are left" in public.text
    )

    world.skip(3 * DAY + 3600)
    await world.wait(12)
    bracket = await finding.look(world.game, world.guild.id, number)
    assert bracket.tournament.status == "done" and sum(each.was_played for each in bracket.results) == 10
    assert bracket.entrant_of(eli.id).place == 1 and all(each.place and not each.prize for each in bracket.entrants)
    assert "🥇 **Eli**" in public.text and "`1  4  4  0   4` **Eli**" in public.text.replace("\xa0", " ")
