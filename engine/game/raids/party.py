"""Who is in a lobby, and what each of them would field just now."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from engine.analysis.deals import loans
from engine.analysis.raids import RULESET, weekly_boss
from engine.combat.dice import seed_from
from engine.combat.setup import Fighter, Side
from engine.content.pack.model import Species
from engine.game.core.context import PlayerScope, Scope
from engine.game.core.live_battles import Participant
from engine.game.core.messages import Refusal
from engine.game.creatures.filters import best_numbers
from engine.game.creatures.ownership import Creature, creatures_by_id, lineup, owned
from engine.storage.tables.creatures import creatures
from engine.storage.tables.market import listings
from engine.storage.tables.players import PlayerRow
from engine.storage.tables.raids import RaiderRow, RaidLobbyRow, raiders


class Raider(NamedTuple):
    player: PlayerRow
    creature: Creature | None
    """None if `fighter` is a loan, in place of a banned species."""
    fighter: Fighter

    @property
    def participant(self) -> Participant:
        player, own = self.player, [self.creature] if self.creature else []
        ids, nicknames = tuple(each.id for each in own), tuple(each.nickname for each in own)
        return Participant(player.id, player.user_id, player.name, ids, nicknames)


class Choice(NamedTuple):
    creature: Creature
    fighter: Fighter


def boss_of(scope: Scope, week: int) -> Species:
    if scope.pack.species.keys() <= set(scope.rules.battle.banned_species):
        raise Refusal("raid_no_boss")
    return weekly_boss(scope.pack, scope.rules, seed_from(scope.server.secret, "raid", week))


async def party_of(scope: Scope, lobby: RaidLobbyRow) -> list[Raider]:
    """In the order they joined, without anyone banned. A pick that has left its owner gives way to their lead."""
    party: list[Raider] = []
    for row in await scope.tx.all(RaiderRow, select(raiders).filter_by(lobby_id=lobby.id).order_by(raiders.c.id)):
        own = await scope.for_player_id(row.player_id)
        if own.player.user_id in scope.server.banned:
            continue
        creature = (await creatures_by_id(own, [row.creature_id or 0]) or await lineup(own))[0]
        if allowed := evened(scope, [creature]):
            party.append(Raider(own.player, *allowed[0]))
        else:
            beside, level = [each.fighter.species for each in party], scope.rules.raid.level
            for loan in loans(scope.pack, scope.rules, lobby.seed, 1, beside=beside, level=level):
                party.append(Raider(own.player, None, loan))
    return party


async def choices_of(scope: PlayerScope) -> list[Choice]:
    """The team, and then the best of each other species that is not on the market."""
    team = await lineup(scope)
    listed = await scope.tx.column(select(listings.c.creature_id).filter_by(seller_id=scope.player.id))
    best = creatures.c.number.in_(best_numbers(scope.player.id, listed))
    others = await owned(scope, best, creatures.c.species.not_in([each.species.id for each in team]))
    return [*evened(scope, team), *sorted(evened(scope, others), key=lambda each: -sum(each.fighter.stats))]


def evened(scope: Scope, members: Sequence[Creature]) -> list[Choice]:
    """Those that may enter, as they would fight: at the raid's level, and without banned moves."""
    rules = scope.rules
    allowed = [each for each in members if each.species.id not in rules.battle.banned_species]
    side = Side(tuple(each.fighter_at(scope.pack, rules, rules.raid.level) for each in allowed))
    return list(map(Choice, allowed, rules.setup(RULESET, 0, (side, Side(()))).sides[0].fighters))
