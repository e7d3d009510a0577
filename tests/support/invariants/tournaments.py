"""Tournaments and series."""

from collections import Counter

from engine.combat.interface import Outcome
from engine.game.tournaments.store import DONE, OPEN, RUNNING
from engine.storage.tables.timers import alarms
from engine.storage.tables.tournaments import entrants, matches, tournaments
from tests.support.invariants.reading import rows
from tests.support.schema import tables


async def prizes_are_paid_once(game, model):
    cups, entered, ledger = await rows(game, tournaments, entrants, tables.ledger)
    due = Counter((each.player_id, each.prize) for each in entered if each.prize and each.player_id)
    paid = Counter((each.player_id, each.amount) for each in ledger if each.reason == "tournament")
    assert paid == due, f"prizes of {paid} were paid, but {due} are due"
    for cup in cups:
        field = [each for each in entered if each.tournament_id == cup.id]
        assert sum(each.prize for each in field) <= cup.plan["prize"], f"tournament {cup.id} paid more than its pot"
        for each in field:
            placed = cup.status == DONE and not each.out
            assert bool(each.place) == placed and (placed or not each.prize), f"{each} of a {cup.status} tournament"
        if cup.status not in (OPEN, RUNNING) or cup.id in model.podiums:
            ending = cup.status, {each.id: (each.place, each.prize) for each in field}
            assert model.podiums.setdefault(cup.id, ending) == ending, f"tournament {cup.id} ended again"


async def matches_follow_their_games(game):
    played, battles = await rows(game, matches, tuple(tables.battles.c["id", "report"]))
    winners = {each.id: Outcome(*each.report["outcome"]).winner for each in battles if each.report}
    for match in played:
        games = match.state["games"]
        if None not in (match.first_id, match.second_id):  # a deleted account may take its battles with it
            won = Counter(winners[each] for each in set(games))
            assert match.state["wins"] == [won[0], won[1]], f"the score of match {match.id} is not that of its games"
    seats = Counter((each.tournament_id, each.round, seed) for each in played for seed in each.state["seeds"] if seed)
    assert set(seats.values()) <= {1}, f"an entrant has two matches in a round: {seats}"


async def nothing_is_stuck(game):
    """Whatever is unfinished has an alarm, or waits for a match that has one, or for an admin to start it."""
    cups, played, ringing = await rows(game, tournaments, matches, alarms)
    ringing, undecided = {(each.kind, each.subject) for each in ringing}, [each for each in played if not each.done]
    for match in undecided:
        assert ("match", str(match.id)) in ringing, f"match {match.id} has no alarm"
    for cup in cups:
        waits = any(each.tournament_id == cup.id for each in undecided)
        assert cup.status == RUNNING or not waits, f"the {cup.status} tournament {cup.id} has an undecided match"
        if cup.status == RUNNING or (cup.status == OPEN and cup.starts_at):
            assert waits or ("tournament", str(cup.id)) in ringing, f"tournament {cup.id} has no alarm"
