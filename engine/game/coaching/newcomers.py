"""What a catch does for the team."""

import asyncio
from dataclasses import dataclass

from engine.combat.stats import Rolls
from engine.content.pack.model import Species
from engine.game.coaching import best_team
from engine.game.coaching.best_team import Coach, Suggestion
from engine.game.coaching.judge import Judge, team_formats
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.experience import familiar_rulesets
from engine.game.core.messages import Refusal
from engine.game.creatures.ownership import Creature, find, grant, lineup, set_lineup
from engine.game.creatures.verdicts import is_best_of_several
from engine.game.duels.entry import loan_seed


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


async def take_in(scope: PlayerScope, species: Species, level: int, rolls: Rolls, *, radiant: bool) -> Creature:
    """A catch fills an empty place in the team, unless the loan in that place would duel better."""
    catch = await grant(scope, species, level, rolls, radiant=radiant)
    await _bench_if_worse(scope, catch)
    return catch


async def _bench_if_worse(scope: PlayerScope, catch: Creature) -> None:
    """Judged under the default format and the built-in ones that the member has tried, wherever a loan would leave."""
    team = await lineup(scope)
    before = [each for each in team if each.id != catch.id]
    if not before or len(before) == len(team):
        return
    formats, tried = await team_formats(scope), await familiar_rulesets(scope)
    judges = [
        Judge(scope.pack, each.rules, team, loan_seed(scope))
        for each in formats
        if each is formats[0] or (each.is_built_in and each.rules.ruleset in tried)
    ]

    def harms(judge: Judge) -> bool:
        # Unrated duels admit a repeat, so there it would take a loan's place.
        return catch not in judge.admitted(team) or judge.strength(team) < judge.strength(before)

    if await asyncio.to_thread(lambda: any(harms(each) for each in judges if len(each.admitted(before)) < each.size)):
        await set_lineup(scope, [each.id for each in before])


async def standing(game: Game, who: Who, number: int) -> Standing:
    async with game.player_scope(who) as scope:
        creature = await find(scope, f"#{number}")
        coach = await Coach.of(scope, [creature])
        best = await is_best_of_several(scope, creature)
    better = await asyncio.to_thread(coach.judge.best_place, coach.team, creature) if coach.has_duels else None
    own = coach.judge.admitted(coach.team)
    place = coach.team.index(creature) + 1 if creature in coach.team else None
    rival = own[better] if better is not None and better < len(own) else None
    short = creature in coach.climbing.admitted([*coach.team, creature])
    return Standing(creature, best, place, better is not None, rival, short)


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
