"""What a correction will do to creatures and coins, and doing it."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from sqlalchemy import select

from engine.combat.dice import dice_from
from engine.combat.stats import roll
from engine.game.admin.records.deals import Deal
from engine.game.admin.records.parties import Party, parties
from engine.game.core import corrections, offers
from engine.game.core.context import PlayerScope, Scope
from engine.game.core.corrections import Correction
from engine.game.core.holds import holds_on
from engine.game.creatures import ownership as owning
from engine.game.creatures.ownership import STARTER_LEVEL, Creature
from engine.game.economy import wallet
from engine.game.economy.trading import Lot, Offer
from engine.storage.tables.creatures import CreatureRow, creatures
from engine.storage.tables.market import listings
from engine.storage.tables.opponents import ladder_teams
from engine.storage.tables.trades import TradeRow, trades

P = TypeVar("P")


class Move(NamedTuple):
    lot: Lot
    holder: Party | None
    """None for a creature that no longer exists, and is brought back."""
    to: Party | None
    """None to remove it."""
    listed: bool = False


class Payment(NamedTuple):
    payer: Party | None
    payee: Party | None
    """None for coins that leave the game."""
    coins: int
    fee: int = 0
    """What the game adds for the payee."""


class Obstacle(NamedTuple):
    """A part that cannot be done, or need not be."""

    name: str
    party: Party | None
    lot: Lot | None = None
    coins: int = 0
    deal: Deal | None = None
    """The later one by which the creature moved on."""


@dataclass
class Plan:
    moves: list[Move] = field(default_factory=list)
    payment: Payment | None = None
    obstacles: list[Obstacle] = field(default_factory=list)
    emptied: list[Party] = field(default_factory=list)
    """Those who would have no creature to play with, and so get a starter."""
    overfull: list[Party] = field(default_factory=list)
    mark: str = ""
    """Stands for all of it. A confirmation carries this, and does nothing unless it still holds."""

    @property
    def is_empty(self) -> bool:
        return not self.moves and not self.payment

    @property
    def parties(self) -> list[Party]:
        pairs = [(each.holder, each.to) for each in self.moves] + ([self.payment[:2]] if self.payment else [])
        return [*dict.fromkeys(each for pair in pairs for each in pair if each)]


class Answer(NamedTuple, Generic[P]):
    plan: P
    done: bool
    """If not, the plan is no longer the one that was confirmed, and is to be shown again."""


async def whereabouts(scope: Scope, creature_id: int, to: Party | None) -> Move | None:
    """The creature as it is now. None if it no longer exists."""
    if not (row := await scope.tx.first(CreatureRow, select(creatures).filter_by(id=creature_id))):
        return None
    rolls = Creature.of(row, scope.pack).rolls
    lot = Lot(id=row.id, number=row.number, species=row.species, level=row.level, rolls=rolls, radiant=row.radiant)
    listed = await scope.tx.count(listings, listings.c.creature_id == row.id)
    return Move(lot, (await parties(scope, [row.player_id]))[row.player_id], to, bool(listed))


async def add_move(scope: Scope, plan: Plan, move: Move) -> None:
    if move.holder and (await holds_on(scope.tx, move.holder.id)).fighting:
        plan.obstacles.append(Obstacle("fighting", move.holder, move.lot))
    else:
        plan.moves.append(move)


async def seal(scope: Scope, plan: Plan) -> Plan:
    """Works out what follows from it, and marks it."""
    gains = Counter(each.to for each in plan.moves)
    for party in plan.parties:
        lost, theirs = [each for each in plan.moves if each.holder == party], creatures.c.player_id == party.id
        in_play = await scope.tx.count(creatures, theirs, ~owning.LISTED) - sum(not each.listed for each in lost)
        if not in_play + gains[party]:
            plan.emptied.append(party)
        gain = gains[party] - len(lost)
        if gain > 0 and await scope.tx.count(creatures, theirs) + gain > scope.rules.capture.collection_limit:
            plan.overfull.append(party)
    moves = [(each.lot.id, each.holder and each.holder.id, each.to and each.to.id, each.listed) for each in plan.moves]
    # With their latest correction in it, two admins who ask for the same thing at once do it once.
    since = await corrections.latest_of(scope, [each.id for each in plan.parties])
    emptied = [each.id for each in plan.emptied]
    plan.mark = mark_of(moves, plan.payment and plan.payment[2:], emptied, since)
    return plan


def mark_of(*facts: object) -> str:
    return hashlib.blake2s(repr(facts).encode(), digest_size=5).hexdigest()


async def carry_out(scope: Scope, plan: Plan, cause: str, key: str, channel_id: int, reason: str) -> None:
    """`key` starts those of its rows in the ledger."""
    made = []
    for move in plan.moves:
        await _move(scope, move)
        sides, lot = ((move.holder, -1), (move.to, 1)), move.lot
        made += [
            Correction(who.id, cause, "creature", sign, lot.id, lot.species, lot.level) for who, sign in sides if who
        ]
    if pay := plan.payment:
        for party, amount in ((pay.payer, -pay.coins), (pay.payee, pay.coins + pay.fee)):
            if party and amount:
                entry = "reversal" if pay.payee else "taken"
                await wallet.move_coins(await scope.for_player_id(party.id), amount, entry, f"{key}:{plan.mark}")
                made.append(Correction(party.id, cause, "coins", amount))
    for party in plan.parties:
        own = await scope.for_player_id(party.id)
        if party in plan.emptied:
            made.append(await _give_starter(own))
        await owning.refill_empty_team(own)
    await corrections.tell(scope, made, channel_id, reason)


async def _move(scope: Scope, move: Move) -> None:
    this = creatures.c.id == move.lot.id
    taker = move.to and await scope.for_player_id(move.to.id)
    if not move.holder:
        assert taker
        return await _bring_back(taker, move.lot)
    holder = await scope.for_player_id(move.holder.id)
    await _close_trades_of(holder, move.lot.id)
    for table in (listings, ladder_teams):
        await scope.tx.delete(table, table.c.creature_id == move.lot.id)
    if taker:
        await scope.tx.update(creatures, this, favourite=False)
        await owning.hand_over(holder, taker, move.lot.id)
    else:
        await scope.tx.delete(creatures, this)
    return None


async def _bring_back(scope: PlayerScope, lot: Lot) -> None:
    """Under its own id, so that no second reversal can make a copy."""
    await owning.grant(scope, scope.pack.species[lot.species], lot.level, lot.rolls, radiant=lot.radiant, old_id=lot.id)


async def _close_trades_of(scope: PlayerScope, creature_id: int) -> None:
    theirs = (trades.c.first_id == scope.player.id) | (trades.c.second_id == scope.player.id)
    for row in await scope.tx.all(TradeRow, select(trades).where(theirs, trades.c.done_at.is_(None))):
        if any(lot.id == creature_id for offer in row.offers for lot in Offer.model_validate(offer).lots):
            await offers.close(scope, "trade", "corrected", trades.c.id == row.id)


async def _give_starter(scope: PlayerScope) -> Correction:
    species = scope.pack.starters[0]
    starter = await owning.grant(scope, species, STARTER_LEVEL, roll(dice_from(scope.game.new_seed())))
    return Correction(scope.player.id, "starter", "creature", 1, starter.id, species.id, STARTER_LEVEL)
