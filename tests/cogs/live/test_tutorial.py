import re

import pytest

from cogs.live.kinds.tutorial import COACHING_LINES
from cogs.ui.widths import LINE, width, wrapped
from config.catalogue import catalogue
from engine.combat.mercy.gear import ACTS
from engine.game.duels.tutorial import PATIENCE_MS, step_of
from tests.support.menus import move_to
from tests.support.playing import finish, join, stock
from tests.support.tour.lessons import follow_lesson, open_lesson

STEPS = {
    "tempo": ["moves", "queued", "elements", "windup", "guarded", "finish"],
    "formation": ["focus", "charging", "guard", "skill", "cover", "reach"],
    "mercy": ["lane", "fight", "act", "spare"],
}


async def test_a_lead_that_beats_nothing_is_not_told_that_it_does(world, ana):
    normal = next(each for each in world.game.pack.first_forms if each.elements == ("normal",))
    await stock(world, ana, normal.id, level=1)
    await move_to(ana, 2, 1)
    shown = await ana.press(await ana.slash("help"), "lesson")
    await ana.press(shown, "move:")
    await world.wait(7)
    assert "None of your moves beats this foe" in shown.text.replace("\n", " ")


async def test_a_guard_that_will_come_too_late_is_not_praised(world, ana):
    shown = await ana.press(await ana.slash("help"), "lesson")
    battle = world.game.live[1].battle
    async for step in follow_lesson(world, ana, shown):
        if step.key == "windup":
            break
    battle._ring.corners[0].guard_ready_at = battle.now + 20_000
    await ana.press(shown, "move:1:0:g")
    assert "will not be ready in time" in shown.text.replace("\n", " ")


async def test_a_beaten_wild_creature_needs_no_weakening(world, ana):
    await ana.press(await ana.slash("capture"), "throw:")
    await stock(world, ana, "guarazar", level=60)
    await move_to(ana, 3, 1)
    shown = await finish(world, await ana.slash("capture"))
    assert "has had enough" in shown.text and "Weaken" not in shown.text


async def test_the_partner_is_not_a_banned_species(world, ana):
    usual = await ana.press(await ana.slash("help"), "lesson")
    partner = world.game.live[1].battle.setup.sides[1].fighters[0].species
    await finish(world, usual)
    await (await world.member("Root", admin=True)).slash("ruleset set", key="banned_species", value=partner)
    await ana.press(await ana.slash("help"), "lesson")
    assert world.game.live[2].battle.setup.sides[1].fighters[0].species != partner


@pytest.mark.parametrize(("starter", "ruleset"), list(enumerate(STEPS)))
async def test_doing_as_told_passes_every_step_and_the_clock_waits_at_each(world, ruleset, starter):
    ana = await join(world, "Ana", starter)
    shown = await open_lesson(ana, f"lesson:{ruleset}")
    battle, seen = world.game.live[1].battle, []
    async for step in follow_lesson(world, ana, shown):
        seen.append(step.key)
        offered = [each["custom_id"].split(":", 3)[3] for each in shown.controls("move:")]
        assert offered and (step.shows is None or all(each.startswith(step.shows) for each in offered))
        assert step.shows or len(seen) > 1
        if step.holds and seen.count(step.key) == 1:
            before = battle.now
            await world.wait(4)
            assert battle.now == before and "waits for you" in shown.text
        elif not step_of(battle).holds:
            assert "Time stops" not in shown.text.replace("\n", " ")
    assert [key for key in dict.fromkeys(seen) if key in STEPS[ruleset]] == STEPS[ruleset]
    assert "You win" in shown.text and "Lesson over" in shown.text
    assert {each["custom_id"] for each in shown.controls("lesson:")} == {f"lesson:{each}" for each in STEPS}


@pytest.mark.parametrize("language", ["en", "pt-BR"])
async def test_no_coaching_is_cut(world, language):
    t = world.bot.texts[language]
    steps = [key for key in catalogue(language) if re.fullmatch(r"lesson\.\w+\.(?!recap)\w+", key)]
    longest_act = max((t(f"act.{each}") for each in ACTS), key=width)
    assert len(steps) > 15
    for key in steps:
        assert width(wrapped(t(key, act=longest_act, seconds=7, usual=4), COACHING_LINES)[-1]) <= LINE, key


async def test_the_plain_button_gives_the_servers_ruleset_and_an_idle_pupil_is_let_go(world, ana):
    await (await world.member("Root", admin=True)).slash("ruleset set", key="ruleset", value="mercy")
    shown = await open_lesson(ana, "lesson")
    assert "1/4 Lanes" in shown.text
    assert "Lesson over" in (await finish(world, shown)).text


async def test_a_lesson_of_no_ruleset_is_refused(world, ana):
    await open_lesson(ana, "lesson:chess")
    assert not world.game.live


async def test_a_lesson_that_has_stopped_waiting_does_not_say_that_it_waits(world, ana):
    shown = await open_lesson(ana, "lesson:tempo")
    assert "waits for you" in shown.text
    world.skip(PATIENCE_MS / 1000)
    await world.wait(4)
    assert "1/3 Moves" in shown.text and "waits for you" not in shown.text


async def test_tempos_lesson_explains_its_still_clock_and_the_price_of_a_guard(world, ana):
    shown = await open_lesson(ana, "lesson:tempo")
    said = {step.key: shown.text.replace("\n", " ") async for step in follow_lesson(world, ana, shown)}
    assert "Time stops until" in said["windup"]
    assert "The price of a guard is 3 s without acting" in said["guarded"]


async def test_formations_lesson_says_why_every_skill_is_a_strike(world, ana):
    shown = await open_lesson(ana, "lesson:formation")
    said = {step.key: shown.text.replace("\n", " ") async for step in follow_lesson(world, ana, shown)}
    assert "Here, all are Strike" in said["skill"]


async def test_mercys_lesson_tells_what_each_round_did(world, ana):
    shown = await open_lesson(ana, "lesson:mercy")
    said = [shown.text async for step in follow_lesson(world, ana, shown) if step.key == "act"]
    hit = int(re.search(r"Your \*\*FIGHT\*\* hit for (\d+)", said[0])[1])
    assert f" {60 - hit} HP" in said[0] and "**You** 99 HP" in said[0] and "calmed it." in said[-1]


async def test_mercys_lesson_has_only_explained_controls_and_a_volley_worth_dodging(world, ana):
    shown, live = await open_lesson(ana, "lesson:mercy"), {}
    async for step in follow_lesson(world, ana, shown):
        on = shown.controls("move:")
        live.setdefault(step.key, {each["custom_id"].split(":")[3].partition(".")[0] for each in on})
        assert sum(bool(re.search(r"−1\d", each["label"])) for each in on) == 4
    assert [live[key] for key in STEPS["mercy"]] == [set(STEPS["mercy"][: count + 1]) for count in range(4)]
