import asyncio
from dataclasses import replace

import pytest

from cogs.ui.text import Text
from engine.content.rules.model import Rules
from engine.game import battle_loop
from engine.game.core.messages import Refusal, note
from engine.game.creatures import editing, growth, ownership
from engine.game.economy import shop, wallet
from engine.game.players import profile
from engine.game.wild import captures
from tests.support.playing import enrol, give, message_ref, play_out


async def train(game, who, xp):
    async with game.player_scope(who, write=True) as scope:
        notes = await growth.train(scope, [each.id for each in await ownership.lineup(scope)], xp)
        return (await ownership.lineup(scope))[0], notes


async def test_levels_stop_at_100_and_spare_experience_carries_over(game):
    who = await enrol(game, 1)
    (start,) = (await profile.read(game, who)).team
    lead, _ = await train(game, who, growth.xp_to_pass(start.level) + 3)
    assert (lead.level, lead.xp) == (start.level + 1, 3)
    for _ in range(2):
        lead, _ = await train(game, who, 10**7)
        assert (lead.level, lead.xp) == (100, 0)


async def test_evolution_keeps_the_rolls_teaches_moves_and_fills_the_codex(game):
    who = await enrol(game, 1)
    (start,) = (await profile.read(game, who)).team
    lead, _ = await train(game, who, sum(map(growth.xp_to_pass, range(start.level, start.species.evolves_at))) - 1)
    assert lead.species == start.species
    lead, notes = await train(game, who, 1)
    assert lead.species.id == start.species.evolves_to and "growth.evolved" in dict(notes)
    assert (lead.id, lead.number, lead.rolls) == (start.id, start.number, start.rolls)
    assert (await profile.read(game, who)).species == 2
    grown, notes = await train(game, who, 10**7)
    assert dict(notes)["growth.learned"]["move"] not in lead.species.known_at(lead.level)
    assert set(grown.moves) - set(start.moves)


@pytest.mark.parametrize("ending", ["catch", "win", "win and catch", "forfeit"])
async def test_an_encounter_trains_the_whole_team_once(game, ending):
    who = await enrol(game, 1)
    await give(game, who, "guarazar", level=50, count=4)
    live = await captures.begin(game, who, message_ref())
    xp = growth.xp_for([captures.encounter_of(live.record).wild.level])
    if ending == "forfeit":
        battle_loop.press(game, live, who.user_id, 0, "forfeit")
        await battle_loop.settle(game, live)
    if "win" in ending:
        assert (await play_out(game, live)).outcome.winner == 0
    if "catch" in ending:
        await asyncio.gather(*(captures.throw(game, who, live.record.id, 0, "plain") for _ in range(2)))
    shown = await profile.read(game, who)
    assert [each.xp for each in shown.team[1:]] == [0 if ending == "forfeit" else xp] * 4
    assert shown.coins == (10 if "catch" in ending else 0)


async def test_purchases_at_once_cannot_spend_the_same_coins(game):
    who = await enrol(game, 1)
    async with game.player_scope(who, write=True) as scope:
        await wallet.move_coins(scope, 100, "daily", "gift")
    await asyncio.gather(*(shop.buy(game, who, "amber", 1, nonce) for nonce in range(5)), return_exceptions=True)
    counter = await shop.browse(game, who)
    assert counter.coins == 30 and sum(ware.held for ware in counter.wares) == 1


@pytest.mark.parametrize(("item", "quantity"), [("amber", 0), ("amber", -1), ("amber", 100), ("plain", 1)])
async def test_a_bad_order_is_refused(game, item, quantity):
    with pytest.raises(Refusal, match=r"bad_quantity|not_for_sale"):
        await shop.buy(game, await enrol(game, 1), item, quantity, 1)


async def test_prices_follow_the_servers_factor(game):
    who = await enrol(game, 1)
    game.servers[who.server_id] = replace(await game.server(who.server_id), rules=Rules(rewards={"price_factor": 2}))
    with pytest.raises(Refusal) as refused:
        await shop.buy(game, who, "amber", 3, 1)
    assert refused.value.note.values["needed"] == 2 * 3 * shop.CATALOGUE["amber"]


async def test_a_first_form_at_the_last_level_evolves_when_it_next_trains(game):
    who, species = await enrol(game, 1), game.pack.starters[1]
    (creature,) = await give(game, who, species.id, level=100)
    for expected in (["growth.xp", "growth.evolved"], ["growth.xp"]):
        async with game.player_scope(who, write=True) as scope:
            notes = await growth.train(scope, [creature.id], 1)
            assert [each.key for each in notes if each.key != "growth.learned"] == expected
            assert (await ownership.find(scope, "#2")).species == game.pack.line_of(species)[-1]


async def test_growth_notices_use_the_nickname_and_older_ones_still_read(game):
    who, t = await enrol(game, 1), Text("en", game.pack)
    await editing.rename(game, who, "#1", "*Rex")
    _, notes = await train(game, who, 10**7)
    assert len(notes) > 3 and all("\\*Rex" in t.note(each) for each in notes[1:])
    species = game.pack.starters[0]
    assert t.note(note("growth.level", species=species.id, level=6)) == f"⬆️ {species.name} reaches Lv 6"


async def test_standing_orders_do_not_stop_a_creature_from_taking_up_new_moves(game):
    who = await enrol(game, 1)
    (start,) = (await profile.read(game, who)).team
    chosen = list(reversed(start.orders))[:-1]
    await editing.set_orders(game, who, "#1", chosen)
    grown, _ = await train(game, who, sum(map(growth.xp_to_pass, range(start.level, 30))))
    assert list(grown.moves) == game.pack.default_moves(grown.species, grown.level) != list(start.moves)
    new = [move for move in grown.moves if move not in start.moves]
    assert [move for move in grown.orders if move not in new] == [move for move in chosen if move in grown.moves]
    assert set(new) < set(grown.orders) and grown.orders[0] in new  # not behind a quick move that is always ready


@pytest.mark.parametrize("language", ["en", "pt-BR"])
async def test_no_two_growth_notices_read_the_same(game, language):
    who, t = await enrol(game, 1), Text(language, game.pack)
    for species in ("guarito", "botiri", "pirua"):
        await give(game, who, species)
    for number in ("#3", "#4"):
        await editing.rename(game, who, number, "Rex")
    told = [t.note(each) for each in (await train(game, who, 10**7))[1]]
    assert len(set(told)) == len(told) > 12
