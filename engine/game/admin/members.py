"""What an admin can do to one member."""

from sqlalchemy import select

from engine.combat.dice import dice_from
from engine.combat.stats import roll
from engine.game.admin import bans
from engine.game.admin.audit import administering, record
from engine.game.admin.member_record import charges
from engine.game.admin.records.parties import scope_of
from engine.game.coaching.newcomers import take_in
from engine.game.core.context import Game, Who
from engine.game.core.messages import Refusal
from engine.game.creatures.ownership import require_room
from engine.game.economy import wallet
from engine.game.tower.runs import current_run
from engine.storage.tables.players import PlayerRow, players
from engine.storage.tables.tower import runs

MAX_GRANT = 1_000_000


async def set_banned(
    game: Game, admin: Who, member: Who, banned: bool, days: int | None = None, reason: str | None = None
) -> None:
    """Their creatures are kept, and a battle under way plays out on standing orders."""
    async with administering(game, admin.server_id) as scope:
        await (bans.impose(scope, admin, member, days, reason) if banned else bans.lift(scope, admin, member))


async def banned_members(game: Game, server_id: int, limit: int) -> list[Who]:
    """One who has no account has no name."""
    async with game.scope(server_id) as scope:
        user_ids = sorted(scope.server.banned)[:limit]
        known = select(players).where(players.c.server_id == server_id, players.c.user_id.in_(user_ids))
        names = {row.user_id: row.name for row in await scope.tx.all(PlayerRow, known)}
        return [Who(server_id, user_id, names.get(user_id, "")) for user_id in user_ids]


async def grant_gifts(
    game: Game, admin: Who, member: Who, nonce: int, coins: int = 0, species: str = "", level: int = 5
) -> None:
    if not coins and not species:
        raise Refusal("nothing_to_grant")
    async with administering(game, admin.server_id) as scope:
        own = await scope_of(scope, member)
        if not await own.claim(f"grant:{nonce}"):
            return
        if coins:
            await wallet.move_coins(own, coins, "grant", f"grant:{nonce}")
            await record(scope, admin, "coins", member, coins=coins)
        if species:
            await require_room(own)
            await take_in(own, game.pack.species[species], level, roll(dice_from(game.new_seed())), radiant=False)
            await record(scope, admin, "creature", member, species=species, level=level)


async def refund(game: Game, admin: Who, member: Who, charge_id: int) -> int:
    """Gives back the coins of one purchase, once. The goods stay with the member."""
    async with administering(game, admin.server_id) as scope:
        own = await scope_of(scope, member)
        charge = next((each for each in await charges(own) if each.id == charge_id), None)
        if not charge or not await wallet.move_coins(own, charge.coins, "refund", f"refund:{charge.id}"):
            raise Refusal("nothing_to_refund", name=member.name)
        await record(scope, admin, "refund", member, coins=charge.coins)
        return charge.coins


async def override_murder_level(game: Game, admin: Who, member: Who, level: int) -> None:
    """0 goes back to the computed level. A run that was ever overridden stays unranked."""
    async with administering(game, admin.server_id) as scope:
        run = await current_run(await scope_of(scope, member), "tower")
        if not run or not run.state.wanderer:
            raise Refusal("no_mercy_run", name=member.name)
        await scope.tx.update(runs, runs.c.id == run.id, murder_override=level, ranked=run.ranked and not level)
        await record(scope, admin, "murder", member, level=level)
