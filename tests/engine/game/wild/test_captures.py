import asyncio

import pytest

from engine.combat.interface import Outcome
from engine.game import battle_loop
from engine.game.core.messages import Refusal
from engine.game.economy import releasing
from engine.game.wild import captures
from engine.storage import database
from tests.support.playing import enrol, export, give, message_ref, play_out


@pytest.fixture(autouse=True)
def patient_writers(monkeypatch):
    """A loaded machine must not turn a queue into refusals."""
    monkeypatch.setattr(database, "QUEUE_SECONDS", 60)


async def test_fifty_captures_at_once_each_give_one_creature(game):
    players = [await enrol(game, user) for user in range(1, 51)]
    lives = await asyncio.gather(*(captures.begin(game, who, message_ref()) for who in players))
    throws = [*zip(players, lives, strict=True)] * 2
    await asyncio.gather(*(captures.throw(game, who, live.record.id, 0, "plain") for who, live in throws))
    for who in players:
        assert [each["number"] for each in (await export(game, who))["creatures"]] == [1, 2]


async def test_one_player_asking_fifty_times_gets_one_encounter(game):
    who = await enrol(game, 1)
    await asyncio.gather(*(captures.begin(game, who, message_ref()) for _ in range(50)), return_exceptions=True)
    assert [captures.encounter_of(live.record).energy for live in game.live.values()] == [9]


async def test_numbers_are_unique_and_never_reused(game):
    who = await enrol(game, 1)
    await asyncio.gather(*(give(game, who, "botiri") for _ in range(50)))
    for number in (20, 51):
        await releasing.release(game, who, number)
    await give(game, who, "botiri")
    assert [each["number"] for each in (await export(game, who))["creatures"]] == [*range(1, 20), *range(21, 51), 52]


@pytest.mark.parametrize("delay", [0.05, 3])
async def test_fast_and_slow_players_meet_the_same_cap(game, delay):
    who, met = await enrol(game, 1), 0
    for _ in range(3):
        with pytest.raises(Refusal, match="no_energy"):
            for _ in range(11):
                live = await captures.begin(game, who, message_ref())
                met += 1
                game.clock.skip(delay)
                battle_loop.press(game, live, who.user_id, 0, "forfeit")
                await battle_loop.settle(game, live)
        game.clock.skip(3600)
    assert met == 10 + 2 + 2


async def test_odds_rise_and_patience_gets_the_best(game):
    who = await enrol(game, 1)
    await give(game, who, "guarazar", level=50)
    await captures.throw(game, who, (await captures.begin(game, who, message_ref())).record.id, 0, "plain")
    live = await captures.begin(game, who, message_ref())
    encounter, seen = captures.encounter_of(live.record), []
    while not live.over:
        seen.append(captures.odds(game.pack, live.record, encounter, live.battle, "plain"))
        live.battle.advance(live.battle.now + 50)
    await play_out(game, live)
    assert seen[0] < max(seen) <= captures.odds(game.pack, live.record, encounter, None, "plain")


async def test_a_first_capture_succeeds_even_after_a_lost_fight(game):
    who = await enrol(game, 1)
    live = await captures.begin(game, who, message_ref())
    live.battle.outcome = Outcome(0, 1, "knockout")
    await battle_loop.settle(game, live)
    assert captures.encounter_of(await captures.throw(game, who, live.record.id, 0, captures.PLAIN)).caught == 2
