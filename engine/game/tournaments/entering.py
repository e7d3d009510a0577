"""Joining a tournament, and every way of leaving one but losing."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select

from engine.analysis.builds import Fitted
from engine.game.building.store import brought, team_in_use
from engine.game.core.context import Game, PlayerScope, Scope, Who
from engine.game.core.duel_formats import DuelFormat, all_formats
from engine.game.core.messages import Refusal
from engine.game.core.visits import record_visit
from engine.game.creatures.ownership import lineup
from engine.game.duels import match_store, matches
from engine.game.duels.entry import Entry, enter
from engine.game.tournaments import ban_stakes, friendlies, store
from engine.game.tournaments.store import OPEN, UNFINISHED, Bracket, Entrant, Tournament
from engine.storage.tables.tournaments import entrants, tournaments


class Joined(NamedTuple):
    tournament: Tournament
    duel_format: DuelFormat
    team: Entry | None
    """None if teams are drafted."""
    again: bool
    hand: Fitted | None
    """None unless teams are built."""
    stays: bool


async def join(game: Game, who: Who, tournament_id: int) -> Joined:
    """Registers the team in use. Joining again registers it afresh."""
    async with game.player_scope(who, write=True) as scope:
        bracket = await store.read(scope, tournament_id)
        tournament, known = bracket.tournament, bracket.entrant_of(who.user_id)
        if tournament.status != OPEN:
            raise Refusal("sign_up_closed")
        teams = {"creature_ids": [each.id for each in await lineup(scope)], "built_team": await team_in_use(scope)}
        if known:
            await scope.tx.update(entrants, entrants.c.id == known.id, **teams)
        elif len(bracket.entrants) >= tournament.plan.most:
            raise Refusal("tournament_full", limit=tournament.plan.most)
        else:
            await scope.tx.insert_new(entrants, tournament_id=tournament_id, player_id=scope.player.id, **teams)
            await store.redraw(scope, tournament_id)
        if not tournament.plan.friendly:
            await record_visit(scope, "tournament")
        frozen = tournament.plan.duel_format
        duel_format = next((each for each in await all_formats(scope) if each.key == frozen.key), frozen.thawed())
        return Joined(
            tournament,
            duel_format,
            None if duel_format.rules.entry.drafted else await enter(scope, duel_format.rules, strict=True),
            bool(known),
            await brought(scope, duel_format.rules, strict=True),
            bool(known and known.stays),
        )


async def leave(game: Game, who: Who, tournament_id: int, *, confirmed: bool = False) -> bool:
    """False, with nothing done, if it has begun and the member has not confirmed."""
    async with game.player_scope(who, write=True) as scope:
        bracket = await store.read(scope, tournament_id)
        entrant = removable(bracket, who)
        if bracket.tournament.status != OPEN and not confirmed:
            return False
        await remove(scope, bracket.tournament, entrant.id, scope.player.id, "left")
        return True


def removable(bracket: Bracket, member: Who) -> Entrant:
    store.require_unfinished(bracket.tournament)
    entrant = bracket.entrant_of(member.user_id)
    if not entrant or entrant.out:
        raise Refusal("not_an_entrant", name=member.name)
    return entrant


async def remove(scope: Scope, tournament: Tournament, entrant_id: int, player_id: int, why: str) -> None:
    """Before the start it leaves no trace. After it, their match is a walkover and they get no place."""
    if tournament.status == OPEN:
        await scope.tx.delete(entrants, entrants.c.id == entrant_id)
    else:
        await scope.tx.update(entrants, entrants.c.id == entrant_id, entrants.c.out == "", out=why)
        await matches.concede_all(scope, player_id, tournament.id)
    await store.redraw(scope, tournament.id)


async def remove_everywhere(scope: Scope, player_id: int, why: str, spared: Collection[int] = ()) -> None:
    """From every series, and every unfinished tournament but those `spared`."""
    await friendlies.call_off_unstarted(await scope.for_player_id(player_id))
    theirs = select(entrants.c.tournament_id).filter_by(player_id=player_id)
    for tournament in await store.newest(
        scope, UNFINISHED, tournaments.c.id.in_(theirs), tournaments.c.id.not_in(spared)
    ):
        entrant_id = await scope.tx.value(
            select(entrants.c.id).filter_by(player_id=player_id, tournament_id=tournament.id)
        )
        await remove(scope, tournament, entrant_id, player_id, why)
    for match in await match_store.undecided_of(scope, player_id):
        if match.tournament_id not in spared:
            await matches.concede(scope, match, [match.player_ids.index(player_id)])


async def remove_banned(scope: Scope, user_id: str) -> None:
    if int(user_id) in scope.server.banned and (player := await scope.find_player(int(user_id))):
        await remove_everywhere(scope, player.id, "banned", await ban_stakes.spared(scope, int(user_id)))


async def history(scope: PlayerScope) -> list[dict[str, object]]:
    """For a member's export. `place` is None until the end, and for one who was out."""
    own = entrants.c["place", "prize", "seed", "out", "turned_up", "stays", "creature_ids", "built_team"]
    entered = select(*tournaments.c["id", "name", "status"], *own).join_from(tournaments, entrants)
    return await scope.tx.mappings(entered.where(entrants.c.player_id == scope.player.id).order_by(tournaments.c.id))
