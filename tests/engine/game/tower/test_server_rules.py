"""Bans hold in the tower and the delve; the duels' time cap does not."""

import dataclasses

import pytest

from engine.game.core.messages import Refusal
from engine.game.duels import starting
from engine.game.tower import climbing
from engine.game.wild import captures
from tests.support.climbing import alter, spot
from tests.support.playing import enrol, give, message_ref, play_out
from tests.support.rules import changed


def rule(game, who, values):
    server = game.servers[who.server_id]
    game.servers[who.server_id] = dataclasses.replace(server, rules=changed(server.rules, values, game.pack))


@pytest.mark.parametrize(("kind", "ruleset"), [("tower", "tempo"), ("tower", "mercy"), ("delve", "formation")])
@pytest.mark.parametrize("spared", [1, 20])
async def test_no_foe_is_of_a_banned_species(game, kind, ruleset, spared):
    who, allowed = await enrol(game, 1), {each.id for each in game.pack.final_forms[:spared]}
    rule(game, who, {"ruleset": ruleset, "battle.banned_species": sorted(game.pack.species.keys() - allowed)})
    await climbing.delve(game, who)
    for floor in range(1, 6) if kind == "delve" else range(1, 60, 4):
        assert {foe.species for foe in (await alter(game, who, kind, floor=floor)).floor.foes} <= allowed


async def test_a_banned_member_of_the_team_neither_fights_nor_stands_in_the_lobby(game):
    who = await enrol(game, 1)
    rule(game, who, {"battle.banned_species": [game.pack.starters[0].id]})
    lobby = await climbing.climb(game, who)
    assert lobby.members == []
    with pytest.raises(Refusal):
        await climbing.enter(game, who, spot(lobby), message_ref())
    await give(game, who, "pirua")
    live = await climbing.enter(game, who, spot(lobby), message_ref())
    assert [each.species for each in live.record.setup.sides[0].fighters] == ["pirua"]


async def test_the_time_cap_is_for_duels_alone(game):
    caps = []
    for user, ruleset in enumerate(("tempo", "mercy"), start=1):
        who = await enrol(game, user)
        rule(game, who, {"battle.time_cap_seconds": 20})
        live = await climbing.enter(game, who, spot(await climbing.climb(game, who, ruleset)), message_ref())
        await play_out(game, live)
        caps.append(live.record.setup.time_cap_ms)
    caps.append((await captures.begin(game, await enrol(game, 3), message_ref())).record.setup.time_cap_ms)
    caps.append((await starting.practise(game, who, message_ref())).record.setup.time_cap_ms)
    assert caps == [120_000, 300_000, 300_000, 20_000]
