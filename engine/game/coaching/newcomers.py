"""What a catch does for the team."""

import asyncio
import contextlib
from collections.abc import Sequence
from dataclasses import dataclass

from engine.combat.elements import Element
from engine.combat.stats import Rolls
from engine.content.pack.model import Species
from engine.errors import Unavailable
from engine.game.coaching import best_team
from engine.game.coaching.best_team import Coach, Suggestion
from engine.game.coaching.judge import Judge, team_formats
from engine.game.coaching.reasons import better_answered, loans_beside
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.experience import familiar_rulesets
from engine.game.core.messages import Refusal
from engine.game.core.refusals import NotStarted
from engine.game.creatures.ownership import Creature, creatures_by_id, find, grant, lineup, set_lineup
from engine.game.creatures.verdicts import is_best_of_several
from engine.game.duels.entry import Rule, broken_rule, loan_seed


@dataclass(frozen=True, slots=True)
class Standing:
    creature: Creature
    best_of_several: bool
    """Among its owner's of that species."""
    place: int | None
    """In the team, from 1."""
    improves: bool
    """The duel team, if it took a fighting place."""
    instead_of: Creature | None
    """Whose place that is. None for a loan's."""
    climbers_short: bool
    """It could fill an empty place in the tower, where there are no loans."""
    answers: Element | None = None
    """If it improves the team: against what, most of all."""
    barred: Rule | None = None
    """What keeps it from duelling beside the team's fighters."""
    loans: Sequence[str] = ()
    """The species lent to the duel team, once any improvement is made."""


async def take_in(scope: PlayerScope, species: Species, level: int, rolls: Rolls, *, radiant: bool) -> Creature:
    """A catch fills an empty place in the team, unless the loan in that place would duel better."""
    catch = await grant(scope, species, level, rolls, radiant=radiant)
    await _bench_if_worse(scope, catch)
    return catch


async def settle_in(game: Game, who: Who, creature_ids: Sequence[int]) -> list[Creature]:
    """Those just come from another member keep an empty place on a catch's terms. Returns those left without one."""
    with contextlib.suppress(Unavailable, NotStarted):  # the deal stands, so nobody may be told that it failed
        async with game.player_scope(who, write=True) as scope:
            for each in reversed(await lineup(scope)):
                if each.id in creature_ids:
                    await _bench_if_worse(scope, each)
            team = {each.id for each in await lineup(scope)}
            return await creatures_by_id(scope, [each for each in creature_ids if each not in team])
    return []


async def would_join(scope: PlayerScope, species: Species, level: int, rolls: Rolls) -> bool:
    """Whether `take_in` would leave such a catch in an empty place."""
    moves = scope.pack.default_moves(species, level)
    orders = scope.pack.default_orders(species, moves)
    catch = Creature(0, 0, species, level, rolls, "", False, (*moves,), (*orders,), 0, False)
    return not await _is_worse(scope, await lineup(scope), catch)


async def _bench_if_worse(scope: PlayerScope, catch: Creature) -> None:
    team = await lineup(scope)
    before = [each for each in team if each.id != catch.id]
    if 0 < len(before) < len(team) and await _is_worse(scope, before, catch):
        await set_lineup(scope, [each.id for each in before])


async def _is_worse(scope: PlayerScope, before: list[Creature], catch: Creature) -> bool:
    """Judged under the default format and the built-in ones that the member has tried, wherever a loan would leave."""
    team = [*before, catch]
    formats, tried = await team_formats(scope), await familiar_rulesets(scope)
    judges = [
        Judge(scope.pack, each.rules, team, loan_seed(scope))
        for each in formats
        if each is formats[0] or (each.is_built_in and each.rules.ruleset in tried)
    ]

    def harms(judge: Judge) -> bool:
        # Unrated duels admit a repeat, so there it would take a loan's place.
        return catch not in judge.admitted(team) or judge.strength(team) < judge.strength(before)

    with_loans = [each for each in judges if len(each.admitted(before)) < each.size]
    return await asyncio.to_thread(any, map(harms, with_loans))


async def standing(game: Game, who: Who, number: int) -> Standing:
    async with game.player_scope(who) as scope:
        creature = await find(scope, f"#{number}")
        coach = await Coach.of(scope, [creature])
        best = await is_best_of_several(scope, creature)
    return await asyncio.to_thread(_weigh, coach, creature, best)


def _weigh(coach: Coach, creature: Creature, best: bool) -> Standing:
    judge, own = coach.judge, coach.judge.admitted(coach.team)
    place = coach.team.index(creature) + 1 if creature in coach.team else None
    short = creature in coach.climbing.admitted([*coach.team, creature])
    if not coach.has_duels:
        return Standing(creature, best, place, False, None, short)
    barred = broken_rule(judge.pack, creature, own, judge.rules, True)
    if (better := judge.best_place(coach.team, creature)) is None:
        return Standing(creature, best, place, False, None, short, None, barred, loans_beside(judge, coach.team))
    rival, after = own[better] if better < len(own) else None, [*own[:better], creature, *own[better + 1 :]]
    answers = better_answered(judge, coach.team, after)
    return Standing(creature, best, place, True, rival, short, answers, barred, loans_beside(judge, after))


async def promote(game: Game, who: Who, number: int) -> Suggestion:
    """Puts a creature where it does most good. The rest keep their places."""
    async with game.player_scope(who) as scope:
        creature = await find(scope, f"#{number}")
        coach = await Coach.of(scope, [creature])
    own = coach.judge.admitted(coach.team)
    place = await asyncio.to_thread(coach.judge.best_place, coach.team, creature)
    if place is None:
        raise Refusal("in_team" if creature in own else "no_longer_better", name=creature.name)
    suggestion = await asyncio.to_thread(coach.suggestion, [*own[:place], creature, *own[place + 1 :]])
    return await best_team.take(game, who, suggestion)
