"""A search for the best legal team and moves, then for its counter, and so on.

Teams are bred on standing orders, whose duels are several times cheaper. The finalists are then told apart, and every
rate is measured, with `skilled` steering both sides. A counter that works only on standing orders is bred anew.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from statistics import fmean
from typing import NamedTuple

from engine.combat.dice import Dice, between, dice_from, pick, seed_from, shuffled
from engine.combat.kernel import Battle
from engine.combat.moves import MAX_MOVES
from engine.combat.setup import Side
from engine.combat.simulation import Pilot, play
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.model import Pack, Species
from engine.content.rules.model import Rules

BREEDER, STEERER = Pilot(), Pilot("skilled", 500)
MOST_LEGENDARIES = 1
FIELD_EVERY = 3
"""One duel in so many is against a random team, so that a counter is also a team worth bringing."""
CONVINCING, RETRIES = 75, 2
"""A counter that wins a lower percentage of its trial is searched for again, this many times at most."""


class Member(NamedTuple):
    species: str
    moves: tuple[str, ...]
    """In the order of its standing orders."""


Team = tuple[Member, ...]


class Effort(NamedTuple):
    population: int = 32
    generations: int = 26
    duels: int = 3
    """For each team in each generation."""
    finalists: int = 16
    final_duels: int = 6
    """For each finalist at first. They double each time that the finalists are halved."""


@dataclass(frozen=True)
class TeamSearch:
    pack: Pack
    rules: Rules
    ruleset: str
    effort: Effort

    def chain(self, seed: int) -> Iterator[Team]:
        """The best team against random ones, then without end a counter to the last."""
        team = self.best(None, seed_from(seed, 0))
        for number in count(1):
            yield team
            team = self.counter(team, seed_from(seed, number))

    def counter(self, rival: Team, seed: int) -> Team:
        """What beats idle rivals may lose to steered ones, so each retry pays for breeding with `skilled`."""
        trials: dict[Team, float] = {}
        for breeder in (BREEDER, *[STEERER] * RETRIES):
            team = self.best(rival, seed, breeder)
            seed = seed_from(seed, "trial")
            trials[team] = self.win_rate(team, rival, 8 * self.effort.final_duels, seed)
            if trials[team] >= CONVINCING:
                break
        return max(trials, key=trials.__getitem__)

    def best(self, rival: Team | None, seed: int, breeder: Pilot = BREEDER) -> Team:
        """The best team found against `rival` or, with none, against random teams."""
        effort, dice = self.effort, dice_from(seed, "breeding")
        teams = [self.random_team(dice) for _ in range(effort.population)]
        for generation in range(effort.generations):
            ranked = self._ranked(teams, rival, breeder, effort.duels, seed_from(seed, "generation", generation))
            parents = ranked[: max(1, effort.population // 3)]
            teams = parents + [self._child(parents, dice) for _ in range(effort.population - len(parents))]
        teams, duels = teams[: effort.finalists], effort.final_duels
        while len(teams) > 1:
            teams = self._ranked(teams, rival, STEERER, duels, seed_from(seed, "final", duels))[: len(teams) // 2]
            duels *= 2
        return teams[0]

    def win_rate(self, team: Team, rival: Team | None, battles: int, seed: int) -> float:
        """A percentage, with a draw as half a win, on battle seeds that no breeding uses."""
        seeds = (seed_from(seed, "measure", number) for number in range(battles))
        duels = (self._duel(team, rival or self.random_team(dice_from(each)), STEERER, each) for each in seeds)
        return 100 * fmean(map(_result, duels))

    def random_team(self, dice: Dice) -> Team:
        return self._legal([self._member(species) for species in shuffled(dice, self._species)])

    def side(self, team: Team) -> Side:
        level, pack = self.rules.battle.level_cap, self.pack
        return Side(tuple(pack.fighter(pack.species[name], level, AVERAGE_ROLLS, moves, moves) for name, moves in team))

    @property
    def _species(self) -> list[Species]:
        return [each for each in self.pack.final_forms if each.id not in self.rules.battle.banned_species]

    def _legal(self, candidates: Sequence[Member]) -> Team:
        """The first of them that may stand together."""
        team: dict[str, Member] = {}
        for member in candidates:
            rarities = [self.pack.species[name].rarity for name in {*team, member.species}]
            if rarities.count("legendary") <= MOST_LEGENDARIES:
                team.setdefault(member.species, member)
            if len(team) == self.rules.team_size(self.ruleset):
                break
        return (*team.values(),)

    def _member(self, species: Species) -> Member:
        moves = self.pack.default_moves(species, self.rules.battle.level_cap)
        return Member(species.id, (*self.pack.default_orders(species, moves),))

    def _retaught(self, member: Member, dice: Dice) -> Member:
        """With one move learned in place of another, or moved in its standing orders. It keeps an attack."""
        move = pick(dice, self.pack.species[member.species].known_at(self.rules.battle.level_cap))
        moves = [each for each in member.moves if each != move]
        if len(moves) == MAX_MOVES:
            moves.remove(pick(dice, moves))
        moves.insert(0 if dice() < 0.5 else between(dice, 0, len(moves)), move)
        return Member(member.species, (*moves,)) if any(self.pack.moves[each].power for each in moves) else member

    def _child(self, parents: Sequence[Team], dice: Dice) -> Team:
        parent = pick(dice, parents)
        members, slot, change = list(parent), between(dice, 0, len(parent) - 1), dice()
        if change < 0.4:
            members[slot] = self._member(pick(dice, self._species))
        elif change < 0.55:
            members[slot] = pick(dice, pick(dice, parents))
        elif change < 0.9:
            members[slot] = self._retaught(members[slot], dice)
        else:
            members.insert(between(dice, 0, len(parent) - 1), members.pop(slot))
        return self._legal([*members, *parent])

    def _ranked(self, teams: Sequence[Team], rival: Team | None, pilot: Pilot, duels: int, seed: int) -> list[Team]:
        """Best first, without repeats. All meet the same foes on the same seeds, so that luck parts them less."""
        foes = [
            rival if rival and (number + 1) % FIELD_EVERY else self.random_team(dice_from(seed, number))
            for number in range(duels)
        ]

        def merit(team: Team) -> float:
            battles = (self._duel(team, foe, pilot, seed_from(seed, number)) for number, foe in enumerate(foes))
            return sum(_result(battle) + battle.health(0) - battle.health(1) for battle in battles)

        return sorted(dict.fromkeys(teams), key=merit, reverse=True)

    def _duel(self, team: Team, foe: Team, pilot: Pilot, seed: int) -> Battle:
        return play(self.rules.setup(self.ruleset, seed, (self.side(team), self.side(foe))), (pilot, pilot))


def _result(battle: Battle) -> float:
    winner = battle.finish().winner
    return 0.5 if winner is None else 1 - winner
