"""Battles, their locks, and the boards that they feed."""

from collections import Counter, defaultdict

from engine.combat.interface import Outcome
from engine.game.core.live_battles import CALLED_OFF, VOID
from tests.support.invariants.raids import leavers
from tests.support.invariants.reading import rows
from tests.support.schema import tables


async def headcounts_match_the_scores(game):
    scores, headcounts = await rows(game, tables.scores, tables.headcounts)
    held = Counter((each.server_id, each.board, each.season, each.score) for each in scores if not each.duels_missing)
    assert {tuple(each[:4]): each.players for each in headcounts} == dict(held), "a board's ranks are off"


async def finished_battles_have_results(game):
    column = tables.battles.c
    wanted = column.id, column.kind, column.ruleset, column.ended_at, column.report
    battles, seats = await rows(game, wanted, tables.seats)
    seated, left = defaultdict(list), await leavers(game)
    for seat in seats:
        seated[seat.battle_id].append(seat)
    for battle in battles:
        assert battle.ended_at or not battle.report, f"battle {battle.id} has a report but no end"
        outcome = Outcome(*battle.report["outcome"]) if battle.report else None
        for seat in seated[battle.id]:
            expected = None
            if outcome and outcome.reason not in (VOID, CALLED_OFF) and (battle.kind == "match" or not seat.ghost):
                expected = {None: "draw", seat.side: "win"}.get(outcome.winner, "loss")
                expected = "loss" if (battle.id, seat.seat) in left else expected
            assert seat.result == expected, f"{seat} does not match {outcome}"
            assert (seat.kind, seat.ruleset) == (battle.kind, battle.ruleset), f"{seat} is not of {battle}"


async def locks_belong_to_live_battles(game):
    """Call `arena.resume` first on a game that has just been opened."""
    column = tables.battles.c
    battles, seats, locks, drafters, checkpoints = await rows(
        game, (column.id, column.ended_at), tables.seats, tables.engagements, tables.drafters, tables.checkpoints
    )
    assert not {each.player_id for each in locks} & {each.player_id for each in drafters}, "fighting while drafting"
    running = {each.id for each in battles if each.ended_at is None}
    fighting = {(each.player_id, each.battle_id) for each in seats if each.battle_id in running and not each.ghost}
    left = await leavers(game)
    gone = {(each.player_id, each.battle_id) for each in seats if (each.battle_id, each.seat) in left}
    locked = {(each.player_id, each.battle_id) for each in locks}
    assert fighting - gone <= locked <= fighting, "locks and running battles differ"
    assert running <= {each.battle_id for each in checkpoints}, "a running battle would not survive a restart"
    assert running <= game.live.keys(), "nothing is running a battle that holds a lock"


async def everyone_is_free(game):
    """Holds once every battle's time limit has passed."""
    locks = await rows(game, tables.engagements, tables.drafters)
    assert not any(locks), f"still locked: {locks}"
