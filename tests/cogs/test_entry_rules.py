import pytest

from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.files import bundled_pack
from engine.content.rules.forms import grown_fighter
from engine.content.rules.model import Rules
from engine.game.duels import ratings
from engine.game.duels.entry import enter
from tests.support.playing import duel, give_up, newest, stock, stored
from tests.support.raids import set_rules

PACK = bundled_pack()
LEGENDS = [each for each in PACK.final_forms if each.rarity == "legendary"]
COMMON = [each for each in PACK.final_forms if each.rarity == "common"]


def teams(world):
    (live,) = world.game.live.values()
    return [side.fighters for side in live.record.setup.sides]


def names(fighters):
    return [PACK.species[each.species].name for each in fighters]


def listed(shown):
    """The creatures of a challenge, in order, each with whether it is marked as a loan."""
    by_name = {each.name for each in PACK.species.values()}
    rows = [line for line in shown.text.splitlines() if not line.startswith(("-#", "*", "#", "<@", "The"))]
    return [(name, "loan" in row) for row in rows for name in row.partition("·")[0].split() if name in by_name]


async def set_rule(world, key, value):
    admin = await world.member("Mod", admin=True)
    await admin.slash("ruleset set", key=key, value=value)


@pytest.mark.parametrize(("ruleset", "size"), [("tempo", 3), ("formation", 5)])
async def test_a_newcomer_is_lent_a_full_team_and_the_challenge_shows_both(world, ana, bo, ruleset, size):
    for species in COMMON[:4]:
        await stock(world, bo, species.id, 50)
    offer = await ana.slash("duel challenge", opponent=bo, format=ruleset)
    shown = listed(offer)
    await bo.press(offer, "accept:")
    own, other = teams(world)
    assert shown == list(zip(names([*own, *other]), [False] + [True] * (size - 1) + [False] * size, strict=True))
    assert len({each.species for each in own}) == size
    assert len((await stored(world, ana))["creatures"]) == 1


@pytest.mark.parametrize(
    ("species", "rule"), [(COMMON[:1] * 2, "one of each evolution line"), (LEGENDS[:2], "one legendary")]
)
async def test_a_broken_rule_is_named_before_the_challenge_is_posted(world, ana, bo, species, rule):
    for each in species:
        await stock(world, ana, each.id)
    told = await ana.slash("duel challenge", opponent=bo)
    offer = newest(bo, "accept:")
    assert told.private and told.id < offer.id
    assert f"#3 {species[1].name} sits out: {rule}" in told.text and "#2" not in told.text
    assert [loan for _, loan in listed(offer)[:3]] == [False, False, True]
    await bo.press(offer, "accept:")
    assert len(next(iter(world.game.live.values())).record.participants[0].creature_ids) == 2


async def test_a_friendly_duel_allows_repeats(world, ana, bo):
    await stock(world, ana, LEGENDS[0].id, count=2)
    await duel(ana, bo, rated=False)
    assert names(teams(world)[0])[1:] == [LEGENDS[0].name] * 2


async def test_a_format_that_admins_made_binds_friendly_duels_too(world, ana, bo):
    admin = await world.member("Mod", admin=True)
    await admin.slash("format create", name="Cup")
    await admin.slash("ruleset set", format="Cup", key="entry.legendaries", value="0")
    await stock(world, ana, LEGENDS[0].id)
    assert "no legendaries" in (await ana.slash("duel challenge", opponent=bo, format="Cup", rated=False)).text
    await bo.press(newest(bo, "accept:"), "accept:")
    assert LEGENDS[0].name not in names(teams(world)[0])


async def test_a_reserve_moves_up_before_a_loan_and_breaks_no_rule_from_the_bench(world, ana, bo):
    await stock(world, ana, COMMON[0].id, count=2)
    await stock(world, ana, COMMON[1].id, count=2)
    told = await ana.slash("duel challenge", opponent=bo)
    assert "#3" in told.text and "#5" not in told.text
    assert listed(newest(bo, "accept:"))[1:3] == [(COMMON[0].name, False), (COMMON[1].name, False)]


async def test_a_team_that_is_all_banned_fights_on_loans(world, ana, bo):
    banned = PACK.starters[0]
    await set_rule(world, "battle.banned_species", banned.id)
    assert "its species is banned" in (await ana.slash("duel challenge", opponent=bo)).text
    await bo.press(newest(bo, "accept:"), "accept:")
    assert len(teams(world)[0]) == 3 and banned.name not in names(teams(world)[0])


async def test_rolls_count_unless_they_are_evened(world, ana, bo):
    average = grown_fighter(PACK, Rules(), PACK.starters[0], 50, AVERAGE_ROLLS).stats
    panel = await duel(ana, bo)
    assert teams(world)[0][0].stats != average
    await give_up(ana, panel)
    await world.wait(10)
    await set_rule(world, "entry.evened_rolls", "true")
    await duel(ana, bo)
    assert teams(world)[0][0].stats == average


async def test_challenging_again_does_not_roll_other_loans(ana, bo):
    first = listed(await ana.slash("duel challenge", opponent=bo))
    assert listed(await ana.slash("duel challenge", opponent=bo)) == first


async def test_the_teams_shown_fight_whatever_is_changed_after_and_past_midnight(world, ana, bo):
    world.skip(86_400 - world.clock.now() / 1000 % 86_400 - 10)
    offer = await ana.slash("duel challenge", opponent=bo)
    shown = [name for name, _ in listed(offer)]
    await stock(world, ana, LEGENDS[0].id)
    await stock(world, bo, LEGENDS[1].id)
    await world.wait(20)
    await bo.press(offer, "accept:")
    assert [name for team in teams(world) for name in names(team)] == shown


async def test_a_challenge_that_cannot_be_played_as_shown_closes(world, ana, bo):
    await stock(world, ana, LEGENDS[0].id)
    offer = await ana.slash("duel challenge", opponent=bo)
    await ana.press(await ana.slash("creature release", creature="#2"), "confirm:")
    await bo.press(offer, "accept:")
    assert "has changed since it was posted" in offer.text
    assert not offer.controls("accept:") and not world.game.live


@pytest.mark.parametrize(
    ("key", "value", "closes"),
    [
        ("battle.level_cap", "10", True),
        ("entry.evened_rolls", "true", True),
        ("tempo.stab", "3", True),
        ("rewards.daily_coins", "7", False),
    ],
)
async def test_a_challenge_closes_if_the_rules_of_its_format_have_changed(world, ana, bo, key, value, closes):
    offer = await ana.slash("duel challenge", opponent=bo)
    await set_rule(world, key, value)
    await bo.press(offer, "accept:")
    assert ("has changed since it was posted" in offer.text, not world.game.live) == (closes, closes)


async def test_loans_fight_at_the_level_shown_when_a_barred_creature_set_it(world, ana, bo):
    await set_rule(world, "battle.equal_levels", "false")
    await stock(world, ana, PACK.starters[0].id, 9)
    await ana.slash("duel challenge", opponent=bo)
    offer = newest(bo, "accept:")
    assert offer.text.count("9 · *loan*") == 2
    await bo.press(offer, "accept:")
    assert [each.level for each in teams(world)[0]] == [5, 9, 9]


async def test_a_team_that_is_all_banned_is_not_lent_stronger_creatures(world, ana, bo):
    await set_rule(world, "battle.equal_levels", "false")
    await set_rule(world, "battle.banned_species", PACK.starters[0].id)
    await duel(ana, bo)
    assert [each.level for each in teams(world)[0]] == [5, 5, 5]


async def test_parting_with_a_named_team_does_not_earn_loans_at_the_level_cap(world, ana):
    await set_rule(world, "battle.equal_levels", "false")
    async with world.game.player_scope(world.who(ana)) as scope:
        entry = await enter(scope, scope.rules, strict=True, creature_ids=[10**6])
    assert [each.level for each in entry.side.fighters] == [5, 5, 5]


async def test_a_rated_challenge_that_can_no_longer_be_rated_closes(world, ana, bo):
    await set_rules(world.game, world.guild.id, {"battle.rated_per_pair": "1"})
    posted = await ana.slash("duel challenge", opponent=bo)
    async with world.game.player_scope(world.who(ana), write=True) as scope:
        assert await ratings.take_turn(scope, await scope.for_member(world.who(bo)))
    await bo.press(posted, "accept:")
    assert "no longer be rated" in posted.text and not world.game.live
