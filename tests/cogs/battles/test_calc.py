import re

import pytest

from engine.combat.events import Kind
from engine.combat.kernel import Battle
from engine.content.rules.model import Rules
from engine.game.battles import calculator, replays
from tests.cogs.battles.test_replay import follow
from tests.support.playing import duel, enrol, finish, join, stock


@pytest.mark.parametrize("ruleset", ["tempo", "formation", "mercy"])
async def test_the_range_holds_the_first_hit_of_real_battles(game, ruleset):
    who, checked = await enrol(game, 1), 0
    for seed, (first, second) in enumerate(zip(game.pack.final_forms, game.pack.first_forms[::-1], strict=False)):
        found = await calculator.estimate(game, who, first.name, second.name, None, ruleset, 40)
        battle, estimate = Battle(Rules().setup(ruleset, seed, found.setup.sides)), found.estimate
        battle.finish()
        hit = next(each for each in battle.events if each.kind not in (Kind.ENTER, Kind.WINDUP))
        # The calculator says that it leaves out power boosts.
        boosted = ruleset == "tempo" and hit.ref in game.pack.moves and game.pack.moves[hit.ref].has("opener")
        if hit.kind is Kind.HIT and hit.side == 1 and not boosted:
            blow = next(each for each in estimate.blows if each.high.ref == hit.ref)
            assert blow.low.amount <= hit.amount <= blow.high.amount
            assert estimate.target_hp == battle.vitals(1)[0].max_hp
            checked += 1
    assert checked >= 3


@pytest.mark.parametrize("ruleset", ["tempo", "formation", "mercy"])
async def test_the_formula_gives_the_top_of_the_range(world, ana, ruleset):
    shown = await ana.slash("calc", attacker="#1", defender=world.game.pack.starters[1].name.upper(), ruleset=ruleset)
    ranges, *fields = re.split(r"\n\n\*\*[^\n]*\*\*\n", shown.text)
    tops = re.findall(r"(\d+)\*\*", ranges)
    results = [round(follow(field)) for field in fields if "`" in field]
    assert len(results) == (2 if ruleset == "mercy" else 1)
    assert results == [int(top) for top in tops[: len(results)]]


async def test_it_follows_the_servers_rules_for_someone_who_has_not_started(world):
    admin, visitor = await join(world, "Dona", admin=True), await world.member("Bia", locale="pt-BR")
    name = world.game.pack.starters[0].name
    await admin.slash("ruleset set", key="tempo.damage_scale", value="2.5")
    shown = await visitor.slash("calc", attacker=name, defender=name[:-1], level=30)
    assert "`× 2,5` escala de dano" in shown.text
    assert "`30` nível" in shown.text
    assert (await visitor.suggest("calc", "attacker", name))[0]["name"] == name
    assert (await admin.suggest("calc", "defender", ""))[0]["value"] == "#1"


async def test_moves_and_refusals(world, ana):
    moves = world.game.pack.moves.values()
    strike, harmless = next(each for each in moves if each.power), next(each for each in moves if not each.power)

    async def calc(**options):
        return (await ana.slash("calc", **{"attacker": "1", "defender": "1"} | options)).text

    assert f"`{strike.power}` the move's power" in await calc(move=strike.id)
    assert "deals no damage" in await calc(move=harmless.id)
    assert "Mercy has no moves" in await calc(move=strike.id, ruleset="mercy")
    assert "Nothing is called" in await calc(defender="qqqqq")
    assert "Nothing is called" in await calc(move="qqqqq")
    admin = await join(world, "Dona", admin=True)
    await admin.slash("ruleset set", key="battle.banned_moves", value=strike.id)
    assert "is banned" in await calc(move=strike.id)


def span(text):
    low, high = re.search(r"\*\*(\d+)(?:–(\d+))?\*\*", text).groups()
    return int(low), int(high or low)


async def test_it_takes_another_members_creature_and_labels_an_average(world, ana, bo):
    (theirs,) = await stock(world, bo, "guarazar", level=9)
    await bo.slash("creature rename", creature="#2", name="Bolt")
    average = await ana.slash("calc", attacker="#1", defender="Guarazar")
    assert average.text.count("(average)") == 1 and "`defender_owner`" in average.text
    assert (await ana.suggest("calc", "defender", "Bol", defender_owner=bo))[0]["value"] == "#2"
    for typed in ("Bolt", "#2", "Guarazar"):
        shown = await ana.slash("calc", attacker="#1", defender=typed, defender_owner=bo, level=9)
        assert "Bolt" in shown.text and f"{theirs.stats.hp} HP" in shown.text and "average" not in shown.text
    assert "Bo has no creature" in (await ana.slash("calc", attacker="#9", defender="#1", attacker_owner=bo)).text


async def test_stages_and_statuses_count_or_are_said_not_to(world, ana):
    move = next(each for each in world.game.pack.moves.values() if each.category == "physical" and each.power >= 60)
    exploit = next(each for each in world.game.pack.moves.values() if each.has("exploit"))

    async def calc(**options):
        return (await ana.slash("calc", attacker="#1", defender="#1", **options)).text

    rest = span(await calc(move=move.id))[1]
    for more in ({"attack_stage": 2}, {"defense_stage": -2}):
        assert span(await calc(move=move.id, **more))[1] > rest
    assert span(burned := await calc(move=move.id, attacker_status="burn"))[1] < rest and "♨️ burn" in burned
    assert span(await calc(move=exploit.id, defender_status="sleep")) > span(await calc(move=exploit.id))
    assert span(await calc(ruleset="formation", attacker_status="weakened")) < span(await calc(ruleset="formation"))
    assert "Not part of Formation, so left out: attack stage +2" in await calc(ruleset="formation", attack_stage=2)


@pytest.mark.parametrize("ruleset", ["tempo", "formation"])
async def test_opened_from_a_replay_the_range_holds_the_hit(world, ana, bo, ruleset):
    await stock(world, ana, "guarazar", level=40, count=2)
    ended = await finish(world, await duel(ana, bo, format=ruleset))
    number = int(ended.control("replay:")["custom_id"].split(":")[1])
    replay = await replays.open_replay(world.game, world.guild.id, number)
    for index, hit in enumerate(replay.events):
        if hit.terms:
            (blow,) = calculator.of_hit(replay, index).estimate.blows
            assert blow.low.amount <= hit.amount <= blow.high.amount
    shown = await ana.press(await ana.press(await ana.slash("replay"), f"replay:{number}:1"), "replay_hit:")
    dealt = int(re.search(r"Damage: (\d+)", shown.text)[1])
    shown = await ana.press(shown, "calc:")
    low, high = span(shown.text)
    assert low <= dealt <= high and f"it did {dealt}" in shown.text
    assert "average" not in shown.text and shown.controls("replay:")
