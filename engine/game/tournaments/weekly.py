"""What keeps a weekly cup full: entrants who stay signed up, and the calls that tell the channel of its sign-up."""

from typing import Literal

from engine.game.core import notices
from engine.game.core.context import DAY_MS, Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.tournaments import store
from engine.game.tournaments.store import Bracket, Tournament
from engine.storage.tables.tournaments import entrants

CUP_CALL = "cup_call"
"""The kind of its notice."""
HOUR_MS = 3_600_000

Occasion = Literal["opened", "soon", "put_off", "called_off"]


def call_time(scope: Scope, cup: Tournament) -> int:
    """A day before the start, or an hour if it is played at once or is near. 0 for no call."""
    if not (cup.plan.weekly and cup.starts_at):
        return 0
    leads = (DAY_MS, HOUR_MS) if cup.plan.round_hours else (HOUR_MS,)
    return next((cup.starts_at - lead for lead in leads if cup.starts_at - lead >= scope.now + HOUR_MS), 0)


async def announce(scope: Scope, cup: Tournament, occasion: Occasion, last_id: int = 0) -> None:
    """`last_id` is the edition before."""
    told = {"occasion": occasion, "last": last_id}
    await notices.post(scope, CUP_CALL, cup.id, cup.channel_id, data=told, language=cup.plan.language, final=True)


async def carry_over(scope: Scope, last: Bracket, cup: Tournament) -> None:
    """With the teams that they had registered. Whoever left, was removed or never turned up must join again."""
    for each in last.placeable:
        if each.stays and each.player_id and each.user_id not in scope.server.banned:
            teams = {"creature_ids": each.creature_ids, "built_team": each.built_team}
            await scope.tx.insert_new(entrants, tournament_id=cup.id, player_id=each.player_id, stays=True, **teams)
    await announce(scope, cup, "opened", last.tournament.id)


async def set_staying(game: Game, who: Who, tournament_id: int, *, stays: bool) -> None:
    async with game.player_scope(who, write=True) as scope:
        bracket = await store.read(scope, tournament_id)
        store.require_unfinished(bracket.tournament)
        if not bracket.tournament.plan.weekly:
            raise Refusal("stale")
        if not (entrant := bracket.entrant_of(who.user_id)) or entrant.out:
            raise Refusal("not_an_entrant", name=who.name)
        await scope.tx.update(entrants, entrants.c.id == entrant.id, stays=stays)
