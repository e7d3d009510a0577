"""A name that a member chose never poses as something else, and a near one destroys nothing."""

import re

import pytest

from cogs.ui.markup import clip, plain
from cogs.ui.screen import Button, Option
from engine.content.matching import fold
from engine.game.creatures import teams
from engine.game.players import profile
from engine.storage.tables.creatures import creatures
from tests.support.playing import duel, stock, stored

HEBREW = "שלום עולם"
ISOLATED = f"\u2068{HEBREW}\u2069"


async def stored_earlier(world, number, nickname):
    """As the first release, which allowed these names, stored them."""
    async with world.game.scope(world.guild.id, write=True) as scope:
        await scope.tx.update(creatures, creatures.c.number == number, nickname=nickname, nickname_key=fold(nickname))


async def nicknames(world, member):
    return sorted(each["nickname"] for each in (await stored(world, member))["creatures"])


async def test_a_name_that_poses_as_something_else_is_refused_with_the_reason(world, ana):
    anywhere = {"\u3164": "nothing visible", "\u2800\uffa0": "nothing visible", "discord.gg/abc": "link"}
    nickname = {"001": "number", "#2 Rex": "number", "７": "number", "Piruá ✨": "radiant"}
    for name, reason in (anywhere | nickname | {"discord\u200d.gg/abc": "link"}).items():
        assert reason in (await ana.slash("creature rename", creature="#1", name=name)).text
    for name, reason in anywhere.items():
        assert reason in (await ana.slash("team save", name=name)).text
    assert await nicknames(world, ana) == [""]
    assert not (await teams.show(world.game, world.who(ana))).lineups
    for name in ("7 Leagues", "Mr. Fizz", "v1.5/2", "👩‍🚀"):
        assert name in (await ana.slash("creature rename", creature="#1", name=name)).text


@pytest.mark.parametrize("nickname", ["\u3164", "discord.gg/abc", "Piruá ✨"])
async def test_such_a_name_stored_earlier_is_kept_but_shown_to_nobody(world, ana, bo, nickname):
    await stored_earlier(world, 1, nickname)
    for shown in (await ana.slash("team show"), await bo.slash("profile", member=ana), await duel(ana, bo)):
        assert not re.search("\u3164|gg/abc|Piruá ✨", shown.text + str(shown.message.components))
    assert await nicknames(world, ana) == [nickname]


async def test_a_number_stored_earlier_as_a_nickname_opens_no_other_creature(world, ana):
    await stock(world, ana, "guarazar", count=2)
    await stored_earlier(world, 2, "001")
    await stored_earlier(world, 3, "1")
    assert (await ana.slash("creature info", creature="001")).text.startswith("### #2 ")
    assert "Which one?" in (await ana.slash("creature info", creature="1")).text
    assert (await ana.slash("creature info", creature="#1")).text.startswith("### #1 ")


def test_any_name_is_shown_visibly_and_without_a_link():
    assert plain("\u3164") == plain("\u2800 \u115f") == "?" and plain("") == ""
    assert "discord.gg/abc" not in plain("join discord.gg/abc")
    assert plain("tempo.stab 1.5/2") == "tempo.stab 1.5/2"


def test_right_to_left_text_is_kept_apart_from_its_line():
    assert plain(HEBREW) == plain(clip(HEBREW, 20)) == ISOLATED
    assert Button("id", f"{HEBREW} 12").payload()["label"] == f"{ISOLATED} 12"
    assert Option("1", "x", f"{HEBREW} → {HEBREW}").payload()["description"] == f"{ISOLATED} → {ISOLATED}"
    assert plain("a\u202eb\u2067") == clip("a\u202eb\u2067", 9) == "ab"
    for limit in range(1, 30):
        cut = clip(f"{HEBREW} · {HEBREW}", limit)
        assert len(cut) <= limit and cut.count("\u2068") == cut.count("\u2069")


async def test_a_line_up_is_neither_deleted_nor_fielded_on_a_near_match(world, ana):
    for name in ("Duel", "Duel2"):
        await ana.slash("team save", name=name)
    await ana.slash("team forget", name="DUEL2")
    for command in ("forget", "use"):
        assert "Did you mean" in (await ana.slash(f"team {command}", name="Duel2")).text
    assert (await teams.show(world.game, world.who(ana))).lineups == ["Duel"]
    assert "replaced" in (await ana.slash("team save", name="duel")).text


@pytest.mark.parametrize("command", ["creature rename", "creature release", "creature favourite"])
async def test_a_creature_loses_nothing_on_a_near_match(world, ana, command):
    await stock(world, ana, "guarazar")
    await ana.slash("creature rename", creature="#2", name="Bolt")
    before = await stored(world, ana)
    assert "Use its number: #2 Bolt" in (await ana.slash(command, creature="Bolt2")).text.replace("\u200b", "")
    assert await stored(world, ana) == before


async def test_a_new_display_name_is_stored_by_a_read_which_writes_only_then(world, ana, monkeypatch):
    game, writes, write = world.game, [], world.game.database.write
    monkeypatch.setattr(game.database, "write", lambda *given: writes.append(given) or write(*given))
    for _ in range(3):
        await profile.read(game, world.who(ana)._replace(name="Anabela"))
    assert len(writes) == 1
    async with game.scope(world.guild.id) as scope:
        assert (await scope.find_player(ana.id)).name == "Anabela"
