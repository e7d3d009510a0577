from dataclasses import replace

import pytest

from benchmarks.best_team import collection, win_rate
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import BattleRules, Rules
from engine.game.coaching import best_team, newcomers
from engine.game.coaching.judge import NOTICEABLE, Judge
from engine.game.core.messages import Refusal
from engine.game.creatures import ownership, teams
from engine.game.duels import entry
from engine.game.players import hints
from tests.support.coaching import PERFECT, WORST
from tests.support.playing import enrol, give

PACK = bundled_pack()


async def catch(game, who, species, rolls=AVERAGE_ROLLS, level=5):
    async with game.player_scope(who, write=True) as scope:
        return await newcomers.take_in(scope, game.pack.species[species], level, rolls, radiant=False)


async def numbers(game, who):
    return [each.number for each in (await teams.show(game, who)).members]


@pytest.mark.parametrize("ruleset", ["tempo", "formation"])
def test_the_best_team_obeys_the_entry_rules_and_is_settled(ruleset):
    owned = collection(PACK, Rules(), 1, 30)
    legends = [each for each in PACK.species.values() if each.rarity == "legendary"][:2]
    owned += [
        replace(owned[0], id=40 + at, number=40 + at, species=each, rolls=PERFECT) for at, each in enumerate(legends)
    ]
    favourite = Judge(PACK, Rules(ruleset=ruleset), owned, 1).best(owned[:5], owned)[0].species
    rules = Rules(ruleset=ruleset, battle=BattleRules(banned_species=(favourite.id,)))
    judge = Judge(PACK, rules, owned, 1)
    best = judge.best(owned[:5], owned)
    assert entry.field(PACK, rules, best, strict=True, seed=1).own == best
    assert favourite not in [each.species for each in best]
    assert judge.strength(best) > judge.strength(owned[:5])
    assert Judge(PACK, rules, owned, 1).best(best, owned[::-1]) == best


def test_the_best_team_wins_more_than_the_first_caught():
    rates = []
    for seed in range(12):
        owned = collection(PACK, Rules(), seed, 126)
        best = Judge(PACK, Rules(), owned, seed).best(owned[:5], owned)
        rates.append(win_rate(PACK, Rules(), (best, owned[:5]), seed, 2))
    assert sum(rates) / len(rates) > 0.55


@pytest.mark.parametrize("ruleset", ["tempo", "formation"])
def test_a_pack_of_one_species_has_a_best_team(ruleset):
    owned = collection(PACK, Rules(), 1, 1)
    only = replace(owned[0].species, evolves_to="")
    pack = replace(PACK, species={only.id: only})
    owned = [replace(owned[0], species=only), replace(owned[0], species=only, id=2, number=2, rolls=PERFECT)]
    assert Judge(pack, Rules(ruleset=ruleset), owned, 1).best(owned[:1], owned) == owned[1:]


async def test_a_better_copy_is_offered_its_twins_place_and_a_worse_one_nothing(game):
    who = await enrol(game, 1)
    better = await catch(game, who, game.pack.starters[0].id, PERFECT)
    assert await numbers(game, who) == [1], "a repeat would only push out a loan"
    standing = await newcomers.standing(game, who, better.number)
    assert standing.improves and standing.best_of_several and standing.instead_of.number == 1
    await newcomers.promote(game, who, better.number)
    assert await numbers(game, who) == [2]
    worse = await newcomers.standing(game, who, 1)
    assert not worse.improves and not worse.best_of_several
    with pytest.raises(Refusal, match="no_longer_better"):
        await newcomers.promote(game, who, 1)


async def test_a_catch_joins_by_itself_only_if_the_team_is_no_weaker(game):
    joined = []
    for user, species in enumerate(game.pack.first_forms[3:23], 1):
        who = await enrol(game, user)
        caught = await catch(game, who, species.id)
        async with game.player_scope(who) as scope:
            team = await ownership.lineup(scope)
            judge = Judge(game.pack, scope.rules, team, entry.loan_seed(scope))
        joined.append(caught in team)
        assert joined[-1] == (judge.strength([team[0], caught]) >= judge.strength(team[:1]))
    assert any(joined) and not all(joined)


async def test_a_team_that_changed_or_lost_a_member_is_not_put_back(game):
    who = await enrol(game, 1)
    await give(game, who, "botiri")
    for before, after, reason in (([1], [2], "team_changed"), ([1, 2], [1, 9], "teammate_gone")):
        with pytest.raises(Refusal, match=reason):
            await teams.exchange(game, who, before, after)
    assert await numbers(game, who) == [1, 2]


async def test_home_hints_at_a_better_team_until_it_is_built(game):
    who = await enrol(game, 1)
    await give(game, who, "pirua", count=4)
    async with game.player_scope(who, write=True) as scope:
        await scope.change(captures=5)
        for species in game.pack.starters:
            await ownership.grant(scope, species, 5, PERFECT)
        assert (await hints.next_hint(scope)).name == "team"
    await best_team.apply(game, who)
    async with game.player_scope(who) as scope:
        assert (await hints.next_hint(scope)).name != "team"


@pytest.mark.parametrize("loan_seed", [1, None])
def test_a_slightly_better_copy_takes_its_twins_place(loan_seed):
    owned = [replace(each, rolls=AVERAGE_ROLLS, level=50) for each in collection(PACK, Rules(), 1, 12)]
    team = Judge(PACK, Rules(), owned, loan_seed).best(owned[:3], owned)
    twin = replace(team[-1], id=99, number=99, rolls=replace(AVERAGE_ROLLS, quality=AVERAGE_ROLLS.quality + 15))
    judge = Judge(PACK, Rules(), [*team, twin], loan_seed)
    assert 0 < judge.strength([*team[:-1], twin]) - judge.strength(team) < NOTICEABLE
    assert twin in judge.best(team, [twin]) and judge.best_place(team, twin) is not None


@pytest.mark.parametrize("climbing", [False, True])
async def test_a_repeat_in_reserve_gives_way_to_another_line(game, climbing):
    who = await enrol(game, 1)
    async with game.player_scope(who, write=True) as scope:
        strong = [game.pack.line_of(each)[-1] for each in game.pack.starters[:3]]
        team = [await ownership.grant(scope, each, 50, PERFECT) for each in strong]
        team += [await ownership.grant(scope, game.pack.species["kerim"], 5, each) for each in (WORST, AVERAGE_ROLLS)]
        await ownership.set_lineup(scope, [each.id for each in team])
        outsider = await ownership.grant(scope, game.pack.species["porakim"], 6, WORST)
    made = await best_team.apply(game, who, climbing=climbing)
    assert outsider in made.members[made.fighting :] and team[-1] in made.members and team[-2] not in made.members
    assert (await best_team.apply(game, who, climbing=climbing)).members == made.members
