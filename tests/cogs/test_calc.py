import re

import pytest

from engine.combat.events import Kind
from engine.combat.kernel import Battle
from engine.content.rules.model import Rules
from engine.game.battles import calculator
from tests.cogs.test_replay import follow
from tests.support.playing import enrol, join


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
    tops = re.findall(r"(\d+)\*\*", shown.message.embeds[0].description)
    results = [round(follow(field.value)) for field in shown.message.embeds[0].fields]
    assert len(results) == (2 if ruleset == "mercy" else 1)
    assert results == [int(top) for top in tops[: len(results)]]


async def test_it_follows_the_servers_rules_for_someone_who_has_not_started(world):
    admin, visitor = await join(world, "Dona", admin=True), await world.member("Bia", locale="pt-BR")
    name = world.game.pack.starters[0].name
    await admin.slash("ruleset set", key="tempo.damage_scale", value="2.5")
    shown = await visitor.slash("calc", attacker=name, defender=name[:-1], level=30)
    assert "`× 2,5` escala de dano" in shown.text
    assert "Nível 30" in shown.text
    assert (await visitor.suggest("calc", "attacker", name))[0]["name"] == name
    assert (await admin.suggest("calc", "defender", ""))[0]["value"] == "#1"


async def test_moves_and_refusals(world, ana):
    moves = world.game.pack.moves.values()
    strike, harmless = next(each for each in moves if each.power), next(each for each in moves if not each.power)

    async def calc(**options):
        return (await ana.slash("calc", **{"attacker": "1", "defender": "1"} | options)).text

    assert f"power {strike.power}" in await calc(move=strike.id)
    assert "deals no damage" in await calc(move=harmless.id)
    assert "Mercy has no moves" in await calc(move=strike.id, ruleset="mercy")
    assert "Nothing is called" in await calc(defender="qqqqq")
    assert "Nothing is called" in await calc(move="qqqqq")
    admin = await join(world, "Dona", admin=True)
    await admin.slash("ruleset set", key="battle.banned_moves", value=strike.id)
    assert "is banned" in await calc(move=strike.id)
