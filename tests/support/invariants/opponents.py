"""The queue and the ladder."""

from collections import Counter

from engine.game.rankings.boards import ladder_board
from engine.game.rankings.rating_math import START
from engine.storage.tables.opponents import ladder_fights, queue_entries
from engine.storage.tables.timers import alarms
from tests.support.invariants.reading import rows
from tests.support.schema import tables


async def queue_is_in_order(game):
    waiting, ringing, bans = await rows(game, queue_entries, alarms, tables.bans)
    members = [(each.server_id, each.user_id) for each in waiting]
    assert len(set(members)) == len(members), "a member is queued twice"
    assert not set(members) & {(each.server_id, each.user_id) for each in bans}, "a banned member is queued"
    held = {(each.id, each.partner_id, each.format_key) for each in waiting if each.partner_id}
    assert held == {(other, one, key) for one, other, key in held}, f"held for one who is not held for them: {held}"
    watched = {each.server_id for each in ringing if each.kind == "queue"}
    assert {each.server_id for each in waiting} <= watched, "the queue has no alarm"


async def ladder_points_follow_the_fights(game):
    """Holds until an attacker deletes their account, and their fights with it."""
    fights, scores, seats = await rows(game, ladder_fights, tables.scores, tables.seats)
    results, moved = {each.battle_id: each.result for each in seats if not each.seat}, Counter()
    for fight in fights:
        assert fight.result == results.get(fight.battle_id), f"{fight} does not match its battle"
        for player, points in ((fight.attacker_id, fight.points), (fight.defender_id, -fight.points)):
            if player and fight.result:
                moved[player, ladder_board(fight.format_key), fight.season] += points
    boards = {board for _, board, _ in moved}
    listed = {(each.player_id, each.board, each.season): each.score - START for each in scores if each.board in boards}
    assert listed == dict(moved), f"the ladder lists {listed}, but its fights moved {moved}"
