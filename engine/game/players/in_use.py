"""The creatures that some part of the game is counting on."""

from sqlalchemy import select

from engine.game.core.context import PlayerScope
from engine.game.duels import challenges, match_store
from engine.game.economy import trading
from engine.game.tournaments.store import UNFINISHED
from engine.game.tower.runs import Run
from engine.game.tower.snapshots import read_saves
from engine.storage.tables.creatures import lineups
from engine.storage.tables.market import listings
from engine.storage.tables.opponents import ladder_teams
from engine.storage.tables.raids import raiders
from engine.storage.tables.tournaments import entrants, tournaments
from engine.storage.tables.tower import RunRow, runs


async def ids_leaving(scope: PlayerScope) -> set[int]:
    """On the market, or on offer in a trade."""
    listed = await scope.tx.column(select(listings.c.creature_id).filter_by(seller_id=scope.player.id))
    return {*listed, *await trading.ids_on_offer(scope)}


async def ids_in_use(scope: PlayerScope) -> set[int]:
    """In a team of any kind. May hold ids that are not the player's: a rival's team, or a creature that has left."""
    tx, player_id = scope.tx, scope.player.id
    ids = set(await challenges.ids_in_challenges(scope))
    for table in (lineups, ladder_teams, raiders):
        placed = select(table.c.creature_id).where(table.c.player_id == player_id, table.c.creature_id.is_not(None))
        ids.update(await tx.column(placed))
    registered = select(entrants.c.creature_ids).join(tournaments).where(entrants.c.player_id == player_id, UNFINISHED)
    ids.update(*await tx.column(registered))
    for match in await match_store.undecided_of(scope, player_id):
        ids.update(*match.state.teams)
    current = await tx.all(RunRow, select(runs).where(runs.c.player_id == player_id, runs.c.current))
    climbs = [state for row in current if not (state := Run.of(row).state).over]
    for save in await read_saves(scope):
        ids.update(save.snapshot.creatures)
        climbs += [save.snapshot.run] if save.snapshot.run else []
    return ids | {place.creature_id for climb in climbs for place in climb.party}
