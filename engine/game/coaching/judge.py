"""Weighing a member's creatures as teams, for duels or for the tower. No storage, so it can work in a thread."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import product

from engine.analysis import formation_strength
from engine.analysis.strength import Field, Rated
from engine.combat.registry import DEFAULT_RULESET, RULESETS
from engine.combat.setup import Fighter
from engine.content.pack.model import Pack
from engine.content.rules.model import Rules
from engine.game.core.context import PlayerScope
from engine.game.core.duel_formats import DuelFormat, all_formats, find_format
from engine.game.creatures.ownership import Creature
from engine.game.duels import entry

NOTICEABLE = 0.004
"""A smaller gain in strength is within the estimate's error."""
CLIMBERS_RATED = 30
FINALISTS, OF_EACH_SKILL = 20, 3


class Judge:
    """For rated duels under `rules`, with the loans that `loan_seed` gives. Without one, for fights at real levels."""

    def __init__(self, pack: Pack, rules: Rules, among: Iterable[Creature], loan_seed: int | None = None) -> None:
        self.pack, self.rules, self.loan_seed = pack, rules, loan_seed
        self.size = rules.team_size(rules.ruleset)
        top = max((each.level for each in among), default=1)
        self.field = Field(pack, rules, top if loan_seed is None else rules.duel_level(top))
        self._rated: dict[int, Rated] = {}
        self._strengths: dict[frozenset[int], float] = {}

    def admitted(self, team: Sequence[Creature]) -> list[Creature]:
        own: list[Creature] = []
        for each in team:
            strict = self.loan_seed is not None
            if len(own) < self.size and not entry.broken_rule(self.pack, each, own, self.rules, strict):
                own.append(each)
        return own

    def fielded(self, team: Sequence[Creature]) -> list[Rated]:
        """Those admitted, then any loans."""
        own = self.admitted(team)
        loans: Sequence[Fighter] = ()
        if self.loan_seed is not None and len(own) < self.size:
            loans = entry.field(self.pack, self.rules, team, strict=True, seed=self.loan_seed).fighters[len(own) :]
        return [*map(self.rate, own), *map(self.field.rate, loans)]

    def rate(self, creature: Creature) -> Rated:
        if creature.id not in self._rated:
            self._rated[creature.id] = self.field.rate(self._fighter(creature))
        return self._rated[creature.id]

    def might(self, creature: Creature) -> float:
        """Rougher than `rate`, and far cheaper."""
        return self.field.might(self._fighter(creature))

    def line(self, creature: Creature) -> str:
        return self.pack.line_of(creature.species)[0].id

    def strength(self, team: Sequence[Creature]) -> float:
        if (key := frozenset(each.id for each in self.admitted(team))) not in self._strengths:
            self._strengths[key] = self.field.strength(self.fielded(self.admitted(team) or team))
        return self._strengths[key]

    def best(self, team: Sequence[Creature], others: Sequence[Creature]) -> list[Creature]:
        """In fighting order. It is never weaker than `team`, and asking again with it changes nothing."""
        pool = [each for each in {each.id: each for each in (*team, *others)}.values() if self.admitted([each])]
        if self.loan_seed is None:
            pool = sorted(pool, key=self.might, reverse=True)[:CLIMBERS_RATED]
        pool.sort(key=lambda each: (-self.rate(each).worth, each.number))
        pool = self._finalists(pool)
        kept, fresh = (self._climb(self.admitted(start), pool) for start in (team, pool))
        chosen = fresh if self._beats(fresh, kept) else kept
        return sorted(chosen, key=lambda each: (self.field.claim_to_lead(self.rate(each)), -each.number), reverse=True)

    def best_place(self, team: Sequence[Creature], newcomer: Creature) -> int | None:
        """Among those admitted: an empty place if it helps there, or else where it helps most. None for nowhere."""
        own = self.admitted(team)
        if newcomer in own:
            return None
        tried = {place: _swapped(own, place, newcomer) for place in range(min(len(own) + 1, self.size))}
        strengths = {place: self.strength(each) for place, each in tried.items() if self.admitted(each) == each}
        better = [place for place in strengths if self._beats(tried[place], own or team)]
        return len(own) if len(own) in better else max(better, key=strengths.__getitem__, default=None)

    def _finalists(self, ranked: Sequence[Creature]) -> list[Creature]:
        """The best few, and the best of each role, since a team of the best alone may be too much alike."""
        if self.loan_seed is not None and self.rules.entry.one_of_each:
            lines: dict[str, Creature] = {}
            for each in ranked:
                lines.setdefault(self.line(each), each)
            ranked = [*lines.values()]
        roles: Counter[Hashable] = Counter()
        finalists = []
        for place, each in enumerate(ranked):
            role = each.species.rarity == "legendary", formation_strength.role(self.rate(each).fighter, self.rules)
            roles[role] += 1
            if place < FINALISTS or roles[role] <= (self.size if role[1] is None else OF_EACH_SKILL):
                finalists.append(each)
        return finalists

    def _climb(self, team: list[Creature], pool: Sequence[Creature]) -> list[Creature]:
        """Makes the best single change, until none is noticeable. Loans change daily, so none displaces anyone."""
        while True:
            changes = [_swapped(team, *each) for each in product(range(min(len(team) + 1, self.size)), pool)]
            allowed = (each for each in changes if len({one.id for one in self.admitted(each)}) == len(each))
            if not (better := [each for each in allowed if not team or self._beats(each, team)]):
                return team
            team = max(better, key=self.strength)

    def _beats(self, team: Sequence[Creature], other: Sequence[Creature]) -> bool:
        """Two teams of the same species share the estimate's error, so between them any gain counts."""
        if (gain := self.strength(team) - self.strength(other)) <= 0:
            return False
        return gain > NOTICEABLE or Counter(each.species.id for each in team) == Counter(
            each.species.id for each in other
        )

    def _fighter(self, creature: Creature) -> Fighter:
        return creature.fighter(self.pack) if self.loan_seed is None else creature.duellist(self.pack, self.rules)


async def team_formats(scope: PlayerScope) -> list[DuelFormat]:
    """Those whose duels depend on a member's team, the server's default first."""
    formats = {each.key: each for each in (await find_format(scope, None), *await all_formats(scope))}
    return [each for each in formats.values() if each.rules.entry.creatures == "own" and _uses_growth(each.rules)]


def climbing_rules(rules: Rules) -> Rules:
    return rules if _uses_growth(rules) else rules.model_copy(update={"ruleset": DEFAULT_RULESET})


def _uses_growth(rules: Rules) -> bool:
    return RULESETS[rules.ruleset].uses_growth


def _swapped(team: Sequence[Creature], place: int, newcomer: Creature) -> list[Creature]:
    return [*team[:place], newcomer, *team[place + 1 :]]
