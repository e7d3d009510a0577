"""A format's entry rules: which of a member's creatures may fight, and the loans that complete the team."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.analysis import deals
from engine.combat.dice import seed_from
from engine.combat.setup import Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.rules.model import Rules
from engine.game.core.context import PlayerScope
from engine.game.core.live_battles import Participant
from engine.game.creatures.ownership import Creature, creatures_by_id, lineup

Rule = Literal["banned", "repeat", "legendary"]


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


async def enter(
    scope: PlayerScope, rules: Rules, *, strict: bool, creature_ids: Sequence[int] | None = None, day: int | None = None
) -> Entry:
    """From the team in use, or from those of `creature_ids` that the member still owns.

    `strict` play, which is rated, also limits repeats and legendaries. Loans change with the day and not before, so
    that challenging again cannot roll better ones.
    """
    offered = await (lineup(scope) if creature_ids is None else creatures_by_id(scope, creature_ids))
    own, barred = _admit(offered if rules.entry.creatures == "own" else (), rules, strict=strict)
    evened = (replace(each, rolls=AVERAGE_ROLLS) if rules.entry.evened_rolls else each for each in own)
    fighters = [each.fighter(scope.pack, rules.duel_level(each.level)) for each in evened]
    if empty := rules.team_size(rules.ruleset) - len(own):
        seed = seed_from(scope.server.secret, "loans", scope.player.id, scope.day if day is None else day)
        # A named team may be gone by now, and parting with it must not earn loans at the level cap.
        peers = (offered or await lineup(scope)) if rules.entry.creatures == "own" else ()
        level = rules.duel_level(max((each.level for each in peers), default=rules.battle.level_cap))
        fighters += deals.loans(scope.pack, rules, seed, empty, beside=[each.species.id for each in own], level=level)
    player = scope.player
    ids, nicknames = tuple(each.id for each in own), tuple(each.nickname for each in own)
    return Entry(Participant(player.id, player.user_id, player.name, ids, nicknames), Side((*fighters,)), (*barred,))


def _admit(offered: Sequence[Creature], rules: Rules, *, strict: bool) -> tuple[list[Creature], list[Barred]]:
    """Reserves move up. One that would not have fought anyway breaks no rule."""
    own: list[Creature] = []
    barred: list[Barred] = []
    for creature in offered:
        if len(own) == rules.team_size(rules.ruleset):
            break
        if rule := _broken_rule(creature, own, rules, strict):
            barred.append(Barred(creature, rule))
        else:
            own.append(creature)
    return own, barred


def _broken_rule(creature: Creature, ahead: Sequence[Creature], rules: Rules, strict: bool) -> Rule | None:
    species = creature.species
    if species.id in rules.battle.banned_species:
        return "banned"
    if strict and rules.entry.one_of_each and any(each.species.id == species.id for each in ahead):
        return "repeat"
    legendaries = sum(each.species.rarity == "legendary" for each in ahead)
    if strict and species.rarity == "legendary" and legendaries >= rules.entry.legendaries:
        return "legendary"
    return None
