"""A weekly water cup across a restart: Eli never turns up, and the next week's sign-up is called and put off."""

from tests.support.cups import bracket_of, miss_deadline
from tests.support.playing import give_up, newest, panel_of


async def play(world, members):
    ana, beto, caio, dani, eli = (
        next(each for each in members if each.actor.name == name) for name in ("Ana", "Beto", "Caio", "Dani", "Eli")
    )

    def told(words):
        return [each for each in ana.inbox if words in each.text]

    async def skip_to(at):
        await miss_deadline(world, (at - world.clock.now()) / 1000)

    async def check_in(member):
        return await member.press(await member.slash("tournament show", tournament="Water Cup"), "ready:")

    made = await ana.slash("format create", name="Tide")
    elements = next(each["custom_id"] for each in made.controls("rule:") if "elements" in each["custom_id"])
    await ana.press(await ana.press(made, elements), "rule_set:", "water")
    public = await ana.slash("tournament create", name="Water Cup", format="Tide", weekly=True)
    number = int(public.control("join:")["custom_id"].split(":")[2])
    assert "Only these may enter: **Water**" in public.text
    for member in (beto, caio, dani, eli):
        joined = await member.press(public, "join:")
        if member is not dani:
            assert "every week with this team" in (await member.press(joined, "cup_stay:")).text
    await skip_to((await bracket_of(world, number)).tournament.starts_at)

    assert "If they never come, you win" in (await check_in(beto)).text
    assert "pinged in the last hour" in (await check_in(beto)).text
    await check_in(caio)
    await miss_deadline(world, 5)
    (ping,) = told("**Beto** came for your match")
    assert f"<@{eli.id}>" in ping.text and "Semi-final" in ping.text
    await world.restart(downtime=30)
    await miss_deadline(world, 240)
    await dani.press(told("**Caio** came")[0], "ready:")
    await world.wait(4)
    assert not any(each.state.begun for each in (await bracket_of(world, number)).matches), "Caio has walked away"
    await caio.press(told("**Dani** came")[0], "ready:")
    await world.wait(3)
    (live,) = (each for each in world.game.live.values() if not each.over)
    assert all("water" in each.elements for side in live.battle.setup.sides for each in side.fighters)
    await give_up(dani, panel_of(dani))
    await skip_to((await bracket_of(world, number)).matches[0].state.deadline)
    walkover = (await bracket_of(world, number)).matches[0].state
    assert (walkover.ending, walkover.winner) == ("walkover", 0)

    for member in (beto, caio):
        await check_in(member)
    await world.wait(3)
    await give_up(caio, panel_of(caio))
    await world.wait(12)
    prizes = {each.name: each.prize for each in (await bracket_of(world, number)).entrants}
    assert prizes == {"Beto": 250, "Caio": 150, "Dani": 100, "Eli": 0}

    (opened,) = told("Sign-up for the next **Water Cup** is open")
    assert "Signed up: Beto, Caio" in opened.text and "no longer signed up: Eli" in opened.text
    assert f"<@{dani.id}>" in opened.text and f"<@{eli.id}>" not in opened.text
    number = int(opened.control("join:")["custom_id"].split(":")[2])
    await caio.press(opened, "tournament_leave:")
    starts_at, calls = (await bracket_of(world, number)).tournament.starts_at, len(told("Last call"))
    await skip_to(starts_at - 86_400_000)
    (call,) = told("Last call")[calls:]
    assert "needs 2 more" in call.text and f"<@{beto.id}>" in call.text and f"<@{caio.id}>" not in call.text
    await skip_to(starts_at)
    assert "put off to next week" in newest(ana, "join:").text

    managing = await ana.press(await ana.slash("tournament show", tournament="Water Cup"), "tournament_manage:")
    await ana.press(await ana.press(managing, "tournament_cancel:"), "confirm:")
