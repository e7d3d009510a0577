"""A listing, who may deal in one, and the ways it ends without a sale."""

from dataclasses import dataclass

from sqlalchemy import func, select

from engine.combat.stats import Rolls, Stats
from engine.content.pack.model import Pack, Species
from engine.content.rules.model import Rules
from engine.game.core.alarms import clear_alarm, set_alarm
from engine.game.core.context import DAY_MS, PlayerScope, Scope
from engine.game.core.messages import Refusal
from engine.game.core.outages import GRACE_MS, Outage
from engine.game.core.probation import probation_ends
from engine.game.economy.giving import require_may_give
from engine.storage.tables.market import ListingRow, PastListingRow, listings, past_listings

LONGEST_MS = 30 * DAY_MS
"""No rules allow more, so a later end was set by a clock that ran ahead."""
EXPIRED_AT_ONCE = 200
"""In one transaction, so that a crowded market does not hold up other writers."""


@dataclass(frozen=True, slots=True)
class Listing:
    """It goes by its species, so that no nickname can pass it off as another."""

    id: int
    species: Species
    level: int
    rolls: Rolls
    radiant: bool
    price: int
    fee: int
    expires_at: int
    seller_id: int

    @classmethod
    def of(cls, row: ListingRow, pack: Pack) -> "Listing":
        species, rolls = pack.species[row.species], rolls_of(row)
        return cls(row.id, species, row.level, rolls, row.radiant, row.price, row.fee, row.expires_at, row.seller_id)


def rolls_of(row: ListingRow | PastListingRow) -> Rolls:
    return Rolls(Stats(*map(int, row.ivs.split())), row.quality, row.nature)


def why_closed(rules: Rules) -> str | None:
    """A refusal's name. A sale is a trade, so the market shuts when trading does."""
    if not rules.market.open:
        return "market_off"
    return None if rules.social.trading else "market_needs_trading"


async def require_may_deal(scope: PlayerScope) -> None:
    if reason := why_closed(scope.rules):
        raise Refusal(reason)
    if until := await probation_ends(scope):
        raise Refusal("market_probation", when=until)
    require_may_give(scope)  # a buyer gives coins, and a friend can ask any price


async def still_listed(scope: Scope, listing_id: int) -> ListingRow:
    """Otherwise the refusal says what became of it."""
    named = {"id": listing_id, "server_id": scope.server.id}
    if row := await scope.tx.first(ListingRow, select(listings).filter_by(**named)):
        return row
    sold = await scope.tx.value(select(past_listings.c.sold).filter_by(**named))
    raise Refusal("listing_gone" if sold is None else "listing_sold" if sold else "listing_expired")


def record_of(row: ListingRow, closed_at: int, buyer_id: int | None = None) -> dict[str, object]:
    """Its row in `past_listings`."""
    kept = {name: value for name, value in row._asdict().items() if name != "expires_at"}
    return kept | {"buyer_id": buyer_id, "sold": buyer_id is not None, "closed_at": closed_at}


async def withdraw_all(scope: Scope, user_id: int) -> None:
    if player := await scope.find_player(user_id):
        await scope.tx.delete(listings, listings.c.seller_id == player.id)


async def make_up(scope: Scope, outage: Outage) -> None:
    """A quick restart rewrites only the listings that it would have ended."""
    ends, here = listings.c.expires_at, listings.c.server_id == scope.server.id
    hit = [] if outage.is_long else [ends <= scope.now + GRACE_MS]
    await scope.tx.update(listings, here, ends > outage.began_at, *hit, expires_at=ends + outage.length_ms)


async def expire(scope: Scope, _: str) -> None:
    latest = scope.now + LONGEST_MS
    await scope.tx.update(
        listings, listings.c.server_id == scope.server.id, listings.c.expires_at > latest, expires_at=latest
    )
    due = select(listings).where(listings.c.server_id == scope.server.id, listings.c.expires_at <= scope.now)
    rows = await scope.tx.all(ListingRow, due.order_by(listings.c.expires_at).limit(EXPIRED_AT_ONCE))
    await scope.tx.delete(listings, listings.c.id.in_([row.id for row in rows]))
    await scope.tx.insert_all(past_listings, [record_of(row, row.expires_at) for row in rows])
    await watch_expiry(scope)


async def watch_expiry(scope: Scope) -> None:
    """One alarm a server, for whichever listing ends first."""
    if soonest := await scope.tx.value(select(func.min(listings.c.expires_at)).filter_by(server_id=scope.server.id)):
        await set_alarm(scope, scope.alarms.listings, "", soonest)
    else:
        await clear_alarm(scope, scope.alarms.listings, "")
