from tests.support.menus import take_out
from tests.support.playing import at_once, stock, stored


async def test_nicknames_are_found_as_typed_and_stay_text(world, ana):
    await stock(world, ana, "botiri")
    await ana.slash("creature rename", creature="botiri", name="D'Água")
    for typed in ("d’agua", "D'A\u0301GUA", "dagau", "2", "#2 D'Água · Lv 5"):
        assert (await ana.slash("creature info", creature=typed)).text.startswith("### #2")
    await ana.slash("creature rename", creature="2", name="1 More")
    assert (await ana.slash("creature info", creature="1 more")).text.startswith("### #2")
    assert "at most 20" in (await ana.slash("creature rename", creature="1", name="x" * 21)).text
    await ana.slash("creature rename", creature="1", name="@here **a** <@1>")
    for command in ("collection", "team show", "duel practice"):
        text = (await ana.slash(command)).text
        assert "here" in text and not any(live in text for live in ("@here", "**a**", "<@1>"))
    assert (await ana.slash("creature rename", creature="2")).text.startswith("### #2 Botiri")


async def test_release_is_checked_when_confirmed(world, ana):
    await stock(world, ana, "botiri")
    first, second = [await ana.slash("creature release", creature=each) for each in "12"]
    card = await ana.slash("creature favourite", creature="1")
    assert "is a favourite" in (await ana.press(first, "confirm:")).text
    await ana.press(card, "favourite:")
    await at_once(world, (ana, first, "confirm:"), (ana, second, "confirm:"))
    kept = await stored(world, ana)
    assert len(kept["creatures"]) == len(kept["team"]) == 1


async def test_moves_are_chosen_and_reset(world, ana):
    await stock(world, ana, "guarito", level=30)
    shown = await ana.slash("creature moves", creature="2")
    assert "must deal damage" in (await ana.press(shown, "teach:", "stoke")).text
    await ana.press(shown, "teach:", "bonk", "stoke")
    assert (await stored(world, ana))["creatures"][1]["moves"] == ["bonk", "stoke"]
    await ana.press(shown, "teach:2:reset")
    assert len((await stored(world, ana))["creatures"][1]["moves"]) == 4


async def test_a_card_renames_and_releases_and_the_question_says_what_goes(world, ana):
    for _ in range(2):
        await stock(world, ana, "botiri")
    assert "Which one?" in (await ana.slash("creature release", creature="Botiri")).text
    card = await ana.fill(await ana.slash("creature info", creature="3"), "rename:", {"name": "Bubbles"})
    assert card.text.startswith("### #3 Bubbles")
    question = (await ana.press(card, "release:")).text
    assert "leaves your team, where it is in place 3" in question and "You keep 1 other Botiri" in question
    await ana.slash("team save", name="Old")
    await take_out(ana, 3)
    question = (await ana.slash("creature release", creature="3")).text
    assert "leaves your team" not in question and "line-up" in question
    assert "your only Guarito" in (await ana.slash("creature release", creature="1")).text
