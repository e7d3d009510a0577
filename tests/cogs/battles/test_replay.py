import dataclasses
import math
import random
import re

import pytest

from cogs.ui.screens.battles import replay as screens
from cogs.ui.screens.battles.calc import hit_screen
from cogs.ui.text import Text
from engine.combat.events import Event, Kind
from engine.combat.kernel import Battle
from engine.combat.setup import Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.rules.model import Rules
from engine.game.battles import calculator, replays
from engine.game.core.live_battles import BattleRecord, Participant, Report
from engine.game.duels.kinds import Duel
from engine.game.tower import climbing, runs
from engine.storage.tables.battles import battles
from engine.storage.tables.players import players
from tests.support.climbing import spot
from tests.support.playing import duel, enrol, finish, join, message_ref, play_out, spectated


def follow(text):
    """Do the arithmetic on the screen as a reader would, checking each figure that it states."""
    value = None
    for step in re.findall(r"`(.+?)`", text.replace(",", ".").replace("−", "-").replace("×", "*")):
        if value is None:
            value = eval(step.replace("√", "sqrt").replace("²", "**2"), {"sqrt": math.sqrt})
            floors = "√" in step
        elif step[0] in "*-":
            value = value * float(step[2:]) if step[0] == "*" else value - float(step[2:])
        elif step[0] == "=":
            assert float(step[2:]) == pytest.approx(value, rel=1e-4, abs=1e-3), text
        else:
            stated, middle = int(step[2:]), value - 0.5 * floors
            assert abs(stated - middle) <= 0.501 or (stated == 1 and value < 1), text
            value, floors = stated, False
    return value


def fought(pack, ruleset, seed):
    """A battle of random teams and random presses."""
    dice, rules = random.Random(seed), Rules()
    teams = [dice.sample(pack.final_forms, rules.team_size(ruleset)) for _ in range(2)]
    sides = tuple(Side(tuple(pack.fighter(each, 50, AVERAGE_ROLLS) for each in team)) for team in teams)
    battle = Battle(rules.setup(ruleset, seed, sides))
    while not battle.outcome:
        seat = dice.randrange(2)
        if actions := battle.actions(seat):
            battle.submit(seat, dice.choice(actions))
        battle.advance(battle.now + 1000)
    report = Report(outcome=battle.outcome, vitals=[list(battle.vitals(seat)) for seat in (0, 1)])
    return replays.Replay(
        BattleRecord(1, 1, Duel(rated=False), battle.setup, (Participant(), Participant())),
        report,
        0,
        list(battle.events),
    )


@pytest.mark.parametrize(
    ("ruleset", "steps"),
    [
        ("tempo", ["guard", "shield", "critical", "accuracy"]),
        ("formation", ["shield", "cover", "focus"]),
        ("mercy", ["FIGHT", "Bullet"]),
    ],
)
async def test_the_formula_shown_gives_the_stored_damage_of_every_hit(game, ruleset, steps):
    seen = ""
    for seed in range(12):
        replay, t = fought(game.pack, ruleset, seed), Text("pt-BR" if seed % 4 == 3 else "en", game.pack)
        assert replay.health[-1] == tuple(tuple(each.hp for each in team) for team in replay.report.vitals)
        shielded = set()
        for index, event in enumerate(replay.events):
            if event.kind is Kind.SHIELD:
                shielded.add(event.side)
            if screens.has_formula(event):
                text = screens.hit(t, replay, index).body
                assert follow(text) == (event.amount if event.terms else None), text
                assert event.side in shielded or t("formula.step.shield") not in text
                seen += text
    assert [step for step in steps if step not in seen] == []


async def test_a_fight_too_weak_to_hurt_is_explained(game):
    replay = fought(game.pack, "mercy", 1)
    replay.events.append(Event(1, Kind.MISS, 0, 0, amount=-4, by=0, terms=(10, 13, 1, 2.2)))
    text = screens.hit(Text("en", game.pack), replay, len(replay.events) - 1).body
    assert follow(text) == -4
    assert "heals the target" in text


@pytest.mark.parametrize("ruleset", ["tempo", "formation", "mercy"])
async def test_a_result_opens_its_replay(world, ana, bo, ruleset):
    await finish(world, await duel(ana, bo, format=ruleset))
    await world.wait(3)
    result = spectated(bo)
    shown = await bo.press(result, "replay:")
    assert shown.private
    assert "Replay #1" in shown.text
    assert "Page 1/" in shown.text
    assert result.controls("rematch:")
    assert len(shown.message.attachments) == 1
    await bo.press(shown, shown.controls("replay:")[-1]["custom_id"])
    assert "wins" in shown.text
    await bo.press(shown, "replay:1:1:")
    await bo.press(shown, "replay_hit:")
    assert f"Damage: {follow(shown.text):.0f}" in shown.text
    await bo.press(shown, "replay:")
    assert "Page 1/" in shown.text


async def first_hit(member, shown):
    """Entries, traits and wind-ups may fill the first page."""
    if not shown.controls("replay_hit:"):
        await member.press(shown, "replay:1:2:")
    return await member.press(shown, "replay_hit:")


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
    assert "Página 3/" in (await bia.press(shown, "replay:1:3:")).text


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
    shown = [screens.step(t, replay, 1), *(screens.hit(t, replay, index) for index in hits)]
    shown += [
        hit_screen(t, calculator.of_hit(replay, index), replay.events[index].amount, [])
        for index in hits
        if calculator.can_reroll(replay, index)
    ]
    text = str([(each.body, each.fields, each.rows) for each in shown])
    assert hits and re.search(r"\d,\d{4}e\d+", text) and not re.search(r"\d{14}", text)
