import dataclasses
import re

import pytest

from cogs.ui.screens.battles import replay as screens
from cogs.ui.screens.battles.calc import hit_screen
from cogs.ui.text import Text
from engine.content.rules.model import Rules
from engine.game.battles import calculator, replays
from engine.game.tower import climbing, runs
from engine.storage.tables.battles import battles
from engine.storage.tables.players import players
from tests.support.climbing import spot
from tests.support.formulas import follow
from tests.support.playing import duel, enrol, finish, join, message_ref, play_out, spectated


@pytest.mark.parametrize("ruleset", ["tempo", "formation", "mercy"])
async def test_a_result_opens_its_replay(world, ana, bo, ruleset):
    await finish(world, await duel(ana, bo, format=ruleset))
    await world.wait(3)
    result = spectated(bo)
    shown = await bo.press(result, "replay:")
    assert shown.private
    assert "Replay #1" in shown.text
    assert "wins" in shown.text and "What decided it" in shown.text and shown.controls("film:1")
    assert result.controls("rematch:")
    count = len(shown.controls("replay_moment:"))
    assert 3 <= count <= 5
    await bo.press(shown, f"replay_moment:1:{count}")
    assert "ends it" in shown.text
    await bo.press(shown, "replay:1:")
    assert f"◂ **{count}**" in shown.text and "wins" in shown.text
    folded = shown.text
    assert len((await bo.press(shown, "replay_all:")).text) > len(folded)
    await bo.press(shown, "replay_hit:")
    assert f"Damage: {follow(shown.text):.0f}" in shown.text
    await bo.press_stale(shown, "replay_moment:1:6")
    assert "out of date" in bo.inbox[-1].text


async def first_hit(member, shown):
    return await member.press(await member.press(shown, shown.control("replay:")["custom_id"]), "replay_hit:")


async def test_a_replay_outlives_the_rules_and_the_pack(world, ana):
    admin = await join(world, "Dona", admin=True)
    await finish(world, await ana.slash("duel practice"))

    async def read():
        shown = await ana.slash("replay")
        page = shown.text
        return page, (await first_hit(ana, shown)).text

    before = await read()
    await admin.slash("ruleset set", key="tempo.damage_scale", value="2")
    assert await read() == before
    await finish(world, await admin.slash("duel practice"))
    assert "Rules revision 1" in (await ana.slash("replay", battle="#2")).text

    bare = dataclasses.replace(world.game.pack, species={}, moves={}, move_names={})
    world.game.pack = world.bot.texts["en"].pack = bare
    after = await read()
    assert [re.findall(r"\d+", text) for text in after] == [re.findall(r"\d+", text) for text in before]
    assert "Default rules" in after[0]


async def test_history_pages_and_hides_a_deleted_opponent(world, ana, bo):
    assert "No finished duels" in (await ana.slash("duel history")).text
    await finish(world, await duel(ana, bo))
    for _ in range(10):
        await ana.slash("duel practice", format="mercy")
        world.skip(300)
        await world.wait(2)
    assert "· Ana · #1" in (await ana.slash("duel history", member=bo)).text
    async with world.game.scope(world.who(bo).server_id, write=True) as scope:
        await scope.tx.delete(players, players.c.user_id == bo.id)
    shown = await ana.slash("duel history")
    await ana.press(shown, f"duels:{ana.id}:2")
    assert "A former player · #1" in shown.text
    assert "A former player" in (await ana.press(shown, "replay_pick")).text
    assert "has not run" in (await ana.slash("duel history", member=bo)).text
    assert [each["value"] for each in await ana.suggest("replay", "battle", "former")] == ["1"]


async def test_what_cannot_be_replayed_is_refused(world, ana):
    assert "no finished battle" in (await ana.slash("replay")).text
    assert "no battle #9" in (await ana.slash("replay", battle="9")).text
    for typed in ("soon", "9" * 40):
        assert "not a battle number" in (await ana.slash("replay", battle=typed)).text
    running = await ana.slash("duel practice")
    assert "still running" in (await ana.slash("replay", battle="1")).text
    await finish(world, running)
    with pytest.raises(replays.Refusal, match="replay_unknown"):
        await replays.open_replay(world.game, 5, 1)
    async with world.game.scope(world.who(ana).server_id, write=True) as scope:
        await scope.tx.update(battles, battles.c.id == 1, history=None)
    assert "counts for nothing" in (await ana.slash("replay", battle="1")).text


async def test_in_portuguese(world):
    bia = await join(world, "Bia", locale="pt-BR")
    await finish(world, await bia.slash("duel practice"))
    listing = await bia.slash("duel history")
    assert "Duelos de Bia" in listing.text
    shown = await first_hit(bia, await bia.press(listing, "replay_pick"))
    assert "`× 0,34` escala de dano" in shown.text
    await bia.press(shown, "replay:")
    assert "Página 1/" in shown.text


@pytest.mark.parametrize("ruleset", ["tempo", "formation", "mercy"])
@pytest.mark.parametrize("floor", [180, 700])
async def test_the_numbers_of_the_highest_floors_can_be_read(game, ruleset, floor):
    who = await enrol(game, 1)
    game.servers[who.server_id] = dataclasses.replace(
        await game.server(who.server_id), rules=Rules(tower={"growth": 2})
    )
    await climbing.climb(game, who, ruleset)
    async with game.player_scope(who, write=True) as scope:
        run = await runs.current_run(scope, "tower")
        run.state.floor = floor + 1  # past the boss, and any stop between floors
        await runs.store(scope, run)
    lobby = await climbing.status(game, who)
    live = await climbing.enter(game, who, spot(lobby), message_ref())
    await play_out(game, live)
    replay, t = await replays.open_replay(game, who.server_id, live.record.id), Text("pt-BR", game.pack)
    hits = [index for index, event in enumerate(replay.events) if event.terms]
    shown = [screens.log_page(t, replay, 1), *(screens.hit(t, replay, index) for index in hits)]
    shown += [
        hit_screen(t, calculator.of_hit(replay, index), replay.events[index].amount, [])
        for index in hits
        if calculator.can_reroll(replay, index)
    ]
    text = str([(each.body, each.fields, each.rows) for each in shown])
    assert hits and re.search(r"\d,\d{4}e\d+", text) and not re.search(r"\d{14}", text)
