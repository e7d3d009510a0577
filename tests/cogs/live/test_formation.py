import pytest

from tests.support.playing import duel, finish, join, panel_of, stock, stored

NICKNAME = "**_~~`||W||`~~_**[>]"


async def field_five(world, member, nickname=NICKNAME):
    for species in [each for each in world.game.pack.final_forms if len(each.elements) == 2][:4]:
        await stock(world, member, species.id, 50)
    for number in map(str, range(1, 6)):
        await member.slash("team add", creature=number)
        await member.slash("creature rename", creature=number, name=nickname)


@pytest.mark.parametrize("locale", ["en-US", "pt-BR"])
async def test_five_a_side_with_long_names_fits_and_keeps_its_height(world, locale):
    pair = [await join(world, f"{letter}_*" * 10, locale=locale) for letter in "AB"]
    for member in pair:
        await field_five(world, member)
    shown = await duel(*pair, format="formation")
    assert shown.text.count(r"\*\*\_") >= 5 and "5 " in shown.control("move:1:0:s4")["label"]
    assert len({button["custom_id"] for button in shown.controls("move:")}) == 10
    heights = set()
    for _ in range(40):
        if not shown.controls("move:"):
            break
        assert len(shown.text) < 2000
        heights.add(shown.text.count("\n"))
        world.skip(6)
        await world.wait(2)
    assert len(heights) == 1
    assert ("🏆" in shown.text or "✖ **" in shown.text) and not shown.controls("move:")
    assert "duel:formation" in [each["board"] for each in (await stored(world, pair[0]))["scores"]]


async def test_presses_focus_let_go_and_call_a_skill(world, ana, bo):
    shown = await duel(ana, bo, format="formation")
    edges = [team.creatures[0].edge for team in world.game.live[1].battle.view(None).teams]
    assert min(edges) < 1 < max(edges)
    for seat, member in enumerate((ana, bo)):
        foe = next(line for line in panel_of(member).text.splitlines() if "**A**" in line)
        assert ("weak to you" if edges[1 - seat] > 1 else "resists you") in foe, edges
    assert shown.control("move:1:0:f0")["label"].startswith("🎯A")
    assert "Encantor 🎯" in (await ana.press(shown, "move:1:0:f0")).text
    assert not shown.controls("move:1:0:f0")
    await ana.press(shown, "explain:1:1")
    assert shown.control("move:1:0:f")["label"] == "Stop aim"
    await ana.press(shown, "move:1:0:f")
    assert "Each picks its own target" in shown.text and "Encantor 🎯" not in shown.text
    assert "Queued: **" in (await bo.press(panel_of(bo), "move:1:1:s0")).text
    assert panel_of(bo).control("move:1:1:h0")["label"].startswith("Undo Encantor")
    assert "You took back **" in (await bo.press(panel_of(bo), "move:1:1:h0")).text


async def test_practice_plays_to_the_end(world, ana):
    shown = await finish(world, await ana.slash("duel practice", format="formation"))
    assert "Formation" in shown.text and "knockout" in shown.text
