"""Seasons."""

from collections import Counter

from engine.game.seasons.schedule import END
from engine.storage.tables.seasons import past_seasons, season_places
from engine.storage.tables.timers import alarms
from tests.support.invariants.reading import rows
from tests.support.schema import tables


async def seasons_end_once(game):
    servers, past, placed, ledger, ringing = await rows(
        game, tables.servers, past_seasons, season_places, tables.ledger, alarms
    )
    due = Counter((each.player_id, each.coins) for each in placed if each.coins and each.player_id)
    paid = Counter((each.player_id, each.amount) for each in ledger if each.reason == "season")
    assert paid == due, f"season prizes of {paid} were paid, but {due} are due"
    watched = {each.server_id for each in ringing if each.kind == END}
    for server in servers:
        ended = sorted(each.season for each in past if each.server_id == server.id)
        assert ended == list(range(server.season - len(ended), server.season)), f"the hall of fame holds {ended}"
        assert bool(server.season_ends_at) == (server.id in watched), "a season's end and its alarm differ"
