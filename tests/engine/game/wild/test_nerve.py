import itertools
import random
from dataclasses import replace

import pytest

from engine.combat.registry import RULESETS
from engine.game import battle_loop
from engine.game.battles import store
from engine.game.core.messages import Refusal
from engine.game.creatures import ownership
from engine.game.wild import captures, hurrying, nerve
from tests.support.playing import SERVER, enrol, export, give, message_ref, play_out
from tests.support.raids import set_rules


async def veteran(game, user, level=30):
    who = await enrol(game, user)
    (lead,) = await give(game, who, "guarazar", level=level)
    async with game.player_scope(who, write=True) as scope:
        await ownership.set_lineup(scope, [lead.id])
        await scope.change(captures=1)
    return who


def meet(monkeypatch, species, level=5, **changes):
    rolled = captures.roll_wild
    update = {"species": species, "level": level, "radiant": False, **changes}
    monkeypatch.setattr(captures, "roll_wild", lambda *given: rolled(*given).model_copy(update=update))


def of_rarity(game, rarity):
    return next(each.id for each in game.pack.first_forms if each.rarity == rarity and each not in game.pack.starters)


async def steer(game, who, live, pause):
    dice = random.Random(1)
    while not live.over:
        game.clock.skip(pause)
        battle_loop.press(game, live, who.user_id, 0, dice.choice(live.battle.actions(0)))
    return await play_out(game, live)


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_steering_and_hurrying_buy_time_and_nothing_else(game, monkeypatch, ruleset):
    await set_rules(game, SERVER, {"ruleset": ruleset, "capture.max_energy": "5"})
    meet(monkeypatch, "botiri", level=28)
    ended, got = {}, []
    for user, way in enumerate(("alone", "hurried", 0.05, 3), 1):
        who = await veteran(game, user, level=40)
        game.new_seed = itertools.count(7).__next__
        live = await captures.begin(game, who, message_ref())
        if way == "hurried":
            await hurrying.hurry(game, who, live.record.id)
        report = await (play_out(game, live) if isinstance(way, str) else steer(game, who, live, way))
        ended[way] = report.outcome.at
        odds = captures.odds(game.pack, live.record, live.record.kind, None, captures.PLAIN)
        for number in range(3):
            record = await captures.throw(game, who, live.record.id, number, captures.PLAIN)
        creatures = [(each["species"], each["xp"]) for each in (await export(game, who))["creatures"]]
        got.append((report.outcome.winner, odds, record.kind.thrown, record.kind.energy, creatures))
    assert got[0][0] == 0 and got == [got[0]] * 4
    assert ended[3] <= 12_000 and ended[3] < ended["alone"]


async def test_hammering_counts_once_a_frame(game):
    who = await veteran(game, 1)
    live = await captures.begin(game, who, message_ref())
    for index in (0, 1) * 10:
        game.clock.skip(0.05)
        live.battle.submit(0, live.battle.actions(0)[index])
    assert len(live.battle.commands) == 20 and nerve.left(live.battle) == 1 - nerve.SHAKE


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("pause", [None, 9])
async def test_a_first_fight_is_won_whatever_comes_out(game, monkeypatch, ruleset, pause):
    await set_rules(game, SERVER, {"ruleset": ruleset, "capture.max_energy": "5"})
    meet(monkeypatch, of_rarity(game, "legendary"), level=100)
    who = await enrol(game, 1)
    live = await captures.begin(game, who, message_ref())
    report = await (steer(game, who, live, pause) if pause else play_out(game, live))
    assert report.outcome.winner == 0 and report.vitals[0][0].hp


async def test_a_tough_creature_never_gives_up_and_cannot_be_hurried(game, monkeypatch):
    meet(monkeypatch, "botiri", level=100)
    who = await veteran(game, 1, level=20)
    live = await captures.begin(game, who, message_ref())
    with pytest.raises(Refusal, match="stale"):
        await hurrying.hurry(game, who, live.record.id)
    assert (await steer(game, who, live, 2)).outcome.winner == 1


@pytest.mark.parametrize("kind", ["routine", "new", "radiant", "rare", "hunted"])
async def test_one_tap_throws_only_at_a_routine_creature(game, monkeypatch, kind):
    await set_rules(game, SERVER, {"capture.hunt_common": "1"})
    who, species = await veteran(game, 1), of_rarity(game, "rare" if kind == "rare" else "common")
    await give(game, who, "guarazar", level=100)
    if kind != "new":
        await give(game, who, species)
    meet(monkeypatch, species, radiant=kind == "radiant")
    live = await captures.begin(game, who, message_ref(), quarry=species if kind == "hunted" else "")
    with pytest.raises(Refusal, match="not_your_encounter"):
        await hurrying.hurry(game, await enrol(game, 2), live.record.id)
    record = await hurrying.hurry(game, who, live.record.id)
    await battle_loop.settle(game, live)
    assert record.report.outcome.winner == 0
    assert bool(record.kind.thrown) == (kind == "routine") != captures.is_open(record, record.kind)


async def test_an_encounter_stored_without_a_verdict_is_fought_in_full(game):
    who = await veteran(game, 1)
    live = await captures.begin(game, who, message_ref())
    old = live.record.kind.model_dump(mode="json", exclude={"outmatched", "routine"})
    live.record = replace(live.record, kind=store.read_kind(game, "wild", store.CONTEXT.stamp(old)))
    assert (await steer(game, who, live, 2)).outcome.reason == "knockout"
