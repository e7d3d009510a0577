"""Raids: who has left one, what may be brought, and what a clear leaves behind."""

from sqlalchemy import select

from engine.combat import records
from engine.combat.kernel import FORFEIT
from engine.game.rankings.boards import RAID_BOARD, raid_score
from engine.storage.tables import market as market_tables
from engine.storage.tables import raids as raid_tables
from engine.storage.tables.timers import alarms
from tests.support.invariants.reading import rows
from tests.support.schema import tables

_RAIDS = select(*tables.battles.c["id", "history", "context", "report"]).filter_by(kind="raid").subquery()


async def leavers(game):
    """The (battle, seat) of each stored forfeit in a raid."""
    raids, checkpoints = await rows(game, _RAIDS, tables.checkpoints)
    saved = {each.battle_id: each.commands for each in checkpoints}
    return {
        (raid.id, command.seat)
        for raid in raids
        for command in (
            records.unpack_history(raid.history)[0] if raid.history else records.unpack_commands(saved.get(raid.id))
        )
        if command.action == FORFEIT
    }


async def fit_to_field(game):
    """As (owner, creature)."""
    creatures, listings = await rows(game, tables.creatures, market_tables.listings)
    listed = {each.creature_id for each in listings}
    return {(each.player_id, each.id) for each in creatures if each.id not in listed}


async def raids_leave_what_they_should(game):
    raids, seats, scores, catches = await rows(game, _RAIDS, tables.seats, tables.scores, raid_tables.raid_catches)
    raids, best = {each.id: each for each in raids}, {}
    for seat in seats:
        if seat.result == "win" and (raid := raids.get(seat.battle_id)):
            key = (seat.player_id, raid.context["week"])
            best[key] = max(best.get(key, 0), raid_score(raid.report["outcome"][0]))
    board = {(each.player_id, each.season): each.score for each in scores if each.board == RAID_BOARD}
    assert board == best, "the raid board does not hold the fastest clears"
    assert {(each.player_id, each.week) for each in catches} <= best.keys(), "a boss was caught with no clear"

    lobbies, raiders, ringing = await rows(game, raid_tables.raid_lobbies, raid_tables.raiders, alarms)
    expiring = {int(each.subject) for each in ringing if each.kind == "raid"}
    assert {each.id for each in lobbies} == {each.lobby_id for each in raiders} == expiring, "a lobby is stuck"
