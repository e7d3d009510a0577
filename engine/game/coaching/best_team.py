"""The best team that a member owns: finding it, fielding it, and taking that back."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from sqlalchemy import select

from engine.content.rules.model import MAX_TEAM
from engine.game.coaching.judge import NOTICEABLE, Judge, climbing_rules, team_formats
from engine.game.coaching.reasons import Reasons, reasons_for
from engine.game.core.context import Game, PlayerScope, Who
from engine.game.core.duel_formats import DuelFormat
from engine.game.creatures import teams
from engine.game.creatures.filters import best_numbers, highest_numbers
from engine.game.creatures.ownership import Creature, lineup, owned
from engine.game.duels.entry import Entry, enter, loan_seed
from engine.storage.tables.creatures import creatures
from engine.storage.tables.market import listings

NEWEST_TRIED = 8
WORTH_A_HINT = 5 * NOTICEABLE
WEAKER_CLIMBER = 0.95
"""A team that keeps less of its strength at real levels comes with a warning."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    before: list[Creature]
    members: list[Creature]
    """In fighting order, then the reserves."""
    fighting: int
    duel_format: DuelFormat | None
    """What it is for. None for the tower and the wild."""
    has_other_goal: bool
    """False where no duel depends on a member's team."""
    reasons: Reasons
    lower_levels: tuple[int, int] | None
    """If it climbs worse than `before`: the mean level of those who would climb, before and after."""


class Coach:
    """All that advice to one member needs, read at once, so that the weighing holds no transaction open."""

    def __init__(
        self,
        scope: PlayerScope,
        team: list[Creature],
        others: list[Creature],
        duels: DuelFormat | None,
        climbing: bool = False,
    ) -> None:
        self.team, self.others, self.has_duels = team, others, duels is not None
        self.duel_format = goal = None if climbing else duels
        self.climbing = Judge(scope.pack, climbing_rules(scope.rules), [*team, *others])
        self.judge = Judge(scope.pack, goal.rules, [*team, *others], loan_seed(scope)) if goal else self.climbing

    @classmethod
    async def of(
        cls, scope: PlayerScope, others: list[Creature] | None = None, *, climbing: bool = False, format_key: str = ""
    ) -> "Coach":
        """It weighs the team and `others`, by default all that are worth it, for that format or else the default."""
        others = await _shortlist(scope) if others is None else others
        duels = min(await team_formats(scope), key=lambda each: each.key != format_key, default=None)
        return cls(scope, await lineup(scope), others, duels, climbing)

    def gain(self) -> float:
        return self.judge.strength(self.judge.best(self.team, self.others)) - self.judge.strength(self.team)

    def best(self) -> Suggestion:
        fighters = self.judge.best(self.team, self.others) or self.team
        return self.suggestion(fighters, self._best_reserves(fighters))

    def _stepping_out(self, fighters: Sequence[Creature]) -> list[Creature]:
        """They stay on as reserves, and go on earning XP, unless they would take a loan's place."""
        others = [each for each in self.team if each not in fighters] if len(fighters) == self.judge.size else []
        return others[: MAX_TEAM - len(fighters)]

    def _best_reserves(self, fighters: Sequence[Creature]) -> list[Creature]:
        """Each gives way to a stronger one of its line, and a repeat to the strongest of a line that the team lacks."""
        judge, former = self.judge, self._stepping_out(fighters)
        fighting, strongest = {*map(judge.line, fighters)}, dict[str, Creature]()
        pool = [*former, *(each for each in self.others if judge.admitted([each]))]
        for each in sorted(pool, key=judge.might, reverse=True):
            if judge.line(each) not in fighting:
                strongest.setdefault(judge.line(each), each)
        heirs = [strongest[line] for line in map(judge.line, former) if line in strongest]
        return [*{each.id: each for each in (*heirs, *strongest.values(), *former)}.values()][: len(former)]

    def suggestion(self, fighters: Sequence[Creature], reserves: Sequence[Creature] | None = None) -> Suggestion:
        members = [*fighters, *(self._stepping_out(fighters) if reserves is None else reserves)]
        reasons = reasons_for(self.judge, self.team, members)
        lower_levels = self._lower_levels(members)
        return Suggestion(self.team, members, len(fighters), self.duel_format, self.has_duels, reasons, lower_levels)

    def _lower_levels(self, members: Sequence[Creature]) -> tuple[int, int] | None:
        if self.climbing.strength(members) >= WEAKER_CLIMBER * self.climbing.strength(self.team):
            return None
        before, after = (self.climbing.admitted(each) or each for each in (self.team, members))
        return round(fmean(each.level for each in before)), round(fmean(each.level for each in after))


async def suggest(scope: PlayerScope) -> Suggestion:
    return await asyncio.to_thread((await Coach.of(scope)).best)


async def duel_lineup(game: Game, who: Who, duel_format: DuelFormat) -> tuple[Entry, bool]:
    """Who would fight a rated duel, and whether the best team for it has others."""
    async with game.player_scope(who) as scope:
        team = await enter(scope, duel_format.rules, strict=True)
        coach = await Coach.of(scope, format_key=duel_format.key)
    if not coach.duel_format or coach.duel_format.key != duel_format.key:
        return team, False
    return team, await asyncio.to_thread(coach.gain) > 0


async def could_be_better(scope: PlayerScope) -> bool:
    """Only the newest creatures are tried, as the home screen asks this every time."""
    coach = await Coach.of(scope, await owned(scope, limit=NEWEST_TRIED))
    outside = any(each not in coach.team for each in coach.others)
    return outside and await asyncio.to_thread(coach.gain) > WORTH_A_HINT


async def apply(game: Game, who: Who, *, climbing: bool = False, format_key: str = "") -> Suggestion:
    async with game.player_scope(who) as scope:
        coach = await Coach.of(scope, climbing=climbing, format_key=format_key)
    return await take(game, who, await asyncio.to_thread(coach.best))


async def take(game: Game, who: Who, suggestion: Suggestion) -> Suggestion:
    before, after = ([each.number for each in team] for team in (suggestion.before, suggestion.members))
    await teams.exchange(game, who, before, after)
    return suggestion


async def _shortlist(scope: PlayerScope) -> list[Creature]:
    """Of each species, the best rolls and the highest level; and the highest of all, since repeats may climb."""
    player = scope.player.id
    listed = await scope.tx.column(select(listings.c.creature_id).filter_by(seller_id=player))
    numbers = [await scope.tx.column(query(player, listed)) for query in (best_numbers, highest_numbers)]
    at_hand = select(creatures.c.number).where(creatures.c.player_id == player, creatures.c.id.not_in(listed))
    highest = await scope.tx.column(at_hand.order_by(creatures.c.level.desc(), creatures.c.number).limit(2 * MAX_TEAM))
    return await owned(scope, creatures.c.number.in_({*numbers[0], *numbers[1], *highest}))
