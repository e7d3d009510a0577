import asyncio
import dataclasses
from types import SimpleNamespace

import pytest

from engine.combat.dice import dice_from
from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS
from engine.combat.setup import Side
from engine.combat.stats import roll
from engine.content.rules.model import Rules
from engine.game.core.messages import Refusal
from engine.game.creatures import editing, teams
from engine.game.economy import releasing
from engine.game.tower import between_floors, climbing, runs, saving
from engine.game.tower.floors import tower_floor
from engine.game.tower.state import State
from tests.support.climbing import fight, lose, spot
from tests.support.playing import enrol, export, give, message_ref


async def champion(game, user_id=1, level=60):
    who = await enrol(game, user_id)
    await give(game, who, "guarazar", level)
    await teams.reorder(game, who, "2", 1)
    return who


async def climbed(game, who, floors, ruleset=None):
    lobby = await climbing.climb(game, who, ruleset, afresh=True)
    for _ in range(floors):
        lobby = await fight(game, who, lobby)
    return lobby


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("starter", range(3))
async def test_a_lone_starter_clears_floor_one_on_any_server(game, ruleset, starter):
    for server in range(1, 5):
        lobby = await climbed(game, await enrol(game, 1, starter, server), 1, ruleset)
        assert (lobby.run.state.floor, lobby.best) == (2, 1)


@pytest.mark.parametrize("ruleset", ["tempo", "formation"])
async def test_no_match_up_on_floor_one_stops_a_starter(game, ruleset):
    pack, rules = game.pack, Rules()
    for secret in range(150):
        scope = SimpleNamespace(pack=pack, rules=rules, server=SimpleNamespace(secret=secret))
        foes = Side(tower_floor(scope, State(kind="tower", ruleset=ruleset, period=1)).foes)
        for starter in pack.starters:
            own = Side((pack.fighter(starter, 5, roll(dice_from(secret))),))
            assert Battle(rules.setup(ruleset, secret, (own, foes), timeout_winner=1)).finish().winner == 0


async def test_floors_are_the_same_for_a_server_and_wounds_carry_over(game):
    first, second = [await climbed(game, await enrol(game, user, starter=user), 0) for user in (1, 2)]
    assert first.floor == second.floor
    who = await champion(game, 3)
    async with game.player_scope(who, write=True) as scope:
        (run := (await runs.begin_run(scope, first.run.state))).state.party[0].health = 0.5
        await runs.store(scope, run)
    live = await climbing.enter(game, who, spot(await climbing.status(game, who)), message_ref())
    assert live.record.setup.sides[0].fighters[0].health == 0.5, "a change of team heals nobody"
    assert (live.record.setup.time_cap_ms, live.record.setup.timeout_winner) == (120_000, 1)


async def test_the_pedlar_the_rest_stop_and_the_boss(game):
    who = await champion(game)
    lobby = await climbed(game, who, 2)
    with pytest.raises(Refusal, match="too_little_gold"):
        await between_floors.buy(game, who, spot(lobby), "salve")
    for _ in range(2):
        lobby = await fight(game, who, lobby)
    assert lobby.floor.boss
    assert lobby.run.state.health == 1
    for _ in range(3):
        lobby = await fight(game, who, lobby)
    assert len(lobby.run.state.boons) == 1
    bought = await asyncio.gather(
        *(between_floors.buy(game, who, spot(lobby), "salve") for _ in range(2)), return_exceptions=True
    )
    assert [each.run.state.items for each in bought if not isinstance(each, Refusal)] == [["salve"]]


async def test_cleared_floors_resolve_at_once_and_pay_nothing_more(game):
    who = await champion(game)
    await lose(game, who, await climbed(game, who, 8))
    before = await export(game, who)
    lobby = await climbing.resolve_at_once(game, who, spot(await climbed(game, who, 0)))
    lobby = await between_floors.choose_boon(game, who, spot(lobby), lobby.boons[0])
    lobby = await climbing.resolve_at_once(game, who, spot(lobby))
    after = await export(game, who)
    assert lobby.run.state.floor == 9
    assert (after["coins"], after["creatures"]) == (before["coins"], before["creatures"])
    with pytest.raises(Refusal, match="not_cleared"):
        await climbing.resolve_at_once(game, who, spot(lobby))


async def test_a_load_rewinds_the_run_and_nothing_permanent(game):
    who = await champion(game)
    saved = await climbed(game, who, 1)
    await saving.create(game, who, 1)
    once = await fight(game, who, saved)
    paid = await export(game, who)
    await saving.load(game, who, 1, nonce=1)
    with pytest.raises(Refusal, match="already_loaded"):
        await saving.load(game, who, 1, nonce=1)
    lobby = await climbing.status(game, who)
    assert (lobby.run.state, lobby.run.loads) == (saved.run.state, 1)
    twice = await fight(game, who, lobby)
    again = await export(game, who)
    assert twice.run.state.gold == once.run.state.gold
    assert (again["coins"], again["creatures"]) == (paid["coins"], paid["creatures"])
    await fight(game, who, twice)
    scores = {each["board"]: each["score"] for each in (await export(game, who))["scores"]}
    assert (scores["tower:tempo"], scores["ascent:tempo"]) == (3, 2)


async def test_outside_a_run_a_save_holds_line_ups_and_orders_but_not_the_released(game):
    who = await champion(game)
    await give(game, who, "pirua")
    await editing.set_orders(game, who, "1", ["underdog"])
    await saving.create(game, who, 2)
    await editing.set_orders(game, who, "1", [])
    await teams.remove(game, who, "1")
    await releasing.release(game, who, 3)
    rewind = await saving.load(game, who, 2, nonce=1)
    stored = await export(game, who)
    assert [each.number for each in rewind.gone] == [3]
    assert (stored["team"], stored["creatures"][0]["orders"], len(stored["creatures"])) == ([2, 1], ["underdog"], 2)


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_one_delve_a_day(game, ruleset):
    who = await champion(game)
    server = game.servers[who.server_id]
    game.servers[who.server_id] = dataclasses.replace(
        server, rules=server.rules.model_copy(update={"ruleset": ruleset})
    )
    lobby = await fight(game, who, await climbing.delve(game, who))
    assert lobby.run.state.floor == 2
    await lose(game, who, lobby)
    assert (await climbing.delve(game, who)).run.state.over
    assert {each["board"]: each["score"] // 1000 for each in (await export(game, who))["scores"]}[
        f"delve:{ruleset}"
    ] == 1
    game.clock.skip(86_400)
    assert (await climbing.delve(game, who)).run.state.floor == 1
