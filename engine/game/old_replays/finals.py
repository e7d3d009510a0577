"""Which battles are a tournament's final."""

from sqlalchemy import select

from engine.game.core.live_battles import BattleKind
from engine.game.duels.match_games import MatchGame
from engine.game.tournaments.pairing import rounds_for
from engine.game.tournaments.store import PLAN
from engine.storage.tables.tournaments import entrants, matches, tournaments
from engine.storage.transaction import Transaction


async def is_final(tx: Transaction, kind: BattleKind) -> bool:
    """Any game of the last round, since in a Swiss each may decide the title; in a round robin, the champion's."""
    if not (isinstance(kind, MatchGame) and kind.tournament_id):
        return False
    plan = await tx.value(select(tournaments.c.plan).filter_by(id=kind.tournament_id))
    if not plan or plan.get("friendly"):
        return False
    if plan["system"] == "round_robin":
        won = select(entrants.c.player_id).filter_by(tournament_id=kind.tournament_id, place=1)
        theirs = matches.c.first_id.in_(won) | matches.c.second_id.in_(won)
        return bool(await tx.count(matches, matches.c.id == kind.match_id, theirs))
    field = await tx.count(entrants, entrants.c.tournament_id == kind.tournament_id)
    last = rounds_for(PLAN.upgrade(plan)["system"], field)
    return bool(await tx.count(matches, matches.c.id == kind.match_id, matches.c.round == last))
