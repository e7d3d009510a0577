"""A format's entry rules: which of a member's creatures may fight, and the loans that complete the team."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.analysis import deals
from engine.combat.dice import seed_from
from engine.combat.setup import Fighter, Side
from engine.content.pack.model import Pack
from engine.content.rules.admission import Limit, barring_rule
from engine.content.rules.model import Rules
from engine.game.core.context import PlayerScope
from engine.game.core.live_battles import Participant
from engine.game.creatures.ownership import Creature, creatures_by_id, lineup

Rule = Literal["banned", "repeat", "legendary"] | Limit


class Barred(NamedTuple):
    creature: Creature
    rule: Rule


@dataclass(frozen=True, slots=True)
class Entry:
    """A team as it will fight: the member's own creatures, then loans."""

    participant: Participant
    side: Side
    barred: tuple[Barred, ...]

    def is_loan(self, slot: int) -> bool:
        return slot >= len(self.participant.creature_ids)

    @property
    def considered_ids(self) -> tuple[int, ...]:
        """Those that `enter` needs to give this team again: a barred creature can set the level of the loans."""
        return (*self.participant.creature_ids, *(each.creature.id for each in self.barred))


class Fielded(NamedTuple):
    own: list[Creature]
    barred: list[Barred]
    fighters: list[Fighter]
    """Those of `own`, then the loans."""


async def enter(
    scope: PlayerScope,
    rules: Rules,
    *,
    strict: bool,
    creature_ids: Sequence[int] | None = None,
    day: int | None = None,
    disguised: bool = False,
) -> Entry:
    """From the team in use, or from those of `creature_ids` that the member still owns.

    `strict` play, which is rated, also limits repeats and legendaries. Loans change with the day and not before, so
    that challenging again cannot roll better ones.
    """
    offered = await (lineup(scope) if creature_ids is None else creatures_by_id(scope, creature_ids))
    offered = [each.disguised(scope.pack) for each in offered] if disguised else offered
    # A named team may be gone by now, and parting with it must not earn loans at the level cap.
    peers = offered or await lineup(scope)
    own, barred, fighters = field(scope.pack, rules, offered, strict=strict, seed=loan_seed(scope, day), peers=peers)
    player = scope.player
    ids, nicknames = tuple(each.id for each in own), tuple(each.nickname for each in own)
    return Entry(Participant(player.id, player.user_id, player.name, ids, nicknames), Side((*fighters,)), (*barred,))


def loan_seed(scope: PlayerScope, day: int | None = None) -> int:
    return seed_from(scope.server.secret, "loans", scope.player.id, scope.day if day is None else day)


def field(
    pack: Pack, rules: Rules, offered: Sequence[Creature], *, strict: bool, seed: int, peers: Sequence[Creature] = ()
) -> Fielded:
    """Where levels are not evened, loans take the highest of `peers`, or else of `offered`."""
    if rules.entry.creatures != "own":
        offered = peers = ()
    own, barred = _admit(pack, offered, rules, strict=strict)
    fighters = [each.duellist(pack, rules) for each in own]
    if empty := rules.team_size(rules.ruleset) - len(own):
        level = rules.duel_level(max((each.level for each in peers or offered), default=rules.battle.level_cap))
        fighters += deals.loans(pack, rules, seed, empty, beside=[each.species.id for each in own], level=level)
    return Fielded(own, barred, fighters)


def _admit(
    pack: Pack, offered: Sequence[Creature], rules: Rules, *, strict: bool
) -> tuple[list[Creature], list[Barred]]:
    """Reserves move up. One that would not have fought anyway breaks no rule."""
    own: list[Creature] = []
    barred: list[Barred] = []
    for creature in offered:
        if len(own) == rules.team_size(rules.ruleset):
            break
        if rule := broken_rule(pack, creature, own, rules, strict):
            barred.append(Barred(creature, rule))
        else:
            own.append(creature)
    return own, barred


def broken_rule(pack: Pack, creature: Creature, ahead: Sequence[Creature], rules: Rules, strict: bool) -> Rule | None:
    species = creature.species
    if rule := barring_rule(pack, rules, species):
        return rule
    if strict and rules.entry.one_of_each and any(each.species in pack.line_of(species) for each in ahead):
        return "repeat"
    legendaries = sum(each.species.rarity == "legendary" for each in ahead)
    if strict and species.rarity == "legendary" and legendaries >= rules.entry.legendaries:
        return "legendary"
    return None
