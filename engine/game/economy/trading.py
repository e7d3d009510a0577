"""Trades of creatures and coins. An offer reserves nothing: everything is checked again when both confirm."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import ColumnElement, or_, select

from engine.combat.stats import Rolls
from engine.game.core.alarms import set_alarm
from engine.game.core.context import Game, PlayerScope, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.core.offers import Posting, close, expired, is_ahead
from engine.game.core.paging import PAGE_SIZE, Page, locate
from engine.game.core.probation import probation_ends
from engine.game.creatures import ownership as owning
from engine.game.creatures.ownership import Creature
from engine.game.economy import giving
from engine.game.economy.worth import creature_worth
from engine.storage.tables.creatures import creatures
from engine.storage.tables.players import PlayerRow, players
from engine.storage.tables.trades import TradeRow, trades

MAX_CREATURES = 5
MAX_COINS = 1_000_000_000
OPEN_FOR_MS = 10 * 60_000


class Lot(BaseModel):
    """A creature as offered. It goes by its species, so that no nickname can pass it off as another."""

    id: int
    number: int
    species: str
    level: int
    rolls: Rolls
    radiant: bool


class Offer(BaseModel):
    lots: list[Lot] = []
    coins: int = 0
    confirmed: bool = False


_OFFERS = TypeAdapter(tuple[Offer, Offer])


@dataclass(frozen=True, slots=True)
class Trader:
    user_id: int | None
    name: str
    offer: Offer
    stock: Sequence[Creature] = ()
    """Their newest creatures that could be offered."""
    worth: int = 0
    """Of their offer, roughly, in coins."""
    too_new_until: int | None = None
    team: Sequence[int] = ()
    """The numbers of their team's members, while the trade is open."""


@dataclass(frozen=True, slots=True)
class Trade:
    id: int
    version: int
    expires_at: int
    done_at: int | None
    traders: list[Trader]
    posting: Posting
    reversed: bool = False
    """By an admin, wholly or in part."""


async def open_trade(
    game: Game, who: Who, partner: Who, creature: str | None = None, coins: int | None = None
) -> Trade:
    """Begin a trade, or go on with the one that the pair has open. Naming a creature adds it, or takes it back."""
    if partner.user_id == who.user_id:
        raise Refusal("trade_self")
    async with game.player_scope(who, write=True) as scope:
        other = await scope.for_member(partner)
        await _require_allowed(scope, other)
        if giving.too_new_until(other):  # then one of the two must be able to give
            giving.require_may_give(scope)
        unfinished = (_involving(scope.player.id), trades.c.done_at.is_(None))
        await close(scope, "trade", "expired", _involving(scope.player.id), expired("trade", scope.now))
        row = await scope.tx.first(TradeRow, select(trades).where(*unfinished, _involving(other.player.id)))
        if not row:
            pair = {"first_id": scope.player.id, "second_id": other.player.id, "offers": _dump((Offer(), Offer()))}
            row = await scope.tx.insert(
                TradeRow, trades, server_id=who.server_id, expires_at=scope.now + OPEN_FOR_MS, **pair
            )
            await set_alarm(scope, scope.alarms.trade, row.id, row.expires_at)
        return await _amend(scope, row, creature, coins)


async def look(game: Game, who: Who, trade_id: int) -> Trade | None:
    """A trade that is still open, as any member may see it."""
    async with game.scope(who.server_id) as scope:
        row = await scope.tx.first(TradeRow, select(trades).filter_by(id=trade_id, server_id=who.server_id))
        return await _view(scope, row) if row and _is_open(scope, row) else None


async def pick_creature(game: Game, who: Who, trade_id: int, side: int, number: int) -> Trade:
    """Adds it, or with a negative number takes it back. So a pick that arrives twice counts once."""
    async with game.player_scope(who, write=True) as scope:
        row = await _open(scope, trade_id)
        if side != _side(scope, row):
            raise Refusal("not_your_side")
        offered = any(lot.number == abs(number) for lot in _offers(row)[side].lots)
        return await _amend(scope, row, None if offered == (number > 0) else f"#{abs(number)}", None)


async def add_coins(game: Game, who: Who, trade_id: int, version: int, amount: int) -> Trade:
    """0 takes all coins back. A press on an older version only redraws, so one that arrives twice adds once."""
    async with game.player_scope(who, write=True) as scope:
        row = await _open(scope, trade_id)
        coins = _offers(row)[_side(scope, row)].coins + amount if amount else 0
        return await _amend(scope, row, None, coins if row.version == version else None)


async def confirm(game: Game, who: Who, trade_id: int, version: int) -> Trade:
    """Agrees to the version that was on screen, and to no other. A creature that has grown since makes a new one."""
    async with game.player_scope(who, write=True) as scope:
        row = await _open(scope, trade_id)
        row = await _revise(scope, row, _offers(row))
        offers = _offers(row)
        if row.version != version:
            return await _view(scope, row)
        if not any(offer.lots or offer.coins for offer in offers):
            raise Refusal("trade_empty")
        offers[_side(scope, row)].confirmed = True
        agreed = all(offer.confirmed for offer in offers)
        row = await _write(scope, row, offers=_dump(offers), done_at=scope.now if agreed else None)
        if agreed:
            await _exchange(scope, row, offers)
        return await _view(scope, row)


async def cancel(game: Game, who: Who, trade_id: int) -> Trade:
    async with game.player_scope(who, write=True) as scope:
        row = await _open(scope, trade_id)
        await scope.tx.delete(trades, trades.c.id == row.id)
        return await _view(scope, row)


async def history(game: Game, who: Who, page: int = 1) -> Page[Trade]:
    async with game.player_scope(who) as scope:
        page, skipped = locate(page, total := await scope.tx.count(trades, *finished_by(scope)))
        newest = select(trades).where(*finished_by(scope)).order_by(trades.c.done_at.desc(), trades.c.id.desc())
        return Page(
            [await _view(scope, row) for row in await scope.tx.all(TradeRow, newest.limit(PAGE_SIZE).offset(skipped))],
            page,
            total,
        )


async def ids_on_offer(scope: PlayerScope) -> list[int]:
    """The player's creatures in trades that are still open."""
    rows = await scope.tx.all(TradeRow, select(trades).where(_involving(scope.player.id), trades.c.done_at.is_(None)))
    return [lot.id for row in rows if _is_open(scope, row) for lot in _offers(row)[_side(scope, row)].lots]


def finished_by(scope: PlayerScope) -> tuple[ColumnElement[bool], ...]:
    return _involving(scope.player.id), trades.c.done_at.is_not(None)


async def _amend(scope: PlayerScope, row: TradeRow, query: str | None, coins: int | None) -> Trade:
    offers = _offers(row)
    offer = offers[_side(scope, row)]
    if query is not None:
        await _toggle(scope, offer, query)
    if coins is not None:
        if coins:
            giving.require_may_give(scope)
        if coins > scope.player.coins:
            raise Refusal("too_few_coins", coins=scope.player.coins, needed=coins)
        offer.coins = coins
    return await _view(scope, await _revise(scope, row, offers))


async def _revise(scope: PlayerScope, row: TradeRow, offers: tuple[Offer, Offer]) -> TradeRow:
    """Store the offers, with each creature as it is now. Any change clears both confirmations."""
    for player_id, offer in zip((row.first_id, row.second_id), offers, strict=True):
        if player_id and offer.lots:
            on_offer = creatures.c.id.in_([lot.id for lot in offer.lots])
            held = {each.id: _lot(each) for each in await owning.owned(await scope.for_player_id(player_id), on_offer)}
            offer.lots = [held.get(lot.id, lot) for lot in offer.lots]
    if offers == _offers(row):
        return row
    for each in offers:
        each.confirmed = False
    return await _write(scope, row, offers=_dump(offers), version=row.version + 1, expires_at=scope.now + OPEN_FOR_MS)


async def _toggle(scope: PlayerScope, offer: Offer, query: str) -> None:
    # By number first, so that a creature which has left since can still be taken back.
    offered = [lot for lot in offer.lots if query == f"#{lot.number}"]
    if not offered:
        giving.require_may_give(scope)
        creature = await owning.find(scope, query)
        offered = [lot for lot in offer.lots if lot.id == creature.id]
    if offered:
        offer.lots.remove(offered[0])
    elif creature.favourite:
        raise Refusal("favourite", name=creature.name)
    elif len(offer.lots) == MAX_CREATURES:
        raise Refusal("offer_full", limit=MAX_CREATURES)
    else:
        offer.lots.append(_lot(creature))


def _lot(creature: Creature) -> Lot:
    facts = {name: getattr(creature, name) for name in Lot.model_fields}
    return Lot.model_validate(facts | {"species": creature.species.id})


async def _exchange(scope: PlayerScope, row: TradeRow, offers: Sequence[Offer]) -> None:
    first, second = [await scope.for_player_id(each) for each in (row.first_id, row.second_id) if each]
    await _require_allowed(first, second)
    gain = len(offers[1].lots) - len(offers[0].lots)
    for each, arriving in ((first, gain), (second, -gain)):
        if await each.battle_id():
            raise Refusal("rival_busy", name=each.player.name)
        if arriving > 0:
            await owning.require_room(each, arriving)
    for giver, taker, offer in ((first, second, offers[0]), (second, first, offers[1])):
        if offer.coins:
            await giving.pass_coins(giver, taker, offer.coins, f"trade:{row.id}", "trade", "trade")
        for lot in offer.lots:
            if not await giving.pass_creature(giver, taker, lot.id):
                raise Refusal("lot_gone", name=giver.player.name, number=lot.number, species=lot.species)
    for each in (first, second):
        if not await owning.owned(each, limit=1):
            raise Refusal("trade_leaves_none", name=each.player.name)
        await owning.refill_empty_team(each)


async def _require_allowed(*pair: PlayerScope) -> None:
    for scope in pair:
        if not scope.rules.social.trading:
            raise Refusal("trading_off")
        if scope.player.user_id in scope.server.banned:
            raise Refusal("rival_banned", name=scope.player.name)
        if until := await probation_ends(scope):
            raise Refusal("probation", name=scope.player.name, when=until)


async def _open(scope: PlayerScope, trade_id: int) -> TradeRow:
    row = await scope.tx.first(TradeRow, select(trades).where(trades.c.id == trade_id))
    if row and scope.player.id not in (row.first_id, row.second_id):
        raise Refusal("not_your_trade")
    if not row or not _is_open(scope, row):
        raise Refusal("trade_closed")
    return row


def _is_open(scope: Scope, row: TradeRow) -> bool:
    return not row.done_at and is_ahead(row.expires_at, scope.now) and None not in (row.first_id, row.second_id)


async def _write(scope: PlayerScope, row: TradeRow, **values: object) -> TradeRow:
    unchanged = (trades.c.id == row.id, trades.c.version == row.version, trades.c.done_at.is_(None))
    written = await scope.tx.first(TradeRow, trades.update().where(*unchanged).values(values).returning(trades))
    if not written:
        raise Refusal("trade_closed")
    return written


async def _view(scope: Scope, row: TradeRow) -> Trade:
    traders = []
    for player_id, offer in zip((row.first_id, row.second_id), _offers(row), strict=True):
        if player := await scope.tx.first(PlayerRow, select(players).where(players.c.id == player_id)):
            own = scope.for_player(player)
            until = giving.too_new_until(own)
            stock = [] if row.done_at or until else await owning.owned(own, ~creatures.c.favourite, limit=25)
            worth = offer.coins + sum(creature_worth(scope, lot.species, lot) for lot in offer.lots)
            team = [] if row.done_at else [each.number for each in await owning.lineup(own)]
            traders.append(Trader(player.user_id, player.name, offer, stock, worth, until, team))
        else:
            traders.append(Trader(None, "", offer))
    posting = Posting(row.id, row.channel_id, row.message_id, row.language)
    return Trade(
        row.id,
        row.version,
        row.expires_at,
        row.done_at,
        traders,
        posting,
        bool(row.returned_lots or row.returned_coins),
    )


def _involving(player_id: int) -> ColumnElement[bool]:
    return or_(trades.c.first_id == player_id, trades.c.second_id == player_id)


def _side(scope: PlayerScope, row: TradeRow) -> int:
    return int(scope.player.id == row.second_id)


def _offers(row: TradeRow) -> tuple[Offer, Offer]:
    return _OFFERS.validate_python(row.offers)


def _dump(offers: tuple[Offer, Offer]) -> object:
    return _OFFERS.dump_python(offers, mode="json")
