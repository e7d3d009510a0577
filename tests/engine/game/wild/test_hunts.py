import asyncio
import dataclasses
import itertools
from collections import Counter
from pathlib import Path

import pytest

from engine.combat.dice import dice_from
from engine.combat.elements import Element
from engine.content.pack.files import bundled_pack, load_pack
from engine.content.rules.model import Rules
from engine.game.admin import revisions
from engine.game.battles import store
from engine.game.core.messages import Refusal
from engine.game.creatures import teams
from engine.game.wild import captures, encounters, hunts
from engine.game.wild.habitats import HABITATS, residents
from tests.support.playing import enrol, export, give, message_ref, play_out
from tests.support.rules import changed

PACK = bundled_pack()
FIRST_RELEASE = Path(__file__).parents[3] / "fixtures/release_94c3fcb/pack"


@pytest.fixture
async def who(game):
    game.new_seed = itertools.count(1).__next__
    return await enrol(game, 1)


async def meet(game, who, habitat="", quarry=""):
    live = await captures.begin(game, who, message_ref(), habitat, quarry)
    await play_out(game, live)
    return captures.encounter_of(live.record).wild


async def lead_with(game, who, level):
    await give(game, who, "guarazar", level=level)
    await teams.reorder(game, who, "#2", 1)


def test_each_element_has_one_habitat():
    assert sorted(each for elements in HABITATS.values() for each in elements) == sorted(Element)


def test_a_habitat_gives_all_that_it_lists_and_nothing_else_in_a_pack_of_the_first_release():
    pack, dice, everyone = load_pack(FIRST_RELEASE), dice_from(1), set()
    for habitat in HABITATS:
        listed = {each.id for each in residents(pack, habitat)}
        met = {encounters.roll_in(pack, Rules(), dice, 60, habitat).species for _ in range(1000)}
        assert met <= listed and all(pack.species[each].rarity == "legendary" for each in listed - met)
        everyone |= listed
    assert everyone == pack.species.keys()


def test_a_habitat_keeps_back_the_banned():
    rules, dice = changed(Rules(), {"battle.banned_species": "capilago"}, PACK), dice_from(1)
    met = {encounters.roll_in(PACK, rules, dice, 60, "lakes").species for _ in range(300)}
    assert "capilago" not in met and {"capivim", "remansor"} <= met


async def test_the_odds_shown_are_the_odds_met(game, who):
    tries, finds, dice = Counter(), Counter(), dice_from(1)
    async with game.player_scope(who, write=True) as scope:
        for _ in range(1200):
            wild, aim = await hunts.seek(scope, "", "capivim", dice, 5)
            shown = hunts.one_in(scope.rules.capture, PACK.species["capivim"], aim.misses)
            tries[shown] += 1
            finds[shown] += wild.species == "capivim"
    assert sorted(tries) == [*range(1, Rules().capture.hunt_common + 1)] and finds[1] == tries[1]
    for shown, count in tries.items():
        assert finds[shown] / count == pytest.approx(1 / shown, rel=0.3)


async def test_other_captures_leave_a_hunt_as_it_was_and_meeting_the_quarry_starts_it_over(game, who):
    await revisions.set_values(game, who, {"capture.hunt_rare": "1000"})
    for habitat, quarry in (("", "botiri"), ("", "botiri"), ("lakes", ""), ("", "fossito"), ("", "")):
        await meet(game, who, habitat, quarry)
    assert (await hunts.prospects(game, who)).misses == {"botiri": 2, "fossito": 1}
    await revisions.set_values(game, who, {"capture.hunt_rare": "2"})
    assert (await meet(game, who, quarry="botiri")).species == "botiri"  # and no ball is thrown
    assert (await export(game, who))["hunts"] == [{"species": "fossito", "misses": 1}]


async def test_presses_at_once_move_a_hunt_once_and_a_refund_moves_it_back(game, who):
    await revisions.set_values(game, who, {"capture.hunt_rare": "1000"})
    presses = [captures.begin(game, who, message_ref(), "", "botiri") for _ in range(5)]
    await asyncio.gather(*presses, return_exceptions=True)
    assert (await hunts.prospects(game, who)).misses == {"botiri": 1}
    (live,) = game.live.values()
    async with game.scope(who.server_id, write=True) as scope:
        await live.record.kind.refund(scope, await store.find_record(scope, live.record.id))
    assert (await hunts.prospects(game, who)).misses == {}


async def test_an_evolved_form_is_met_at_a_level_that_it_can_have(game, who):
    await revisions.set_values(game, who, {"capture.hunt_common": "1"})
    await lead_with(game, who, PACK.species["capilago"].evolves_at + 1)
    met = [await meet(game, who, quarry="remansor") for _ in range(4)]
    assert {(each.species, each.level) for each in met} == {("remansor", PACK.species["capilago"].evolves_at)}
    assert len({each.rolls for each in met}) == 4


@pytest.mark.parametrize(
    ("habitat", "quarry", "reason"),
    [
        ("", "remansor", "hunt_too_early"),
        ("", "boitata", "hunt_too_early"),
        ("", "pirua", "hunt_banned"),
        ("ruins", "capivim", "lives_elsewhere"),
        ("moon", "", "stale"),
        ("", "gone", "stale"),
    ],
)
async def test_a_refused_aim_costs_nothing(game, who, habitat, quarry, reason):
    await revisions.set_values(game, who, {"battle.banned_species": "pirua"})
    before = await export(game, who)
    with pytest.raises(Refusal, match=reason):
        await meet(game, who, habitat, quarry)
    assert await export(game, who) == before


async def test_a_small_pack_has_empty_habitats_and_its_hunts_still_miss(game, who):
    kept = {each.id: each for first in ("guarito", "botiri") for each in PACK.line_of(PACK.species[first])}
    game.pack = dataclasses.replace(PACK, species=kept)
    await revisions.set_values(game, who, {"capture.hunt_rare": "1000"})
    with pytest.raises(Refusal, match="habitat_empty"):
        await meet(game, who, "ruins")
    assert (await meet(game, who, quarry="botiri")).species == "guarito"
