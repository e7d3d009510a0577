import pytest

from engine.game.tower import records
from engine.game.wild import captures
from tests.support.playing import finish, give_up, join, stock


def public(member):
    return [each for each in member.inbox if not each.private]


async def test_a_copy_is_public_in_the_servers_language_and_acts_for_nobody(world):
    ana = await join(world, "*Ana*", locale="pt-BR")
    await give_up(ana, await ana.slash("duel practice"))
    await ana.slash("daily")
    for command, options, buttons in (
        ("creature info", {"creature": "#1"}, []),
        ("profile", {}, []),
        ("leaderboard", {"board": "collection"}, ["board"]),
    ):
        world.skip(20)
        copy = await ana.press(await ana.slash(command, **options), "share:")
        assert not copy.private and copy.text.endswith(r"Shared by \*Ana\*")
        assert [each["custom_id"].split(":")[0] for each in copy.controls()] == buttons
        assert "Latest coins" not in copy.text and "Your rank" not in copy.text
    bo, before = await join(world, "Bo"), copy.text
    assert (await bo.press(copy, "board:")).private and copy.text == before


async def test_another_members_profile_is_shared_under_their_name(world):
    ana, bo = await join(world, "Ana"), await join(world, "Bo")
    copy = await ana.press(await ana.slash("profile", member=bo), "share:")
    assert copy.text.startswith("### 👤 Bo") and copy.text.endswith("Shared by Ana")


async def test_sharing_is_limited_and_a_double_tap_posts_once(world):
    ana = await join(world, "Ana")
    await stock(world, ana, world.game.pack.starters[0].id, count=2)
    cards = [await ana.slash("creature info", creature=f"#{number}") for number in (1, 2, 3)]
    answers = [await ana.press(cards[each], "share:") for each in (0, 0, 1, 2)]
    assert [each.private for each in answers] == [False, True, False, True]
    assert "less than a minute" in answers[1].text and "every 20 seconds" in answers[3].text
    world.skip(20)
    assert not (await ana.press(cards[2], "share:")).private


async def test_a_share_button_that_is_foreign_or_out_of_date_posts_nothing(world):
    ana, bo = await join(world, "Ana"), await join(world, "Bo")
    card = await ana.slash("creature info", creature="#1")
    copy = await ana.press(card, "share:")
    await bo.press_stale(copy, "share:creature:1")
    assert "someone else's" in bo.inbox[-1].text
    for stale in ("creature:9", "board:gone,duel,0,1", "film:99", "profile:x", "nothing:1"):
        await ana.press_stale(card, f"share:{stale}")
        assert ana.inbox[-1].private and "our side" not in ana.inbox[-1].text
    assert [each.id for each in public(ana)] == [copy.id]


@pytest.mark.parametrize(
    ("radiant", "legendary", "switched_on", "told"),
    [
        (True, False, True, "caught a radiant"),
        (False, True, True, "caught the legendary"),
        (True, True, True, "and it is radiant"),
        (False, False, True, None),
        (True, True, False, None),
    ],
)
async def test_a_rare_catch_is_announced_once(world, monkeypatch, radiant, legendary, switched_on, told):
    species = next(each for each in world.game.pack.species.values() if (each.rarity == "legendary") == legendary)
    roll = captures.roll_wild
    monkeypatch.setattr(
        captures,
        "roll_wild",
        lambda *given: roll(*given).model_copy(update={"species": species.id, "radiant": radiant}),
    )
    ana = await join(world, "Ana", admin=True)
    if not switched_on:
        await ana.slash("ruleset set", key="social.announcements", value="false")
    panel = await ana.slash("capture")
    throw = panel.control("throw:")["custom_id"]
    assert public(ana) == []
    for _ in range(2):
        await ana.press_stale(panel, throw)
    await world.wait(3)
    assert [told in each.text and species.name in each.text for each in public(ana)] == ([True] if told else [])


async def test_a_record_is_announced_once_a_climb_and_never_for_a_tie(world, monkeypatch):
    monkeypatch.setattr(records, "LOWEST_RECORD", 2)

    async def climb(member, floors):
        for _ in range(floors):
            await finish(world, await member.press(await member.slash("tower climb"), "enter:"))
        await world.wait(2)
        return [each.text.partition(" under")[0] for each in public(member)]

    ana, bo = await join(world, "Ana"), await join(world, "Bo")
    for member in (ana, bo):
        await stock(world, member, world.game.pack.starters[0].id, level=90, count=2)
    first = "🗼 **Ana** cleared **floor 2**"
    assert await climb(ana, 1) == []
    assert await climb(ana, 2) == [first]
    assert await climb(bo, 3) == [first]
    assert await climb(bo, 1) == [first, "🗼 **Bo** cleared **floor 4**"]
