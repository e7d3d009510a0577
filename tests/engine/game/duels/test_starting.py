import dataclasses

from engine.combat.setup import Seat, Side
from engine.game.battles import replays, store
from engine.game.battles.entrants import entrant, fielded
from engine.game.core.duel_formats import find_format
from engine.game.core.live_battles import BattleKind, MessageRef, Participant
from engine.game.duels.starting import Contender, start_duel
from tests.support.playing import enrol, export, finish, message_ref, play_out, stored


async def test_a_duel_needs_no_challenge_and_no_interaction(world, ana, bo):
    async def start():
        async with world.game.player_scope(world.who(ana), write=True) as scope:
            pair = Contender(scope), Contender(await scope.for_member(world.who(bo)))
            await start_duel(await find_format(scope, "tempo"), pair, True, MessageRef(world.channel.id))

    await world.as_bot(start())
    await world.wait(1)
    shown = ana.inbox[-1]
    assert not shown.private
    await finish(world, await ana.press(shown, "controls:"))
    await world.wait(8)
    assert "win" in shown.text
    assert {(await stored(world, each))["duels"][0]["result"] for each in (ana, bo)} == {"win", "loss"}


class Together(BattleKind):
    id = "together"


async def test_two_members_on_one_side_share_its_result(game):
    game.kinds = {**game.kinds, Together.id: Together}
    pair = [await enrol(game, number) for number in (1, 2)]
    async with game.player_scope(pair[0], write=True) as scope:
        allies = [entrant(each, await fielded(each, "formation")) for each in (scope, await scope.for_member(pair[1]))]
        sides = Side(tuple(each.side.fighters[0] for each in allies)), allies[0].side
        seats = (Seat(0, (0,)), Seat(0, (1,)), Seat(1))
        setup = dataclasses.replace(scope.rules.setup("formation", 1, sides), seats=seats)
        people = [*(each.participant for each in allies), Participant()]
        live = await store.start(scope, Together(), setup, people, message_ref())
    await play_out(game, live)
    assert await store.look_up(game, 1, live.record.id) == live.record
    for who in pair:
        assert [each["result"] for each in (await export(game, who))["other_battles"]] == ["win"]
        assert [each.rival for each in await replays.recent(game, who, 5)] == [""]
